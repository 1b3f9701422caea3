"""Exports of the built-in recipes, as pngcheck, Pillow, gltf-validator and Tiled see them."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
from exports import properties
from PIL import Image
from support import PROGRAM, RECIPES, ProgramTest, recipe
from tilesets import CHAIN, STAR, wang_tileset, write_world

COAST = ["--area=-14000,-18000,6096,6096", "--step=24"]
ONE_TILE = ["--heights=-999,999", "--shard=1/256"]


def faults(report):
    """Leaves out what the validator notes as information: that a structure's node is empty, that it
    does not know EXT_mesh_gpu_instancing, and so that the instances' accessors look unused."""
    codes = {"NODE_EMPTY", "UNSUPPORTED_EXTENSION"}
    return [
        message
        for message in report["messages"]
        if message["code"] not in codes
        and not (message["code"] == "UNUSED_OBJECT" and "/accessors/" in message["pointer"])
    ]


class ValidatorTest(ProgramTest):
    def tool(self, *command):
        environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
        result = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def export(self, world, target, *arguments, folder="out"):
        manifest = self.json("export", world, "--to", target, "-o", folder, *arguments)
        if target != "gltf":
            self.tool("pngcheck", *(self.folder / folder).rglob("*.png"))
        return manifest

    def image(self, name):
        with Image.open(self.folder / name) as image:
            return np.array(image).astype(int)

    def channel(self, world, name, manifest):
        """Returns a channel over the export's area, north row first."""
        area = "--area=" + ",".join(map(str, manifest["area"]))
        grid = [area, "--step", manifest["step"]]
        self.farwold("sample", world, "--channel", name, *grid, "-o", "channel.npy")
        return np.load(self.folder / "channel.npy")[::-1]

    def assert_heights(self, levels, manifest):
        height = manifest["height"]
        error = (
            height["min"]
            + levels * height["step"]
            - self.channel("continents@1", "height", manifest)
        )
        self.assertLessEqual(np.abs(error).max(), height["step"])

    def test_png16(self):
        manifest = self.export("continents@1", "png16", *COAST)
        self.assert_heights(self.image("out/height.png"), manifest)

    def test_unity(self):
        manifest = self.export("continents@1", "unity", "--size=257", "--step=16")
        levels = np.fromfile(self.folder / "out/height_0_0.raw", "<u2").reshape(257, 257)
        self.assert_heights(levels[::-1], manifest)
        total = sum(self.image(path).sum(axis=2) for path in self.folder.glob("out/splat*"))
        np.testing.assert_array_equal(total, np.full((256, 256), 255))

    def test_godot(self):
        manifest = self.export("continents@1", "godot", *COAST)
        levels = np.fromfile(self.folder / "out/height.r16", "<u2").reshape(254, 254)
        self.assert_heights(levels, manifest)
        is_wet = self.channel("continents@1", "water", manifest) > 0
        np.testing.assert_array_equal(self.image("out/water.png") > 0, is_wet)
        red, _, blue, _ = self.image("out/color.png")[is_wet].mean(axis=0)
        self.assertGreater(blue, red + 40)

    def test_unreal(self):
        manifest = self.export("continents@1", "unreal", *COAST, "--tile=127")

        def whole(name):
            tiles = [[name.format(tile=f"_x{i}_y{j}") for i in (0, 1)] for j in (0, 1)]
            return np.block([[self.image(f"out/{tile}") for tile in row] for row in tiles])

        self.assert_heights(whole("height{tile}.png"), manifest)
        total = sum(whole(file["name"]) for file in manifest["files"] if "biomes" in file)
        np.testing.assert_array_equal(total, np.full((254, 254), 255))

    def test_gltf_has_no_error_or_warning(self):
        self.export("continents@1", "gltf", *COAST, "--tile=129", folder="coast")
        self.export("survival@1", "gltf", "--at=spawn", "--size=200", folder="wreck")
        self.export("highlands@1", "gltf", "--area=9e11,-9e11,3,2", "--step=0.1", folder="far")
        self.export("highlands@2", "gltf", "--size=200", "--nodes=20", folder="wood")
        script = Path(__file__).with_name("validate_gltf.mjs")
        reports = json.loads(self.tool("node", script, *self.folder.glob("*/*.glb")))
        self.assertEqual(len(reports), 7)
        for report in reports:
            self.assertEqual(faults(report), [])
            self.assertGreater(report["triangles"], 0)

    def test_raylib_draws_each_tree_in_its_place_on_whole_ground(self):
        world = recipe(
            {"name": "ground", "height": 5, "color": "#ff0000"},
            tiles=[{"name": "oak", "sprite": "tree", "color": "#00ff00"}],
            resources=[{"name": "oak", "tile": "oak", "density": 0.001, "spacing": 12}],
        )
        self.export(self.write(world), "gltf", "--area=-128,-128,256,256")
        trees = self.json("features", "world.json", "--anchored", "--area=-128,-128,256,256")
        # From straight above, 540 pixels span 40 degrees.
        script = Path(__file__).with_name("draw_raylib.py")
        camera = "0 405 0.01 0 5 0".split()
        self.tool("xvfb-run", "-a", sys.executable, script, "out/terrain.glb", "a.png", *camera)
        red, green, blue = self.image("a.png").transpose(2, 0, 1)
        focal = 270 / np.tan(np.radians(20))
        self.assertGreater(len(trees), 30)
        for tree in trees:
            x, y = ((tree[axis] + 0.5) * focal / 394 for axis in "xy")
            self.assertGreater(green[int(270 - y), int(480 + x)], 100, tree)
        self.assertLess(blue[35:505, 245:715].max(), 150, "the sky shows through")
        self.assertGreater((red > 200)[35:505, 245:715].mean(), 0.9)

    def test_gltf_and_tiled_take_rivers(self):
        river = self.json("locate", "survival@1", "river")
        place = [f"--at={river['x']},{river['y']}", "--size=48"]
        self.export("survival@1", "gltf", *place, folder="mesh")
        script = Path(__file__).with_name("validate_gltf.mjs")
        (report,) = json.loads(self.tool("node", script, "mesh/terrain.glb"))
        self.assertEqual(faults(report), [])
        self.export("survival@1", "tiled", *place)
        self.tool("tmxrasterizer", "--show-layer", "rivers", "out/map.tmj", "line.png")
        self.tool("tmxrasterizer", "--show-layer", "water", "out/map.tmj", "water.png")
        on_line = self.image("line.png")[..., 3] > 0
        self.assertGreater(on_line.sum(), 500)
        self.assertGreater((self.image("water.png")[..., 3] > 0)[on_line].mean(), 0.95)

    def test_tiled_draws_each_tile_in_its_place(self):
        for world, file in [("survival@1", "map.world"), ("ring", "map.tmj")]:
            cut = ["--tile=32"] if file == "map.world" else []
            manifest = self.export(world, "tiled", "--at=spawn", "--size=48", *cut, folder=world)
            self.tool("tmxrasterizer", "--show-layer", "ground", f"{world}/{file}", "drawn.png")
            drawn = self.image("drawn.png")[16::32, 16::32]
            tmj = json.loads(next(self.folder.glob(f"{world}/*.tmj")).read_bytes())
            middles = np.zeros((1000, 4), int)
            for tile in reversed(tmj["tilesets"][0]["tiles"][:-1]):
                index = properties(tile)["fwl_tile"]
                middles[index] = self.image(f"{world}/{tile['image']}")[16, 16]
            tiles = self.channel(world, "ground_tile", manifest).astype(int)
            self.assertGreater(len(np.unique(tiles)), 2)
            np.testing.assert_array_equal(drawn, middles[tiles])

    def test_tiled_draws_a_tileset_as_map_does(self):
        world = RECIPES.parent / "examples/tiled/world.json"
        area = "--area=-24,-8,64,40"
        self.export(world, "tiled", area)
        layers = [f"--hide-layer={name}" for name in ("resources", "structures", "spawn")]
        self.tool("tmxrasterizer", *layers, "out/map.tmj", "drawn.png")
        self.farwold("map", world, area, "--zoom=16", "--no-legend", "--no-marks", "-o", "own.png")
        # Trees south of the area reach into the last row. Shadows are rounded otherwise.
        difference = np.abs(self.image("drawn.png")[..., :3] - self.image("own.png"))[:-16]
        self.assertLessEqual(difference.max(), 2)

    def test_tiled_draws_every_border_matched_across_maps(self):
        for kind, pairs, turns in [
            ("corner", STAR, False),
            ("corner", CHAIN, True),
            ("edge", STAR, True),
            ("mixed", STAR, False),
        ]:
            with self.subTest(kind=kind, turns=turns):
                world = write_world(self, wang_tileset(kind, pairs, turns=turns))
                self.export(world, "tiled", "--size=40", "--tile=16", "--force")
                self.tool("tmxrasterizer", "--show-layer", "ground", "out/map.world", "drawn.png")
                drawn = self.image("drawn.png")[..., :3]
                self.assertGreaterEqual(len(np.unique(drawn.reshape(-1, 3), axis=0)), 4)
                # Each of a tile's nine pixels shows a slot.
                np.testing.assert_array_equal(drawn[:, 2:-1:3], drawn[:, 3::3])
                np.testing.assert_array_equal(drawn[2:-1:3], drawn[3::3])
                bare = ["--no-legend", "--no-marks", "-o", "own.png"]
                self.farwold("map", world, "--area=0,0,40,40", "--zoom=3", *bare)
                np.testing.assert_array_equal(drawn, self.image("own.png"))

    def test_a_building_that_tiled_saves_again_is_the_same(self):
        shutil.copytree(RECIPES.parent / "examples/tiled", self.folder, dirs_exist_ok=True)
        self.tool("tiled", "--export-map", "json", "--embed-tilesets", "cottage.tmx", "cottage.tmj")
        self.tool("tiled", "--export-tileset", "json", "terrain.tsx", "terrain.tsj")
        first, second = (self.text("template", "world.json", f"cottage.tm{end}") for end in "xj")
        self.assertEqual(first, second)
        first, second = (
            self.farwold(
                "map",
                "world.json",
                "--zoom=4",
                "--size=200",
                "-o",
                "-",
                f"--tileset=terrain.ts{end}",
                "--tileset=trees.tsx",
            ).stdout
            for end in "xj"
        )
        self.assertEqual(first, second)

    # Each runs the most threads that it would choose by itself on any machine. A share of the
    # tiles fills every thread's buffers, and spares the disk gigabytes.
    def test_memory_stays_under_256_mib_for_16384_squared(self):
        noise = {"noise": "perlin", "scale": 200, "octaves": 3, "range": [-300, 600]}
        quick = self.write(recipe({"name": "ground", "height": noise}))
        # Water doubles a mesh. The grass is nearly the most resources that a glTF tile can hold.
        sea = self.write(recipe({"name": "sea", "height": -5}), "sea.json")
        grass = [{"name": "grass", "density": 0.9}]
        crowded = self.write(recipe({"name": "a", "height": 5}, resources=grass), "crowded.json")
        for world, target, arguments in [
            (sea, "gltf", ["--tile=1025", "--shard=1/128"]),
            (crowded, "gltf", ["--tile=1025", "--instances=all", "--shard=1/128"]),
            (crowded, "unity", ["--threads=32", "--instances=all", "--tile=1025", *ONE_TILE]),
            (quick, "png16", ["--threads=32"]),
            (quick, "unity", ["--threads=32", "--heights=-999,999", "--shard=1/16"]),
            (quick, "unreal", ["--threads=32", "--heights=-999,999", "--shard=1/16"]),
            (quick, "godot", ["--threads=32", "--heights=-999,999", "--shard=1/16"]),
            ("continents@1", "gltf", ["--threads=9", "--shard=1/131"]),
            ("survival@1", "tiled", ["--threads=16", "--shard=1/53"]),
        ]:
            command = [PROGRAM, "export", world, "--to", target, "--size=16384", "-o", target]
            command.append("--force")
            self.tool("/usr/bin/time", "--format=%M", "--output=peak", *command, *arguments)
            peak = int(self.read("peak")) / 1024
            print(f"{target}: {peak:.0f} MiB")
            self.assertLess(peak, 256, target)
