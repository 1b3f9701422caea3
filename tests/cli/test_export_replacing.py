"""An export into a folder that has one: damaged files, another release's tiles, and --force."""

import json
import os
import shutil
import zlib

from exports import ExportTest
from formats import write_png
from support import DRAINED, HILLS, RECIPES, recipe
from test_export_folder import CUTS

RELEASED = RECIPES.parent / "tests/released/1.0.0/export"
PAINTED = recipe(
    {"name": "a", "height": "9 * paint"}, fields={"paint": {"input": "mask", "area": [0, 0, 8, 8]}}
)
MASK = write_png([[(0,), (255,)], [(90,), (30,)]])


def flip_a_bit(data):
    return data[:-20] + bytes([data[-20] ^ 128]) + data[-19:]


DAMAGES = {
    "truncated": lambda data: data[: len(data) // 2],
    "zeros": lambda data: bytes(len(data)),
    "half zeros": lambda data: data[: len(data) // 2].ljust(len(data), b"\0"),
    "flipped": flip_a_bit,
}


class ReplacingTest(ExportTest):
    def put(self, name, data):
        (self.folder / name).write_bytes(data)

    def change_manifest(self, **keys):
        manifest = json.loads(self.read("out/manifest.json"))
        self.write(manifest | keys, "out/manifest.json")


class ResumeTest(ReplacingTest):
    def test_each_kind_of_file_is_mended_after_each_kind_of_damage(self):
        for target, cut in CUTS.items():
            self.export(DRAINED, target, *cut, folder=target)
            whole = self.contents(target)
            files = json.loads(whole["manifest.json"])["files"]
            tiles = json.loads(whole["manifest.json"])["tiles"]
            for label, damage in DAMAGES.items():
                # A tile has one damaged file at a time, so that no other gets it written again.
                for first in range(0, len(files), len(tiles)):
                    for file, tile in zip(files[first:], tiles, strict=False):
                        name = file["name"].format(tile=tile["tile"])
                        self.put(f"{target}/{name}", damage(whole[name].ljust(32)))
                    self.export(DRAINED, target, *cut, folder=target)
                    self.assertEqual(self.contents(target), whole, (target, label))

    def test_only_the_damaged_tile_is_written_and_it_is_named(self):
        self.export(HILLS, "unity", *CUTS["unity"])
        self.put("out/height_1_0.raw", flip_a_bit(self.read("out/height_1_0.raw")))
        result = self.farwold("export", "world.json", "--to=unity", *CUTS["unity"], "-o", "out")
        self.assertIn(b"Wrote 1 and kept 3", result.stdout)
        self.assertRegex(result.stderr, rb"^note: out/height_1_0.raw .*\n$")

    def test_the_other_files_are_mended_too(self):
        self.put("mask.png", MASK)
        arguments = (PAINTED, "tiled", *CUTS["tiled"], "--input=mask=mask.png")
        self.export(*arguments)
        whole = self.contents()
        names = ["recipe.json", "input_0.png", "tiles/0.png", "map.world", ".checksums_0_0.sfv"]
        for label in ["truncated", "zeros", "half zeros"]:
            for name in names:
                self.put(f"out/{name}", DAMAGES[label](whole[name]))
            self.export(*arguments)
            self.assertEqual(self.contents(), whole, label)

    def test_what_an_editor_saved_is_kept(self):
        self.export(HILLS, "tiled", "--size=8")
        whole = self.contents()
        edits = {"map.tmj": b'{"mine": 1}', "tiles/0.png": MASK, "recipe.json": b"{ half done"}
        for name, data in edits.items():
            self.put(f"out/{name}", data)
        self.export(HILLS, "tiled", "--size=8")
        self.assertEqual(self.contents(), whole | {f"{k}.1.bak": v for k, v in edits.items()})

    def test_checksums_are_sfv_and_may_have_windows_line_ends(self):
        made = self.export(HILLS, "png16", "--size=8")
        name = "out/" + made["checksums"].format(tile="")
        comment, line = self.read(name).decode().splitlines()
        self.assertEqual(comment[0], ";")
        self.assertEqual(line, f"height.png {zlib.crc32(self.read('out/height.png')):08X}")
        self.put(name, self.read(name).replace(b"\n", b"\r\n"))
        self.assertIn(
            "kept 1", self.text("export", "world.json", "--to=png16", "--size=8", "-o=out")
        )

    def test_a_tile_of_another_export_is_not_kept_even_with_its_checksums(self):
        self.export(HILLS, "godot", "--size=8", "--seed=2", folder="other")
        self.export(HILLS, "godot", "--size=8")
        whole = self.contents()
        for name, data in (
            self.contents("other") | {"manifest.json": whole["manifest.json"]}
        ).items():
            self.put(f"out/{name}", data)
        self.export(HILLS, "godot", "--size=8")
        self.assertEqual(self.contents(), whole)

    def test_a_link_in_a_tiles_place_is_not_written_through(self):
        self.export(HILLS, "png16", "--size=8")
        whole = self.contents()
        (self.folder / "out/height.png").unlink()
        os.symlink("../" + self.write("mine", "mine.txt"), self.folder / "out/height.png")
        self.export(HILLS, "png16", "--size=8")
        self.assertEqual((self.contents(), self.read("mine.txt")), (whole, b"mine"))

    def test_an_export_of_the_first_release_ends_up_as_a_fresh_one(self):
        arguments = json.loads((RELEASED / "manifest.json").read_text())["arguments"]
        arguments[1] = RELEASED / "recipe.json"
        for own in (arguments, [each for each in arguments if "--heights" not in str(each)]):
            shutil.copytree(RELEASED, self.folder / "out")
            # Whole, but with heights, and so a range, that a later release has corrected.
            self.put("out/height_0_0.raw", self.read("out/height_0_0.raw")[::-1])
            if own != arguments:
                self.change_manifest(height={"min": 0, "max": 512, "step": 512 / 65536})
                tiles = json.loads(self.read("out/manifest.json"))["tiles"]
                self.change_manifest(tiles=[tiles[0] | {"import": {"Position": [0, 0, 0]}}])
            self.assertIn(b"another release", self.farwold(*own, "-o", "out").stderr)
            self.farwold(*own, "-o", "fresh")
            self.assertEqual(self.contents(), self.contents("fresh"))
            for name in ("out", "fresh"):
                shutil.rmtree(self.folder / name)


class ForceTest(ReplacingTest):
    def test_every_target_is_replaced_whole_and_other_files_stay(self):
        mine = {"notes.txt": b"a", "height_9_9.png": b"b", "input_7.png": b"c", ".git": b"d"}
        (self.folder / "out").mkdir()
        for name, data in mine.items():
            self.put(f"out/{name}", data)
        self.put("mask.png", MASK)
        self.export(PAINTED, "png16", "--size=8", "--input=mask=mask.png")
        for target in [*CUTS, "unity"]:
            self.assertIn("--force", self.refusal(DRAINED, target, *CUTS[target]))
            self.export(DRAINED, target, *CUTS[target], "--force")
            self.export(DRAINED, target, *CUTS[target], folder=target)
            self.assertEqual(self.contents(), self.contents(target) | mine)

    def test_the_range_is_measured_afresh(self):
        self.refusal(HILLS, "png16", "--size=8", "--heights=900,901")
        self.export(HILLS, "png16", "--size=8", "--force")
        self.export(HILLS, "png16", "--size=8", folder="fresh")
        self.assertEqual(self.contents(), self.contents("fresh"))

    def test_shards_do_not_replace_each_other(self):
        self.export(HILLS, "godot", "--size=8")
        for shard in ("1/2", "2/2"):
            self.export(HILLS, "unity", *CUTS["unity"], "--force", f"--shard={shard}")
        self.export(HILLS, "unity", *CUTS["unity"], folder="fresh")
        self.assertEqual(self.contents(), self.contents("fresh"))

    def test_a_strangers_file_stops_it_before_anything_goes(self):
        (self.folder / "out").mkdir()
        self.put("out/height.png", b"mine")
        self.assertIn("height.png", self.refusal(HILLS, "png16", "--size=8", "--force"))
        self.export(HILLS, "gltf", "--size=8")
        before = self.contents()
        self.assertIn("height.png", self.refusal(HILLS, "png16", "--size=8", "--force"))
        self.assertEqual(self.contents(), before)

    def test_a_changed_manifest_removes_nothing_of_the_users(self):
        made = self.export(HILLS, "png16", "--size=8")
        victims = [self.write("mine", name) for name in ("height.png", "out/notes.png")]
        (self.folder / "out/height").mkdir()
        for keys in [
            {"files": [{"name": "../height{tile}.png"}]},
            {"files": [{"name": str(self.folder / "height.png")}]},
            {"files": [{"name": "notes{tile}.png"}]},
            {"files": [{"name": 7}]},
            {"tiles": [{"tile": "/../../height"}]},
            {"tiles": None},
        ]:
            self.write(made | keys, "out/manifest.json")
            self.assertIn("does not list", self.refusal(HILLS, "gltf", "--size=8", "--force"))
        inputs = ["--input=a=../height.png", "--input=a=input_/../notes.png"]
        self.write(
            made | {"arguments": inputs, "recipe": {"file": "notes.png"}}, "out/manifest.json"
        )
        self.export(HILLS, "gltf", "--size=8", "--force")
        self.assertEqual([self.read(name) for name in victims], [b"mine"] * 2)

    def test_the_folders_own_recipe_and_input_can_be_edited_and_exported_again(self):
        self.put("mask.png", MASK)
        self.export(PAINTED, "png16", "--size=8", "--input=mask=mask.png")
        self.write(PAINTED | {"amplitude": 2}, "out/recipe.json")
        self.put("out/input_0.png", write_png([[(7,), (9,)]]))
        command = ["export", "out/recipe.json", "--to=godot", "--input=mask=out/input_0.png"]
        self.farwold(*command, "--size=8", "-o", "fresh")
        self.farwold(*command, "--size=8", "-o", "out", "--force")
        self.assertEqual(self.contents(), self.contents("fresh"))

    def test_a_tile_that_is_now_an_input_stays(self):
        self.export(HILLS, "png16", "--size=8")
        before = self.contents()
        options = ["--size=8", "--input=mask=out/height.png", "--force"]
        self.assertIn("is the input", self.refusal(PAINTED, "png16", *options))
        self.assertEqual(self.contents(), before)
        self.export(PAINTED, "gltf", *options)
        self.assertEqual(self.read("out/height.png"), before["height.png"])

    def test_a_recipe_that_is_no_mere_copy_is_kept(self):
        (self.folder / "out").mkdir()
        original = self.read(self.write(HILLS, "out/recipe.json"))
        os.utime(self.folder / "out/recipe.json", (0, 0))
        self.export(HILLS, "png16", "--size=8")
        self.export(DRAINED, "png16", "--size=8", "--force")
        self.assertEqual(self.read("out/recipe.json.1.bak"), original)
        self.put("out/recipe.json", b"edited")
        self.export(HILLS, "png16", "--size=8", "--force")
        self.assertEqual(self.read("out/recipe.json.2.bak"), b"edited")
