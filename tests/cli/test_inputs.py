"""No command writes over its inputs, misnames its output, or lacks an input in silence."""

import json
import os
import struct

from formats import write_png
from support import RAMP, VILLAGE, ProgramTest, recipe

MASK = write_png([[(0,), (255,)]])
PAINTED = VILLAGE | {"fields": {"painted": {"input": "paint", "area": [0, 0, 8, 8]}}}
SMALL = "--area=0,0,8,8"
WRITERS = [["map", SMALL], ["sample", SMALL], ["inspect", "hut"]]


class OverwritingTest(ProgramTest):
    def setUp(self):
        super().setUp()
        # With no extension, so that no name is refused for its format.
        self.write(PAINTED, "world")
        (self.folder / "mask").write_bytes(MASK)
        self.before = self.read("world"), MASK

    def assert_refused(self, *arguments, **settings):
        self.assertIn("is the input", self.error(*arguments, **settings))
        self.assertEqual((self.read("world"), self.read("mask")), self.before)

    def test_under_any_name_or_link(self):
        os.symlink(".", self.folder / "here")
        for name in ["world", "mask"]:
            os.symlink(name, self.folder / f"soft-{name}")
            os.link(self.folder / name, self.folder / f"hard-{name}")
            for output in [
                name,
                self.folder / name,
                f"here/{name}",
                f"soft-{name}",
                f"hard-{name}",
            ]:
                for command, option in WRITERS:
                    self.assert_refused(
                        command, "world", option, "--input=paint=mask", "-o", output
                    )
        self.assert_refused("map", "soft-world", SMALL, "-o", "world")

    def test_a_recipe_on_standard_input(self):
        for arguments in [
            *([command, "-", option] for command, option in WRITERS),
            ["prompt", "--edit", "-", "twice as tall", "--force", "--no-model"],
        ]:
            with open(self.folder / "world", "rb") as source:
                self.assert_refused(*arguments, "-o", "world", stdin=source)

    def test_standard_output_that_is_appended_to_the_recipe(self):
        for command in ["sample", "stats", "features"]:
            with open(self.folder / "world", "ab") as target:
                self.assert_refused(command, "world", SMALL, stdout=target)

    def test_a_piece_or_an_edited_recipe_as_the_output_or_preview(self):
        (self.folder / "mine").mkdir()
        piece = {"name": "toffee", "kind": "biome", "description": "Sticky.", "color": "#c08040"}
        os.symlink(self.write(piece, "mine/a.JSON"), self.folder / "link.png")
        command = ["prompt", "toffee", "--no-model", "--pieces", "mine"]
        self.assert_refused(*command, "-o", "new.json", "--preview", "link.png")
        self.assert_refused(*command, "-o", "mine/a.JSON", "--force")
        self.assert_refused(*command, "--edit", "world", "-o", "new.json", "--preview", "world")
        self.assertEqual(json.loads(self.read("mine/a.JSON")), piece)
        self.assertNotIn("new.json", self.files())

    def test_a_built_ins_name_is_no_file(self):
        self.farwold("sample", "highlands@1", SMALL, "-o", "highlands@1")


class ExtensionTest(ProgramTest):
    def test_a_name_that_promises_another_format_is_refused_with_what_to_run(self):
        world = self.write(VILLAGE)
        sample = ["sample", world, "-o"]
        for arguments, name, advice in [
            (sample, "h.r16", "--to godot"),
            (sample, "h.raw", "--to unity"),
            (sample, "h.tif", "--to png16"),
            (sample, "h.tiff", "--to png16"),
            (sample, "h.exr", "--to png16"),
            (sample, "h.json", "--json"),
            (sample, "h.csv.gz", "Compress"),
            (["sample", world, "--format=f32", "-o"], "h.r16", "--to godot"),
            (["sample", world, "--format=csv", "-o"], "h.npy", "-o FILE.npy"),
            (["map", world, "-o"], "m.json", "farwold new"),
            (["map", world, "-o"], "m.r16", "--to godot"),
            (["inspect", world, "hut", "-o"], "hut.csv", "farwold sample"),
            (["new", "ring", "-o"], "ring.png", "farwold map"),
            (["prompt", "hills", "--no-model", "-o"], "hills.png", "farwold map"),
            (["prompt", "hills", "--no-model", "-o", "a.json", "--preview"], "a.glb", "--to gltf"),
            (["export", world, "--to=gltf", "-o"], "terrain.glb", "-o FOLDER"),
        ]:
            for spelling in (name, name.upper()):
                self.assertIn(advice, self.error(*arguments, spelling, status=2))
        self.assertEqual(self.files(), [world])

    def test_a_name_gets_the_format_that_it_promises(self):
        floats = struct.pack("<2f", 1, 2)
        for name, options, expected in [
            ("a.R32", [], floats),
            ("b.raw", ["--format=f32"], floats),
            ("c.txt", [], b"1,2\n"),
            ("d.tif/e", [], b"1,2\n"),
        ]:
            (self.folder / name).parent.mkdir(exist_ok=True)
            self.farwold("sample", self.write(RAMP), "--area=1,0,2,1", *options, "-o", name)
            self.assertEqual(self.read(name), expected)

    def test_a_folder_that_exists_may_have_any_name(self):
        (self.folder / "old.glb").mkdir()
        self.farwold("export", self.write(recipe()), "--to=gltf", "--size=8", "-o", "old.glb")
        self.assertEqual(self.read("old.glb/terrain.glb")[:4], b"glTF")


class MissingInputTest(ProgramTest):
    def test_every_command_names_each_input_that_has_no_picture(self):
        other = {"other": {"input": "rain", "area": [0, 0, 8, 8]}}
        world = self.write(PAINTED | {"fields": PAINTED["fields"] | other})
        (self.folder / "mask.png").write_bytes(MASK)
        for command, *options in [
            ["map", SMALL, "-o", "map.png"],
            ["sample", SMALL],
            ["stats", SMALL, "--json"],
            ["features", SMALL],
            ["inspect", "hut"],
            ["locate", "hut"],
            ["survey", "--radius=8"],
            ["search", "--seeds=1..3", "--where=1"],
            ["export", "--to=png16", SMALL, "--dry-run"],
            ["check"],
        ]:
            run = [command, world, *options, "--input=rain=mask.png"]
            said = self.farwold(*run).stderr
            self.assertEqual(said.count(b"--input paint=FILE.png"), 1, command)
            self.assertNotIn(b"rain", said)
            self.assertNotIn(b"--input", self.farwold(*run, "--input=paint=mask.png").stderr)
