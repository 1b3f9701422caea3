"""Each target's files, read back as its engine would with the numbers that were printed."""

import json
import math
import re
import struct

from exports import ExportTest, properties, read_glb, read_glb_document, read_layer, read_raw
from support import HILLS, VILLAGE, area_of, recipe

# No mirror image or turn of this slope is itself. Its west lies under the sea.
SLOPE = recipe(
    {"name": "west", "when": "x < 0", "height": "x + y / 8", "color": "#c04020"},
    {"name": "north", "when": "y > 20", "height": "x + y / 8", "color": "#808080"},
    {"name": "east", "height": "x + y / 8", "color": "#20a040"},
)


def slope(x, y):
    return x + y / 8


class RasterTest(ExportTest):
    def assert_near(self, pairs, step):
        self.assertLessEqual(max(abs(got - expected) for got, expected in pairs), step)

    def test_unity_tiles_stand_where_their_positions_say_and_share_edges(self):
        made = self.export(SLOPE, "unity", "--area=-64,-32,128,128", "--step=2", "--tile=33")
        width, rise, _ = made["import"]["Terrain Size"]
        self.assertEqual((len(made["tiles"]), width), (4, 64))
        tiles = {}
        for tile in made["tiles"]:
            x, base, z = tile["import"]["Position"]
            rows = tiles[tile["tile"]] = read_raw(self.read(f"out/height{tile['tile']}.raw"), 33)
            pairs = (
                (base + rows[j][i] / 65536 * rise, slope(x + 2 * i, z + 2 * j))
                for j in range(33)
                for i in range(33)
            )
            self.assert_near(pairs, rise / 65536)
        self.assertEqual(tiles["_0_0"][-1], tiles["_0_1"][0])
        self.assertEqual([row[-1] for row in tiles["_0_0"]], [row[0] for row in tiles["_1_0"]])
        splat = self.levels("splat0_1_0.png")
        self.assertEqual(len(splat), 32)
        self.assertEqual((splat[0][-4:], splat[-1][-4:]), ([0, 255, 0, 0], [0, 0, 255, 0]))
        self.assertEqual(self.levels("water_0_0.png")[0], self.levels("water_0_1.png")[-1])

    def test_unity_has_the_waters_surface_on_the_heights_grid(self):
        height = self.export(SLOPE, "unity", "--area=-16,0,32,32")["height"]
        sea = round(-height["min"] / height["step"])
        expected = [[sea * (slope(i - 16, j) < 0) for i in range(33)] for j in range(33)]
        self.assertEqual(read_raw(self.read("out/water_0_0.raw"), 33), expected)

    def test_unity_tiles_are_cut_to_its_widest_terrain_and_other_limits_are_named(self):
        def dialog(content, *more):
            return self.export(content, "unity", "--dry-run", "--heights=0,1", *more)["import"]

        notes = {"Too wide", "Too tall", "HDRP"}
        for step, side in [(97, 1025), (98, 513), (3125, 33)]:
            fitted = dialog(SLOPE, "--step", step)
            self.assertEqual((fitted["Resolution"], notes & fitted.keys()), (side, set()))
        command = ["export", self.write(SLOPE), "--to=unity", "-o", "wide"]
        self.assertIn("smaller --step", self.error(*command, "--step=3126"))
        self.assertIn("smaller --tile", self.error(*command, "--step=98", "--tile=1025"))
        self.assertFalse((self.folder / "wide").exists())
        steep = self.export(SLOPE, "unity", "--size=33", "--step=300", "--dry-run")
        self.assertEqual(notes & steep["import"].keys(), {"Too tall"})
        for count in (8, 9):
            many = recipe(*({"name": f"b{i}"} for i in range(count)))
            self.assertEqual("HDRP" in dialog(many), count > 8)

    def test_an_export_with_a_tile_too_wide_for_unity_resumes_with_it(self):
        area = ["--size=65", "--step=2000"]
        # As release 1.0.0 began it: with the one tile that it chose.
        manifest = self.export(SLOPE, "unity", *area)
        manifest.update(tile_size=[65, 65], version="1.0.0")
        (self.folder / "out/manifest.json").write_text(json.dumps(manifest))
        for more in ([], ["--tile=65"]):
            resumed = self.export(SLOPE, "unity", *area, *more)
            self.assertEqual((resumed["tile_size"], len(resumed["tiles"])), ([65, 65], 1))
            self.assertIn("Too wide", resumed["import"])

    def test_godot_positions_can_be_typed_into_both_versions_of_terrain3d(self):
        for step, size in [(4, 8192), (0.5, 16384), (0.25, 12288), (1, 16384)]:
            area = [f"--size={size}", f"--step={step}", "--dry-run", "--heights=0,1"]
            made = self.export(SLOPE, "godot", *area)
            self.assertGreater(len(made["tiles"]), 1)
            for tile in made["tiles"]:
                x, y, _, depth = tile["area"]
                corner = [x - made["origin"][0], made["origin"][1] - (y + depth - step)]
                metres = tile["import"]["Import Position"]
                samples = tile["import"].get("Import Position, 1.1", metres)
                self.assertEqual((metres, [each * step for each in samples]), (corner, corner))
                self.assertLessEqual(max(map(abs, metres + samples)), 8192)

    def import_landscape(self, columns, rows, tile, *locations):
        """Each of `locations` is a label, and whether Unreal then keeps the picture's middle."""
        self.folder = self.folder / f"{columns}_{rows}"
        self.folder.mkdir()
        made = self.export(SLOPE, "unreal", *area_of([-20, 7, columns, rows]), "--tile", tile)
        picture = []
        for j in range(rows // tile):
            parts = [self.levels(f"height_x{i}_y{j}.png") for i in range(columns // tile)]
            picture += [sum(row, []) for row in zip(*parts, strict=True)]
        dialog = made["import"]
        scale, (width, depth) = dialog["Scale"], dialog["Overall Resolution"]
        quads = int(dialog["Section Size"].split("x")[0]) * int(dialog["Sections Per Component"][0])
        self.assertEqual([width, depth], [n * quads + 1 for n in dialog["Number of Components"]])
        self.assertEqual([key for key in dialog if "Location" in key], [*dict(locations)])
        for label, is_centred in locations:
            x, y, z = dialog[label]
            x, y = x - (width - 1) // 2 * scale[0], y - (depth - 1) // 2 * scale[1]
            left, top = ((columns - width) // 2, (rows - depth) // 2) if is_centred else (0, 0)
            pairs = (
                (
                    z + (picture[j + top][i + left] - 32768) / 128 * scale[2],
                    slope(x + i * scale[0], -(y + j * scale[1])),
                )
                for j in range(depth)
                for i in range(width)
            )
            self.assert_near(pairs, scale[2] / 128)

    def test_unreal_places_one_landscape_or_several_tiles(self):
        for side, tile in [(127, 127), (45, 15), (96, 32)]:
            self.import_landscape(side, side, tile, ("Location", True))

    def test_unreal_centres_an_odd_count_of_quads_on_a_vertex(self):
        for side in [8, 64]:
            self.import_landscape(side, side, side, ("Location", True))

    def test_unreal_has_a_location_for_world_partition_past_16_components(self):
        self.import_landscape(16 * 32, 96, 32, ("Location", True))
        both = ("Location, World Partition", False), ("Location, other levels", True)
        self.import_landscape(17 * 32, 96, 32, *both)
        self.import_landscape(96, 17 * 32, 32, *both)

    def test_unreal_says_that_a_side_over_8192_needs_world_partition(self):
        def dialog(columns, rows):
            area = area_of([0, 0, columns, rows])
            return self.export(SLOPE, "unreal", *area, "--dry-run", "--heights=0,1")["import"]

        self.assertNotIn("World Partition", dialog(8191, 127))
        self.assertIn("8192", dialog(127, 8317)["World Partition"])
        # Nine tiles of 1009 hold 72 components of 126 quads, read from the north-west corner.
        tiled = dialog(9 * 1009, 9 * 1009)
        self.assertIn("World Partition", tiled)
        self.assertEqual(tiled["Location"][:2], [36 * 126 * 100, (36 * 126 - 9080) * 100])

    def test_unreal_says_what_its_dialog_would_cut_off(self):
        def dialog(columns, rows):
            area = area_of([0, 0, columns, rows])
            return self.export(SLOPE, "unreal", *area, "--dry-run", "--heights=0,1")["import"]

        self.assertEqual({"Trimmed", "Max Components"} & dialog(2017, 2017).keys(), set())
        # 40 tiles of 1009 hold 320 components of 126 quads, which is 40,321 of 40,360 samples.
        wide = dialog(40 * 1009, 2 * 1009)
        self.assertIn("320", wide["Max Components"])
        self.assertIn("39 of the columns and 1 of the rows", wide["Trimmed"])
        for step in (3e8, 4e8):
            vast = self.export(SLOPE, "unreal", "--size=127", f"--step={step}", "--dry-run")
            self.assertEqual("Too wide" in vast["import"], 127 * step > 2**42 / 100)

    def test_unreal_weights_follow_the_blend_and_sum_to_255(self):
        area = ["--area=0,0,512,512", "--step=8"]
        made = self.export(HILLS, "unreal", *area)
        maps = []
        for file in made["files"][2:]:
            maps.append(sum(self.levels(file["name"].format(tile="_x0_y0"))[::-1], []))
            exact = sum(self.sample(HILLS, "--channel", f"weight:{file['biomes'][0]}", *area), [])
            self.assert_near(zip(maps[-1], [255 * weight for weight in exact], strict=True), 1.01)
        self.assertEqual({sum(pixel) for pixel in zip(*maps, strict=True)}, {255})
        self.assertGreater(len(set(maps[0])), 20)

    def test_hostile_and_clashing_names_make_plain_distinct_files(self):
        names = ["../../up", "Sea", "sea", "s/a", "s:a", "map_x1_y2", "V2", "森", "a" * 150]
        made = self.export(recipe(*({"name": name} for name in names)), "unreal", "--size=8")
        stems = [name[:-10] for name in self.contents() if name.startswith("weight")]
        self.assertEqual(len(stems), len(names))
        for stem in stems:
            self.assertRegex(stem, r"^[a-z0-9_]+$")
            self.assertNotRegex(stem, r"[uvxy]\d")
        self.assertEqual([file["biomes"][0] for file in made["files"][2:]], names)
        self.assertEqual(self.files(), ["out", "world.json"])

    def test_godot_tiles_hold_heights_colours_and_water(self):
        made = self.export(SLOPE, "godot", "--area=-40,-30,100,70", "--tile=64")
        low, high = made["import"]["R 16 Range"]
        step = (high - low) / 65535
        for tile in made["tiles"]:
            (x, z), (columns, count) = tile["import"].values()
            rows = read_raw(self.read(f"out/height{tile['tile']}.r16"), columns)
            water = self.levels(f"water{tile['tile']}.png")
            for j in range(count):
                north = made["origin"][1] - z - j
                exact = [slope(made["origin"][0] + x + i, north) for i in range(columns)]
                self.assert_near(zip([low + v * step for v in rows[j]], exact, strict=True), step)
                depths = [max(0, -height) for height in exact]
                self.assert_near(zip([v * step for v in water[j]], depths, strict=True), step)
                self.assertEqual([v > 0 for v in water[j]], [depth > 0 for depth in depths])
        self.assertEqual(made["origin"], [-40, 39])
        self.assertEqual(self.levels("color_1_1.png")[-1][-4:], [0x20, 0xA0, 0x40, 128])

    def test_png16_has_north_at_the_top_across_its_strips(self):
        height = self.export(SLOPE, "png16", "--area=5,-3,9,200")["height"]
        rows = self.levels("height.png")
        pairs = (
            (height["min"] + rows[j][i] * height["step"], slope(5 + i, 196 - j))
            for j in range(200)
            for i in range(9)
        )
        self.assert_near(pairs, height["step"])

    def test_a_flat_world_has_a_range(self):
        height = self.export(recipe({"name": "a", "height": 7}), "png16", "--size=1")["height"]
        self.assertEqual((height["min"], height["max"], self.levels("height.png")), (7, 8, [[0]]))

    def test_a_refused_size_offers_the_nearest_and_they_work(self):
        for target, size, offers in [
            ("unity", 100, ["65", "129"]),
            ("unreal", 1000, ["993", "1009"]),
            ("godot", 20000, ["16384"]),
        ]:
            message = self.refusal(SLOPE, target, "--size", size)
            self.assertEqual(re.findall(r"(\d+) \(--area", message), offers)
            for area in re.findall(r"--area ([\d,]+)", message):
                self.export(SLOPE, target, "--area", area, "--dry-run", "--heights=0,1")
        self.assertIn("257 and 513", self.refusal(SLOPE, "unity", "--tile=300"))
        self.assertEqual(self.files(), ["world.json"])


class GltfTest(ExportTest):
    def test_tiles_meet_to_the_bit_far_from_the_origin(self):
        area = ["--area=1e11,-1e11,96,96", "--step=3"]
        made = self.export(HILLS, "gltf", *area, "--tile=17")
        heights = self.sample(HILLS, "--area=1e11,-1e11,99,99", "--step=3")
        seen = {}
        for tile in made["tiles"]:
            ground = read_glb(self.read(f"out/terrain{tile['tile']}.glb"))[1]["ground"]
            vertices = zip(ground["POSITION"], ground["NORMAL"], ground["COLOR_0"], strict=True)
            for (x, y, z), *look in vertices:
                self.assertEqual(seen.setdefault((x, z), (y, look)), (y, look))
                self.assertAlmostEqual(y, heights[int(-z / 3)][int(x / 3)], places=4)
        self.assertEqual((len(seen), made["origin"]), (33 * 33, [1e11, -1e11]))

    def test_faces_and_normals_point_up_and_water_lies_level(self):
        self.export(SLOPE, "gltf", "--area=-8,0,16,8")
        meshes = read_glb(self.read("out/terrain.glb"))[1]
        for mesh in meshes.values():
            corners = iter(mesh["POSITION"][index] for index in mesh["indices"])
            for a, b, c in zip(corners, corners, corners, strict=True):
                self.assertEqual((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]), 1)
        expected = [part / math.hypot(1, 1, 1 / 8) for part in (-1, 1, 1 / 8)]
        self.assertLess(max(math.dist(n, expected) for n in meshes["ground"]["NORMAL"]), 1e-6)
        water = meshes["water"]["POSITION"]
        # Where the ground is just at the sea's level, water keeps under it, so they do not flicker.
        self.assertEqual({(x - z / 8 == 0, y) for x, y, z in water}, {(False, 0), (True, -1 / 256)})
        self.assertEqual(max(x for x, _, _ in water), 0)

    def test_primitives_meet_to_the_bit_and_cover_each_quad_once(self):
        # No float holds this step or this corner, and the last primitives are slivers.
        area = ["--area=-1000.3,77.7,91,91", "--step=0.7"]
        for more in ([], ["--approximate"]):
            made = self.export(HILLS, "gltf", *area, *more, "--force")
            side = made["columns"]
            heights = self.sample(HILLS, "--area=-1000.3,77.7,92,92", "--step=0.7", *more)
            document, meshes = read_glb(self.read("out/terrain.glb"))
            self.assertEqual((side, len(document["meshes"][0]["primitives"])), (131, 4))
            ground = meshes["ground"]
            places, seen = [], {}
            for vertex in zip(ground["POSITION"], ground["NORMAL"], ground["COLOR_0"], strict=True):
                x, y, z = vertex[0]
                column, row = round((x + 1000.3) / 0.7), round((-z - 77.7) / 0.7)
                places.append((column, row))
                self.assertEqual(seen.setdefault((column, row), vertex), vertex)
                self.assertEqual(struct.pack("f", y), struct.pack("f", heights[row][column]))
            corners = iter(places[index] for index in ground["indices"])
            expected = [
                ((i, j), *others)
                for i in range(side - 1)
                for j in range(side - 1)
                for others in [((i + 1, j), (i + 1, j + 1)), ((i + 1, j + 1), (i, j + 1))]
            ]
            self.assertEqual(sorted(zip(corners, corners, corners, strict=True)), expected)

    def test_every_primitive_fits_16_bit_indices_at_any_tile_size(self):
        sea = recipe({"name": "sea", "height": -5})
        for side in (3, 129, 255, 257, 1025):
            self.export(sea, "gltf", f"--size={side - 1}", f"--tile={side}", "--force")
            data = self.read("out/terrain.glb")
            document = read_glb_document(data)
            buffer = memoryview(data)[-document["buffers"][0]["byteLength"] :]
            accessors = document["accessors"]
            self.assertEqual([mesh["name"] for mesh in document["meshes"]], ["ground", "water"])
            for mesh in document["meshes"]:
                indices = [accessors[each["indices"]] for each in mesh["primitives"]]
                vertices = [
                    accessors[each["attributes"]["POSITION"]] for each in mesh["primitives"]
                ]
                self.assertEqual({each["componentType"] for each in indices}, {5123})
                self.assertLess(max(each["count"] for each in vertices), 65535)
                self.assertEqual(sum(each["count"] for each in indices), 6 * (side - 1) ** 2)
                for own, positions in zip(indices, vertices, strict=True):
                    start = document["bufferViews"][own["bufferView"]]["byteOffset"]
                    used = set(struct.unpack_from(f"<{own['count']}H", buffer, start))
                    self.assertEqual(used, set(range(positions["count"])))

    def test_colours_are_linear_and_show_overlays(self):
        road = {"name": "road", "when": "x > 140", "color": "#808080"}
        painted = recipe({"name": "grass", "height": 5, "color": "#00ff00"}, overlays=[road])
        self.export(painted, "gltf", "--area=0,0,150,4")
        ground = read_glb(self.read("out/terrain.glb"))[1]["ground"]
        grey = ((128 / 255 + 0.055) / 1.055) ** 2.4
        for (x, _, _), color in zip(ground["POSITION"], ground["COLOR_0"], strict=True):
            expected = (grey, grey, grey, 1) if x > 140 else (0, 1, 0, 1)
            self.assertLess(math.dist([part / 65535 for part in color], expected), 1e-4, x)

    def test_each_structure_has_one_node(self):
        made = self.export(VILLAGE, "gltf", "--area=0,0,120,120", "--tile=41")
        nodes = [
            (node["extras"]["id"], node["name"], node["translation"])
            for tile in made["tiles"]
            for node in read_glb(self.read(f"out/terrain{tile['tile']}.glb"))[0]["nodes"]
            if "mesh" not in node
        ]
        listed = self.village("features", "--kind=structure", "--anchored", "--area=0,0,120,120")
        self.assertGreater(len(listed), 1)
        expected = [(f["id"], f["name"], [f["x"], f["height"], -f["y"]]) for f in listed]
        self.assertCountEqual(nodes, expected)


class TiledTest(ExportTest):
    def check_village(self, bounds, level):
        self.export(VILLAGE, "tiled", *area_of(bounds), "--level", level)
        tmj = json.loads(self.read("out/map.tmj"))
        ground, top = read_layer(tmj, "ground"), read_layer(tmj, "top")
        north = bounds[1] + bounds[3]
        shown = {
            (bounds[0] + i, north - 1 - j): top[j][i] or ground[j][i]
            for j in range(bounds[3])
            for i in range(bounds[2])
        }
        self.assertEqual(shown, self.tiles(bounds, "--level", level))
        objects = [each for layer in tmj["layers"] for each in layer.get("objects", [])]
        placed = [
            (
                properties(each)["fwl_id"],
                bounds[0] + each["x"] / 32,
                north - (each["y"] + each["height"]) / 32,
            )
            for each in objects
            if each["type"] in ("resource", "structure")
        ]
        listed = self.village("features", "--anchored", *area_of(bounds), "--level", level)
        self.assertTrue(listed)
        self.assertCountEqual(placed, [(f["id"], *f["bounds"][:2]) for f in listed])
        return objects

    def test_the_surface_has_its_tiles_objects_and_loot(self):
        objects = self.check_village([-5, -10, 70, 80], 0)
        chests = [properties(each) for each in objects if each["type"] == "container"]
        self.assertEqual([chest["loot:coin"] for chest in chests], [7, 7])

    def test_an_underground_level(self):
        pit = self.village("locate", "pit")
        self.check_village([int(pit["x"]) - 32, int(pit["y"]) - 32, 64, 64], 1)

    def test_a_ring_is_its_side_view_and_other_targets_refuse_it(self):
        ring = recipe({"name": "a", "height": 4}, ring={"circumference": 40, "segment_length": 20})
        self.assertIn("--to tiled", self.refusal(ring, "unity"))
        north = self.export(ring, "tiled")["origin"][1]
        rows = read_layer(json.loads(self.read("out/map.tmj")), "ground")
        self.assertEqual((rows[north - 5], rows[north - 4]), ([0] * 40, ["grass"] * 40))
