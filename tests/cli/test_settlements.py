"""Settlements in the program's lists and exports."""

import json
import math

from exports import ExportTest, properties, read_glb_document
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
