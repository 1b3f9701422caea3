"""Rivers in exports: water above the sea, and each reach once."""

import json

from exports import ExportTest, properties, read_glb, read_layer, read_raw
from support import DRAINED, HILLS, area_of

AREA = [-20, 30, 256, 256]


class RiverExportTest(ExportTest):
    def reaches(self, bounds, *arguments):
        command = ["features", self.write(DRAINED), "--kind", "river", *area_of(bounds)]
        return {reach["id"]: reach for reach in self.json(*command, *arguments)}

    def test_each_reach_is_in_one_file_as_features_gives_it(self):
        for target, side, grid in [
            ("unity", 256, ["--tile=65", "--step=2"]),
            ("gltf", 256, ["--tile=33", "--step=4"]),
            ("unreal", 254, ["--tile=127"]),
            ("godot", 2000, ["--step=20"]),  # In several strips.
        ]:
            bounds = [*AREA[:2], side, side]
            made = self.export(DRAINED, target, *area_of(bounds), *grid, folder=target)
            (name,) = (file["name"] for file in made["files"] if file["holds"] == "rivers")
            texts = [self.read(f"{target}/{name.format(**tile)}") for tile in made["tiles"]]
            lines = [json.loads(line) for text in texts for line in text.splitlines()]
            expected = self.reaches(bounds)
            self.assertGreater(len(lines), 10)
            self.assertEqual(sorted(line["id"] for line in lines), sorted(expected), target)
            for line in lines:
                for key in ["points", "widths", "width", "flow", "into"]:
                    self.assertEqual(line[key], expected[line["id"]][key])

    def test_there_is_no_file_where_the_ground_shows_no_rivers(self):
        for content, more in [(HILLS, []), (DRAINED, ["--step=30"]), (DRAINED, ["--approximate"])]:
            made = self.export(content, "godot", "--size=8", "--dry-run", *more)
            self.assertNotIn("rivers", [file["holds"] for file in made["files"]])

    def test_shards_equal_the_whole(self):
        for target in ["unity", "gltf"]:
            grid = [*area_of(AREA), "--tile=65", "--step=2"]
            self.export(DRAINED, target, *grid, "--threads=1", folder=f"{target}_whole")
            for shard in ["2/3", "1/3", "3/3"]:
                self.export(DRAINED, target, *grid, "--shard", shard, folder=target)
            self.assertEqual(self.contents(target), self.contents(f"{target}_whole"))

    def test_ground_and_depth_add_up_to_each_reachs_surface_within_the_range(self):
        height = self.export(DRAINED, "godot", *area_of(AREA))["height"]
        ground, water = read_raw(self.read("out/height.r16"), 256), self.levels("water.png")
        sources = self.reaches(AREA, "--anchored").values()
        self.assertGreater(max(reach["height"] for reach in sources), 10)
        for reach in sources:
            row, column = 255 - (reach["y"] - AREA[1]), reach["x"] - AREA[0]
            surface = height["min"] + (ground[row][column] + water[row][column]) * height["step"]
            self.assertAlmostEqual(surface, reach["height"], delta=2 * height["step"])
            self.assertLessEqual(reach["height"], height["max"])

    def test_the_water_mesh_lies_at_each_reachs_surface(self):
        bounds = [*AREA[:2], 128, 128]
        self.export(DRAINED, "gltf", *area_of(bounds))
        _, meshes = read_glb(self.read("out/terrain.glb"))
        surfaces = {(x, -z): y for x, y, z in meshes["water"]["POSITION"]}
        sources = self.reaches(bounds, "--anchored").values()
        self.assertGreater(max(reach["height"] for reach in sources), 5)
        for reach in sources:
            self.assertAlmostEqual(surfaces[reach["x"], reach["y"]], reach["height"], places=3)

    def test_tiled_has_a_line_down_the_water_of_each_reach(self):
        self.export(DRAINED, "tiled", *area_of(AREA))
        tmj = json.loads(self.read("out/map.tmj"))
        water = read_layer(tmj, "water")
        (layer,) = (layer for layer in tmj["layers"] if layer["name"] == "rivers")
        expected = self.reaches(AREA, "--anchored")
        self.assertGreater(len(expected), 10)
        self.assertEqual(len(layer["objects"]), len(expected))
        for line in layer["objects"]:
            reach = expected[properties(line)["fwl_id"]]
            self.assertEqual(properties(line)["fwl_into"], reach["into"])
            self.assertTrue(water[int(line["y"] // 32)][int(line["x"] // 32)])
            end = line["polyline"][-1]
            place = [reach["x"] + end["x"] / 32, reach["y"] - end["y"] / 32]
            self.assertEqual(place, reach["points"][-1][:2])


class MissingRiversTest(ExportTest):
    def test_it_says_when_rivers_are_not_listed(self):
        command = ["export", self.write(DRAINED), "--to=godot", "--size=8", "--dry-run"]
        self.assertEqual(self.farwold(*command).stderr, b"")
        for option in ["--approximate", "--step=26"]:
            self.assertIn(b"rivers are not listed", self.farwold(*command, option).stderr)
