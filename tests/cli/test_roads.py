"""Roads in the program's lists, pictures and exports."""

import json
import math
from itertools import pairwise

from exports import ExportTest, properties, read_glb
from formats import read_png
from support import RECIPES, ProgramTest, area_of

ROADS = RECIPES.parent / "tests/recipes/roads.json"


class RoadTest(ProgramTest):
    def test_a_road_has_its_points_ends_and_bridges(self):
        roads = self.json("features", ROADS, "--seed=5", "--kind=road", "--area=-300,0,600,300")
        road = next(each for each in roads if each["bridges"])
        self.assertEqual(self.json("inspect", ROADS, road["id"], "--seed=5"), road)
        for end, point in [("from", road["points"][0]), ("to", road["points"][-1])]:
            site = self.json("inspect", ROADS, road[end], "--seed=5")
            self.assertLess(math.dist(point, (site["x"], site["y"], site["height"])), 7)
        first, last = road["bridges"][0]
        self.assertTrue(0 <= first < last < len(road["points"]))
        self.assertIn("bridge at", self.text("inspect", ROADS, road["id"], "--seed=5"))

    def test_a_map_shows_a_road_without_materials(self):
        content = json.loads(ROADS.read_text().split("\n", 1)[1])
        del content["materials"], content["roads"][1]["material"]
        content["roads"][0]["color"] = "#ff00ff"
        road = self.json("locate", self.write(content), "highway")
        area = f"--area={road['x'] - 40},{road['y'] - 40},82,82"
        rows = self.bare_map(content, area, "--step=2")
        red, green, blue = rows[20][20][:3]
        self.assertGreater(min(red, blue), 3 * green)


class BridgeTest(ExportTest):
    def setUp(self):
        super().setUp()
        self.content = json.loads(ROADS.read_text().split("\n", 1)[1])
        roads = self.roads([-300, 0, 600, 300])
        self.road = next(each for each in roads.values() if each["bridges"])
        first, last = self.road["bridges"][0]
        self.deck = self.road["points"][first : last + 1]
        self.x, self.y = (round((self.deck[0][i] + self.deck[-1][i]) / 2) for i in (0, 1))
        self.bounds = [self.x - 64, self.y - 64, 128, 128]

    def roads(self, bounds):
        found = self.json("features", ROADS, "--seed=5", "--kind=road", *area_of(bounds))
        return {road["id"]: road for road in found}

    def test_each_road_is_in_one_file_and_each_span_in_one_mesh(self):
        grid = ["--seed=5", *area_of(self.bounds), "--step=2", "--tile=33", "--instances=none"]
        expected = self.roads(self.bounds)
        for target in ["unity", "gltf"]:
            made = self.export(self.content, target, *grid, folder=target)
            (name,) = (file["name"] for file in made["files"] if file["holds"] == "roads")
            texts = [self.read(f"{target}/{name.format(**tile)}") for tile in made["tiles"]]
            lines = [json.loads(line) for text in texts for line in text.splitlines()]
            self.assertEqual(sorted(line["id"] for line in lines), sorted(expected))
            for line in lines:
                for key in ["name", "points", "width", "from", "to", "bridges"]:
                    self.assertEqual(line[key], expected[line["id"]][key])
        scenes = [read_glb(self.read(f"gltf/terrain{t['tile']}.glb"))[1] for t in made["tiles"]]
        corners = [at for scene in scenes for at in scene.get("bridges", {}).get("POSITION", [])]
        faces = [corners[i : i + 4] for i in range(0, len(corners), 4)]
        middles = [[sum(axis) / 4 for axis in zip(*face, strict=True)] for face in faces]
        for start, end in pairwise(self.deck):
            x, y, height = ((a + b) / 2 for a, b in zip(start, end, strict=True))
            count = sum(math.dist(middle, (x, height, -y)) < 0.1 for middle in middles)
            self.assertEqual(count, 1)
        command = ["export", ROADS, "--to=godot", "--size=2", "--dry-run", "--approximate"]
        self.assertIn(b"bridges are not listed", self.farwold(*command).stderr)

    def test_tiled_has_a_line_for_a_road_and_one_for_its_bridge(self):
        self.export(self.content, "tiled", "--seed=5", *area_of([self.x, self.y, 8, 8]))
        tmj = json.loads(self.read("out/map.tmj"))
        (layer,) = (layer for layer in tmj["layers"] if layer["name"] == "roads")
        lines = [each for each in layer["objects"] if self.road["id"] in properties(each).values()]
        self.assertEqual(properties(lines[0])["fwl_to"], self.road["to"])
        for line, points in [(lines[0], self.road["points"]), (lines[1], self.deck)]:
            end = line["polyline"][-1]
            self.assertEqual(len(line["polyline"]), len(points))
            self.assertAlmostEqual((line["x"] + end["x"]) / 32, points[-1][0] + 0.5 - self.x)
            self.assertAlmostEqual((line["y"] + end["y"]) / 32, self.y + 7.5 - points[-1][1])

    def test_a_view_shows_a_deck_over_the_water(self):
        eye = ["--seed=5", f"--at={self.x},{self.y}", "--pitch=-90", "--height=30", "--sun=0,80"]
        small = ["--size=32", "--aspect=1:1", "--visibility=300", "-o", "-"]
        rows = read_png(self.farwold("view", ROADS, *eye, *small).stdout)
        self.assertGreater(rows[16][16][0], 1.2 * rows[16][16][2])
        self.assertTrue(any(pixel[2] > 1.2 * pixel[0] for row in rows for pixel in row))
