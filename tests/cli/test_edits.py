"""--edits, with files that are written here as the manual lays them out."""

import json
import shutil
import struct
import zlib

from exports import ExportTest, read_glb, read_layer
from support import HILLS, TILE_NAMES, VILLAGE, recipe

RAISE, LEVEL, DIG, FILL, TILE, GROUND_TILE, MATERIAL, REMOVE = range(1, 9)
FLAT = recipe({"name": "plain", "height": 10})
SOLID = FLAT | {"caves": {"entrances": 0, "overhangs": {"amount": 0}, "arches": {"amount": 0}}}
EDITS = "--edits=save"
CUT = ["--area=0,0,64,64", "--tile=33"]


def edit(kind, x, y, z=0, radius=0, height=0, index=0):
    lengths = [round(256 * length) for length in (x, y, z, 0, 0, 0, radius, 0)]
    return struct.pack("<BBHf3q5I", kind, 0, index, height, *lengths)


def removal(feature):
    high, low = divmod(int(feature["id"], 16), 2**64)
    x, y = (((half >> 22) - 2**41) * 256 for half in (high, low))
    z = high % 2**22 << 16 | low % 2**22 >> 6
    return struct.pack("<BBHf3q20x", REMOVE, low % 64, 0, 0, x, y, z)


class EditsTest(ExportTest):
    def save(self, content, *edits, name="save", seed=1):
        """Writes edits in the region that starts at 0, 0."""
        found = self.export(content, "png16", "--size=2", f"--seed={seed}", folder="probe")
        shutil.rmtree(self.folder / "probe")
        length = 44 + 52 * len(edits)
        data = struct.pack("<4sIQQqq", b"FWED", 1, length, int(found["fingerprint"], 16), 0, 0)
        data += b"".join(edits)
        data += struct.pack("<I", zlib.crc32(data))
        (self.folder / name).write_bytes(data)
        return data

    def mound(self, height=5, **settings):
        return self.save(FLAT, edit(RAISE, 20, 20, radius=4, height=height), **settings)


class ShowingTest(EditsTest):
    def test_sample_shows_them_on_every_thread(self):
        self.save(FLAT, edit(LEVEL, 128, 128, radius=100, height=3))
        expected = [
            [3 if (x - 128) ** 2 + (y - 128) ** 2 <= 100**2 else 10 for x in range(600)]
            for y in range(300)
        ]
        for threads in (1, 3):
            rows = self.sample(FLAT, EDITS, "--area=0,0,600,300", f"--threads={threads}")
            self.assertTrue(rows == expected, threads)

    def test_a_slice_shows_what_was_dug(self):
        self.save(SOLID, edit(DIG, 9, 9, -20, radius=3))
        rows = self.sample(SOLID, EDITS, "--channel=density", "--z=-20", "--area=9,9,6,1")
        self.assertEqual(rows, [[-3, -2, -1, 0, 1, 2]])

    def test_a_map_and_a_view_show_them(self):
        self.mound()
        shown = ["--area=0,0,40,40", "--channel=height", "--range=10,15"]
        plain, edited = self.bare_map(FLAT, *shown), self.bare_map(FLAT, *shown, EDITS)
        changed = {(x, 39 - y) for y in range(40) for x in range(40) if plain[y][x] != edited[y][x]}
        disc = {(20 + x, 20 + y) for x in range(-4, 5) for y in range(-4, 5) if x * x + y * y <= 16}
        self.assertEqual(changed, disc)
        view = ["view", "world.json", "--at=20,0", "--heading=0", "--size=64", "-o", "-"]
        self.assertNotEqual(self.farwold(*view).stdout, self.farwold(*view, EDITS).stdout)

    def test_a_removed_feature_is_not_listed_located_inspected_or_counted(self):
        hut = self.village("locate", "hut")
        self.save(VILLAGE, removal(hut))
        listing = ["features", "--area=0,0,80,80"]
        before, after = self.village(*listing), self.village(*listing, EDITS)
        self.assertEqual(len(after), len(before) - 1)
        self.assertEqual(after, [each for each in before if each["id"] != hut["id"]])
        self.assertIn("hut", self.error("locate", "world.json", "hut", EDITS))
        self.assertIn("removed", self.error("inspect", "world.json", hut["id"], EDITS))
        self.assertIn("brick", self.tiles([36, 36, 8, 8]).values())
        self.assertNotIn("brick", self.tiles([36, 36, 8, 8], EDITS).values())
        self.assertNotEqual(self.village("survey"), self.village("survey", EDITS))

    def test_stats_measure_them(self):
        self.mound()
        found = self.json("stats", "world.json", "--area=0,0,40,40", EDITS)
        self.assertEqual(found["height"]["max"], 15)

    def test_the_last_copy_of_a_region_wins_and_an_empty_file_holds_none(self):
        (self.folder / "save").write_bytes(self.mound(1) * 1000 + self.mound(2))
        self.assertEqual(self.sample(FLAT, EDITS, "--area=20,20,1,1"), [[12]])
        (self.folder / "save").write_bytes(b"")
        self.assertEqual(self.sample(FLAT, EDITS, "--area=20,20,1,1"), [[10]])


class RefusingTest(EditsTest):
    def test_a_file_that_cannot_be_used_is_named_with_its_cause_and_nothing_is_written(self):
        whole = self.mound()
        cases = [
            (whole[:-1], "at byte 0 is cut short"),
            (whole + whole[:50] + b"\1" + whole[51:], "at byte 96 does not match its checksum"),
            (whole + b"\r\n", 'at byte 96 does not start with "FWED"'),
            (bytes(200_000), "not saved edits"),
            (json.dumps(FLAT).encode(), "not saved edits"),
            (self.mound(seed=2), "use the recipe, seed"),
            (self.save(FLAT, edit(9, 0, 0)), "newer than this library"),
        ]
        for data, cause in cases:
            (self.folder / "save").write_bytes(data)
            self.assertRegex(self.refusal(FLAT, "png16", EDITS), f"save: .*{cause}")
            self.assertEqual(self.files(), ["save", "world.json"])

    def test_a_missing_file_and_a_folder_are_refused(self):
        sample = ["sample", self.write(FLAT), "--area=0,0,1,1"]
        self.assertIn("cannot read save: No such file", self.error(*sample, EDITS))
        self.assertIn("cannot read .: ", self.error(*sample, "--edits=."))
        self.mound()
        self.assertIn("--edits", self.error("check", "world.json", EDITS, status=2))

    def test_no_output_replaces_them(self):
        whole = self.mound()
        self.assertIn("save", self.error("map", "world.json", EDITS, "--size=16", "-o", "save"))
        self.assertEqual(self.read("save"), whole)


class ExportingTest(EditsTest):
    def test_meshes_tiles_and_the_height_range_have_them(self):
        self.mound()
        self.export(FLAT, "gltf", "--area=0,0,33,33", EDITS)
        _, meshes = read_glb(self.read("out/terrain.glb"))
        self.assertEqual({y for _, y, _ in meshes["ground"]["POSITION"]}, {10, 15})
        manifest = self.export(FLAT, "png16", *CUT, EDITS, folder="png")
        self.assertEqual(manifest["height"]["max"], 15)
        self.save(VILLAGE, edit(TILE, 2, 3, index=TILE_NAMES.index("gate")))
        self.export(VILLAGE, "tiled", "--area=0,0,4,4", EDITS, folder="tiled")
        self.assertEqual(read_layer(json.loads(self.read("tiled/map.tmj")), "top")[0][2], "gate")

    def test_the_folder_alone_resumes_the_export(self):
        saved = self.save(HILLS, edit(RAISE, 32, 32, radius=9, height=5))
        self.export(HILLS, "unity", *CUT, EDITS)
        whole = self.contents()
        self.assertEqual(whole["edits.fwed"], saved)
        (self.folder / "out/height_1_0.raw").unlink()
        (self.folder / "out/edits.fwed").unlink()
        self.export(HILLS, "unity", *CUT, EDITS)
        self.assertEqual(self.contents(), whole)
        (self.folder / "save").unlink()
        (self.folder / "out/height_0_1.raw").unlink()
        self.assertIn("--edits=edits.fwed", json.loads(whole["manifest.json"])["arguments"])
        self.export(HILLS, "unity", *CUT, "--edits=out/edits.fwed")
        self.assertEqual(self.contents(), whole)

    def test_other_edits_or_none_are_another_export(self):
        self.mound(5, name="a")
        self.mound(6, name="b")
        fixed = [FLAT, "unity", *CUT, "--heights=0,20"]
        choices = [[], ["--edits=a"], ["--edits=b"], []]
        self.export(*fixed)
        for number, choice in enumerate(choices[1:]):
            before = self.contents()
            self.assertIn('"edits" differs', self.refusal(*fixed, *choice))
            self.assertEqual(self.contents(), before)
            self.export(*fixed, *choice, "--force")
            self.export(*fixed, *choice, folder=f"fresh{number}")
            self.assertEqual(self.contents(), self.contents(f"fresh{number}"))

    def test_a_save_in_the_folder_is_never_lost(self):
        (self.folder / "out").mkdir()
        theirs = self.mound(7, name="out/edits.fwed")
        self.mound()
        self.assertIn("edits.fwed", self.refusal(FLAT, "png16", *CUT, EDITS, "--force"))
        self.export(FLAT, "png16", *CUT, "--edits=out/edits.fwed")
        self.export(FLAT, "png16", *CUT, EDITS, "--force")
        self.assertEqual(self.read("out/edits.fwed.1.bak"), theirs)

        later = self.mound(8, name="out/edits.fwed")
        self.export(FLAT, "png16", *CUT, EDITS)
        self.assertEqual(self.read("out/edits.fwed.2.bak"), later)

        latest = self.mound(9, name="out/edits.fwed")
        self.export(FLAT, "png16", *CUT, "--edits=out/edits.fwed", "--force")
        self.assertEqual(self.read("out/edits.fwed"), latest)
        self.export(FLAT, "png16", *CUT, "--force")
        self.assertEqual(self.read("out/edits.fwed.3.bak"), latest)
