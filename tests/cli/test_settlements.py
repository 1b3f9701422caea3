"""Settlements in the program's lists, views and exports."""

import cmath
import json
import math

from exports import ExportTest, properties, read_glb_document
from formats import read_png
from support import RECIPES

SETTLED = RECIPES.parent / "tests/recipes/settled.json"
AREA = "--area=-40,-40,101,101"


class SettlementTest(ExportTest):
    def barns(self) -> dict[str, dict]:
        found = self.json("features", SETTLED, "--kind=structure", AREA)
        barns = {each["id"]: each for each in found if each["name"] == "barn"}
        self.assertEqual(len(barns), 4)
        return barns

    def test_a_door_names_its_settlement(self) -> None:
        (door,) = self.json("inspect", SETTLED, next(iter(self.barns())))["doors"]
        self.assertEqual(door["settlement"], self.json("locate", SETTLED, "farm")["id"])

    def test_exports_turn_each_building(self) -> None:
        content = json.loads(SETTLED.read_text().split("\n", 1)[1])
        self.export(content, "gltf", AREA, "--instances=structures")
        self.export(content, "tiled", AREA, folder="tiled")
        self.export(content, "godot", AREA, "--instances=structures", folder="godot")
        lines = map(json.loads, self.read("godot/instances.jsonl").splitlines())
        listed = {line["id"]: line["rotation"] for line in lines}
        nodes = read_glb_document(self.read("out/terrain.glb"))["nodes"]
        turns = {n["extras"]["id"]: n["rotation"] for n in nodes if n.get("name") == "barn"}
        layers = json.loads(self.read("tiled/map.tmj"))["layers"]
        objects = [each for layer in layers for each in layer.get("objects", [])]
        tiled = {p["fwl_id"]: p for p in map(properties, objects) if "fwl_id" in p}
        self.assertEqual(sum(each["type"] == "door" for each in objects), 4)
        for name, barn in self.barns().items():
            _, sine, _, cosine = turns[name]
            degrees = 2 * math.degrees(math.atan2(sine, cosine))
            self.assertAlmostEqual(degrees, barn["rotation"], delta=0.01)
            self.assertAlmostEqual(tiled[name]["fwl_rotation"], barn["rotation"], delta=0.01)
            self.assertAlmostEqual(listed[name], barn["rotation"], delta=0.01)

    def test_a_view_from_above_has_a_roof_on_a_buildings_turned_outline(self) -> None:
        keys = '"name": "barn", "color": "#ff00ff"'
        text = SETTLED.read_text().split("\n", 1)[1].replace('"name": "barn"', keys)
        content = json.loads(text)
        barn = min(self.barns().values(), key=lambda each: abs(each["rotation"] % 90 - 45))
        # Four pixels are a unit at the height of the eaves.
        eye = [f"--at={barn['x'] + 0.5},{barn['y'] + 0.5}", "--pitch=-90", "--height=95"]
        small = ["--size=64", "--aspect=1:1", "--fov=10", "--visibility=1000", "-o", "-"]
        rows = read_png(self.farwold("view", self.write(content), *eye, *small).stdout)
        roof = [
            complex(column - 31.5, 31.5 - row) / 4
            for row, pixels in enumerate(rows)
            for column, (red, green, blue) in enumerate(pixels)
            if min(red, blue) > 2 * green
        ]
        turn = cmath.rect(barn["scale"], math.radians(barn["rotation"]))
        sides = [2 * max(abs((at / turn * axis).real) for at in roof) for axis in (1, 1j)]
        for side, walls in zip(sides, (8, 6), strict=True):
            self.assertAlmostEqual(side, walls + 0.8, delta=0.5)  # With the eaves.
