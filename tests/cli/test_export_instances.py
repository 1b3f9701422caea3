"""Material weights, resources and structures in the exports for engines."""

import json
import math
import runpy
import sys
from pathlib import Path
from unittest import mock

from exports import ExportTest, read_accessor, read_glb, read_glb_document
from support import VILLAGE, recipe

INSTANCING = "EXT_mesh_gpu_instancing"
# It is rough, so that a quad's two diagonals give different heights.
WOOD = recipe(
    {"name": "hills", "height": {"noise": "perlin", "scale": 9, "range": [10, 30]}},
    tiles=[{"name": "fir", "sprite": "conifer", "color": "#205020"}],
    resources=[
        {"name": "fir", "tile": "fir", "density": 0.02, "scale": [0.5, 2], "variants": 3},
        {"name": "pebble", "density": 0.01},
        {"name": "gold", "density": 0.01, "depth": [2, 3]},
    ],
)
PAINTED = recipe(
    {"name": "plain", "height": 5},
    materials=[
        {"name": "m0", "color": "#808080"},
        *({"name": f"m{i}", "color": "#808080", "weight": "x < -9"} for i in range(1, 4)),
        {"name": "snow", "color": "#ffffff", "weight": "clamp(x / 31, 0, 1)"},
    ],
)
# Each takes an engine's position to east, north and up, and gives where a rotation turns its X.
AXES = {
    "unity": lambda x, y, z, turn: (x, z, y, math.cos(turn), -math.sin(turn)),
    "unreal": lambda x, y, z, turn: (x / 100, -y / 100, z / 100, math.cos(turn), -math.sin(turn)),
    "godot": lambda x, y, z, turn: (x, -z, y, math.cos(turn), math.sin(turn)),
}


def on_triangles(rows, x, y):
    """The height at a column and a row, with each quad cut from its first corner to its last."""
    i, j = int(x), int(y)
    x, y = x - i, y - j
    if x > y:
        return rows[j][i] * (1 - x) + rows[j][i + 1] * (x - y) + rows[j + 1][i + 1] * y
    return rows[j][i] * (1 - y) + rows[j + 1][i] * (y - x) + rows[j + 1][i + 1] * x


class InstanceTest(ExportTest):
    def lines(self):
        files = sorted(self.folder.glob("out/instances*.jsonl"))
        return [json.loads(line) for file in files for line in file.read_text().splitlines()]

    def expected(self, made, is_flipped=False):
        """What stands on an export of WOOD, by id: its feature, and its place from the origin."""
        west, south, step = *made["area"][:2], made["step"]
        area = ",".join(map(str, made["area"]))
        rows = self.sample(WOOD, f"--area={area}", f"--step={step}")
        wide = f"--area={math.floor(west) - 2},{math.floor(south) - 2},300,300"
        found = {}
        for each in self.json("features", self.write(WOOD), "--anchored", wide):
            x, y = each["x"] + 0.5, each["y"] + 0.5
            column, row, last = (x - west) / step, (y - south) / step, len(rows) - 1
            if each["name"] != "gold" and 0 <= column < len(rows[0]) - 1 and 0 <= row < last:
                grid = (rows[::-1], column, last - row) if is_flipped else (rows, column, row)
                place = x - made["origin"][0], y - made["origin"][1], on_triangles(*grid)
                found[each["id"]] = each, place
        self.assertGreater(len(found), 50)
        return found

    def test_each_resource_stands_once_on_the_ground_in_its_engines_axes(self):
        for target, side, tile, step, corner in [
            ("unity", 64, 33, 3, -40),
            ("unity", 128, 33, 0.7, 1e6 + 0.3),
            ("unreal", 45, 15, 4, -40),
            ("godot", 100, 64, 2, -40),
        ]:
            area = [f"--area={corner},{corner},{side * step},{side * step}", f"--step={step}"]
            made = self.export(WOOD, target, *area, f"--tile={tile}", "--force")
            expected = self.expected(made, is_flipped=target == "unreal")
            self.assertCountEqual([line["id"] for line in self.lines()], expected)
            for line in self.lines():
                feature, place = expected[line["id"]]
                turn = math.radians(feature["rotation"])
                got = AXES[target](*line["position"], math.radians(line["rotation"]))
                self.assertLess(math.dist(got, (*place, math.cos(turn), math.sin(turn))), 2e-3)
                self.assertAlmostEqual(line["scale"], feature["scale"], delta=1e-3)
                for key in ("kind", "name", "variant"):
                    self.assertEqual(line[key], feature[key])

    def placed_in_glb(self, data):
        """Each resource as its model's name, variant, position, quaternion and scale."""
        document = read_glb_document(data)
        for node in document["nodes"][1:]:
            name = document["meshes"][node["mesh"]]["name"]
            if "extensions" not in node:
                pose = node["translation"] + node["rotation"] + node["scale"]
                yield False, name, node["extras"]["variant"], pose
                continue
            self.assertEqual(document["extensionsUsed"], [INSTANCING])
            attributes = node["extensions"][INSTANCING]["attributes"]
            keys = "TRANSLATION", "ROTATION", "SCALE", "_VARIANT"
            columns = [read_accessor(data, document, attributes[key]) for key in keys]
            self.assertEqual(columns[0][0], (0, 0, 0), "where a plain loader draws the mesh")
            for offset, turn, scale, (variant,) in zip(*columns, strict=True):
                position = map(sum, zip(node["translation"], offset, strict=True))
                yield True, name, variant, [*position, *turn, *scale]

    def test_a_dock_stands_at_the_surface_and_a_wreck_on_the_bed(self):
        shared = {"size": 9, "within": 9, "parts": []}
        coast = {
            "format": 1,
            "amplitude": 1,
            "fields": {"bed": "(x - 40.5) / 4"},
            "biomes": [{"name": "sand", "height": "bed"}],
            "structures": [
                {"name": "dock", "habitat": "shore", "at": [40, 20], **shared},
                {"name": "wreck", "habitat": "water", "at": [20, 20], **shared},
            ],
        }
        self.export(json.dumps(coast), "godot", "--area=0,0,64,64")
        heights = {each["name"]: each["position"][1] for each in self.lines()}
        self.assertEqual(heights, {"dock": 0, "wreck": -5})

    def test_gltf_has_each_resource_once_as_a_node_or_an_instance(self):
        for nodes in (0, 10, 1000):
            area = ["--area=-40,7,128,128", "--step=4", "--tile=17", f"--nodes={nodes}"]
            made = self.export(WOOD, "gltf", *area, "--force")
            expected = {(x, -y): (each, up) for each, (x, y, up) in self.expected(made).values()}
            for tile in made["tiles"]:
                placed = list(self.placed_in_glb(self.read(f"out/terrain{tile['tile']}.glb")))
                self.assertEqual(sum(not each[0] for each in placed), min(nodes, len(placed)))
                for _, name, variant, (x, y, z, *rest) in placed:
                    feature, up = expected.pop((x, z))
                    half = math.radians(feature["rotation"]) / 2
                    pose = [up, 0, math.sin(half), 0, math.cos(half), *[feature["scale"]] * 3]
                    self.assertEqual((name, variant), (feature["name"], feature["variant"]))
                    self.assertLess(math.dist([y, *rest], pose), 1e-4)
            self.assertEqual(expected, {})

    def test_gltf_models_face_outwards_and_walls_stand_on_their_tiles(self):
        self.export(VILLAGE, "gltf", "--area=0,0,120,120")
        data = self.read("out/terrain.glb")
        document, meshes = read_glb(data)
        for name in ("tree", "hut"):
            mesh = meshes[name]
            corners = iter(mesh["indices"])
            for triangle in zip(corners, corners, corners, strict=True):
                a, b, c = (mesh["POSITION"][index] for index in triangle)
                u, v = ([p[i] - a[i] for i in range(3)] for p in (b, c))
                face = [u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3)]
                normal = [sum(mesh["NORMAL"][index][i] for index in triangle) for i in range(3)]
                self.assertGreater(sum(face[i] * normal[i] for i in range(3)), 0)
        hut = next(node for node in document["nodes"] if node["name"] == "hut")
        (primitive,) = document["meshes"][document["nodes"][hut["children"][0]]["mesh"]][
            "primitives"
        ]
        points = read_accessor(data, document, primitive["attributes"]["POSITION"])
        x, _, z = hut["translation"]
        tops = zip(points[::20], points[2::20], strict=True)
        walls = {
            (column, round(-z - low[2]))
            for low, high in tops
            if low[1] > 2
            for column in range(round(x + low[0]), round(x + high[0]))
        }
        tiles = self.tiles(hut["extras"]["bounds"])
        self.assertEqual(walls, {place for place, name in tiles.items() if name == "brick"})
        self.assertTrue(walls)

    def test_structures_are_listed_with_their_bounds_and_alone_on_request(self):
        self.export(VILLAGE, "unity", "--area=0,0,128,128", "--instances=structures")
        listed = self.village("features", "--kind=structure", "--anchored", "--area=0,0,128,128")
        self.assertGreater(len(listed), 1)
        self.assertCountEqual(
            [(line["id"], line["bounds"], line["position"]) for line in self.lines()],
            [(f["id"], f["bounds"], [f["x"] + 0.5, 5, f["y"] + 0.5]) for f in listed],
        )
        self.assertIn('"instances" differs', self.refusal(VILLAGE, "unity", "--area=0,0,128,128"))
        self.export(VILLAGE, "unity", "--area=0,0,128,128", "--instances=none", "--force")
        self.assertEqual(list(self.folder.glob("out/instances*")), [])

    def test_a_wide_or_crowded_export_leaves_instances_out_and_says_how_to_get_them(self):
        def plan(content, target, step, *more):
            command = ["export", self.write(content), "--to", target, "--size=257", "--step", step]
            done = self.farwold(*command, "--dry-run", "--json", *more)
            return json.loads(done.stdout)["instances"], done.stderr.decode()

        sparse = VILLAGE | {"resources": [{"name": "tree", "density": 0.002}]}
        self.assertEqual(plan(sparse, "unity", 32), ("all", ""))
        self.assertEqual(plan(sparse, "unity", 33, "--instances=all"), ("all", ""))
        for content, target, step, chosen, advice in [
            (sparse, "unity", 33, "structures", "--instances all"),
            (VILLAGE, "unity", 32, "structures", "--instances all"),
            (sparse, "unity", 257, "none", "--instances structures"),
            (sparse, "gltf", 257, "structures", "--instances all"),
        ]:
            instances, said = plan(content, target, step)
            self.assertEqual(instances, chosen)
            self.assertIn(advice, said)

    def test_a_gltf_tile_with_too_many_resources_is_refused_before_any_work(self):
        crowded = ["--step=64", "--instances=all"]
        self.assertIn("smaller --tile", self.refusal(VILLAGE, "gltf", *crowded))
        self.assertEqual(self.files(), ["world.json"])
        self.export(VILLAGE, "gltf", *crowded, "--tile=65", "--dry-run")

    def test_options_that_a_target_lacks_are_refused(self):
        self.assertIn("not png16", self.refusal(WOOD, "png16", "--instances=all", status=2))
        self.assertIn("for gltf", self.refusal(WOOD, "unity", "--nodes=1", status=2))
        self.assertIn("or none", self.refusal(WOOD, "unity", "--instances=trees", status=2))

    def test_shards_threads_resumes_and_the_manifests_arguments_change_no_byte(self):
        for target, more, name in [
            ("unity", "--instances=all", "instances_1_0.jsonl"),
            ("gltf", "--nodes=7", "terrain_1_0.glb"),
        ]:
            area = ["--size=64", "--step=2", "--tile=33", more]
            made = self.export(VILLAGE, target, *area, "--threads=1", folder=target)
            parts = f"{target}_parts"
            for shard in (3, 1, 2):
                self.export(VILLAGE, target, *area, f"--shard={shard}/3", folder=parts)
            (self.folder / parts / name).write_bytes(b"{")
            self.export(VILLAGE, target, *area, "--threads=3", folder=parts)
            self.assertEqual(self.contents(parts), self.contents(target))
            self.assertIn(more, made["arguments"])

    def test_the_unreal_script_gives_each_instance_to_its_mesh(self):
        self.export(WOOD, "unreal", "--size=45", "--tile=15")
        unreal = mock.MagicMock(Vector=lambda *xyz: list(xyz), Rotator=dict)
        unreal.Transform = lambda *pose: pose
        script = Path(__file__).parents[2] / "examples/import/place_in_unreal.py"
        with mock.patch.dict(sys.modules, unreal=unreal):
            runpy.run_path(str(script))["place"](self.folder / "out")
        actor = unreal.get_editor_subsystem().spawn_actor_from_class()
        names = [call.args[0] for call in actor.set_actor_label.call_args_list]
        calls = actor.get_component_by_class().add_instances.call_args_list
        self.assertCountEqual(names, ["fir", "pebble"])
        for name, call in zip(names, calls, strict=True):
            expected = [
                (n["position"], {"roll": 0, "pitch": 0, "yaw": n["rotation"]}, [n["scale"]] * 3)
                for n in self.lines()
                if n["name"] == name
            ]
            self.assertEqual(call.args[0], expected)


class MaterialTest(ExportTest):
    def assert_ramp(self, first, last, xs):
        """The first and the last material's weights along a row."""
        for under, snow, x in zip(first, last, xs, strict=True):
            self.assertEqual(under + snow, 255)
            self.assertAlmostEqual(snow, 255 * min(x / 31, 1), delta=0.51)

    def test_splat_maps_hold_materials(self):
        for target, suffix, spacing in [("unity", "_0_0", 32 / 31), ("godot", "", 1)]:
            made = self.export(PAINTED, target, "--size=32", "--force")
            layers = [file["materials"] for file in made["files"] if file["holds"] == "weights"]
            self.assertEqual(layers, [["m0", "m1", "m2", "m3"], ["snow"]])
            self.assertEqual(made["materials"][4], {"name": "snow", "color": "#ffffff"})
            rows = (self.levels(f"splat{n}{suffix}.png")[3][::4] for n in (0, 1))
            self.assert_ramp(*rows, [i * spacing for i in range(32)])

    def test_unreal_has_a_weight_map_for_each_material(self):
        self.export(PAINTED, "unreal", "--size=32")
        rows = (self.levels(f"weight_{name}_x0_y0.png")[3] for name in ("00_m0", "04_snow"))
        self.assert_ramp(*rows, range(32))

    def test_gltf_has_them_at_each_vertex(self):
        self.export(PAINTED, "gltf", "--area=0,0,140,3")
        ground = read_glb(self.read("out/terrain.glb"))[1]["ground"]
        keys = "_SPLAT_0", "_SPLAT_1", "POSITION"
        self.assert_ramp(*([each[0] for each in ground[key]] for key in keys))
