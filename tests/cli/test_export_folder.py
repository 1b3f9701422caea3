"""An export's folder: shards, resumes, failures, and whose it is."""

import resource
import signal
import subprocess
import time

from exports import ExportTest
from formats import write_png
from support import HILLS, PATIENCE_SECONDS, recipe

CUTS = {
    "unity": ["--size=65", "--tile=33"],
    "unreal": ["--size=45", "--tile=15"],
    "godot": ["--size=100", "--tile=64"],
    "gltf": ["--size=20", "--tile=9"],
    "tiled": ["--size=20", "--tile=8"],
    "png16": ["--size=150", "--tile=100"],
}
# It would take hours, so it is always in the middle of its first tile.
ENDLESS = ["export", "world.json", "--to=png16", "--size=1000000", "--heights=-99,99", "-o", "out"]
QUIET = {"stdout": subprocess.DEVNULL}


class FolderTest(ExportTest):
    def test_shards_measure_apart_what_the_whole_does(self):
        self.export(HILLS, "unity", *CUTS["unity"], folder="whole")
        command = ["export", "world.json", "--to=unity", *CUTS["unity"]]
        printed = [self.farwold(*command, "--measure", f"--shard={i}/2").stdout for i in (1, 2)]
        ends = [float(number) for line in printed for number in line.split(b",")]
        self.assertNotEqual(*printed)
        self.farwold(*command, f"--measured={min(ends)},{max(ends)}", "-o", "again")
        self.assertEqual(self.contents("again"), self.contents("whole"))
        self.assertIn("no tile", self.error(*command, "--measure", "--shard=99/99"))
        self.assertIn(
            "give one", self.error(*command, "--measured=1,1", "--heights=0,1", "-o", "x", status=2)
        )

    def test_shards_at_once_or_apart_equal_the_whole(self):
        for target, cut in CUTS.items():
            self.export(HILLS, target, *cut, "--threads=1", folder=f"{target}/whole")
            whole = self.contents(f"{target}/whole")
            command = ["export", "world.json", "--to", target, *cut, "--threads=3", "-o"]
            runs = [
                self.start(*command, f"{target}/one", f"--shard={i}/2", **QUIET) for i in (1, 2)
            ]
            runs += [
                self.start(*command, f"{target}/{i}", f"--shard={i}/2", **QUIET) for i in (0, 1)
            ]
            self.assertEqual([run.wait(PATIENCE_SECONDS) for run in runs], [0] * 4)
            self.assertEqual(self.contents(f"{target}/one"), whole)
            first, second = (self.contents(f"{target}/{i}") for i in (0, 1))
            self.assertEqual(first | second, whole)
            shared = {"manifest.json", "recipe.json", "map.world"}
            shared |= {name for name in whole if name.startswith("tiles/")}
            self.assertLessEqual(first.keys() & second.keys(), shared)

    def test_a_resume_writes_only_what_is_missing(self):
        self.export(HILLS, "unity", *CUTS["unity"])
        whole = self.contents()
        (self.folder / "out/splat0_1_0.png").unlink()
        (self.folder / "out/height_0_1.raw").write_bytes(b"")
        kept = (self.folder / "out/height_0_0.raw").stat().st_ino
        report = self.text("export", "world.json", "--to=unity", *CUTS["unity"], "-o", "out")
        self.assertIn("Wrote 2 and kept 2", report)
        self.assertRegex(report, r"Resolution +33\n")
        self.assertEqual(self.contents(), whole)
        self.assertEqual((self.folder / "out/height_0_0.raw").stat().st_ino, kept)

    def hidden(self):
        return list((self.folder / "out").glob(".*"))

    def start_endless(self):
        self.write(recipe())
        process = self.start(*ENDLESS, "--threads=1")
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not ((self.folder / "out/recipe.json").exists() and self.hidden()):
            self.assertTrue(time.monotonic() < deadline and process.poll() is None)
            time.sleep(0.005)
        return process

    def test_ctrl_c_leaves_no_half_written_file(self):
        process = self.start_endless()
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(PATIENCE_SECONDS), -signal.SIGINT)
        self.assertCountEqual(self.contents(), ["manifest.json", "recipe.json"])

    def test_a_killed_runs_leftovers_go_but_a_live_ones_stay(self):
        process = self.start_endless()
        self.farwold(*ENDLESS, "--shard=2/2")
        self.assertEqual(len(self.hidden()), 1)
        process.kill()
        process.wait(PATIENCE_SECONDS)
        self.assertEqual(len(self.hidden()), 1)
        self.farwold(*ENDLESS, "--shard=2/2")
        self.assertCountEqual(self.contents(), ["manifest.json", "recipe.json"])

    def test_a_full_disk_is_an_error_and_the_export_then_resumes(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000))

        for target in ("unity", "gltf"):
            self.folder = self.folder / target
            self.folder.mkdir()
            message = self.refusal(HILLS, target, "--size=128", preexec_fn=limit)
            self.assertRegex(message, r"^farwold: cannot write out/\S+: File too large\n$")
            self.assertCountEqual(self.contents(), ["manifest.json", "recipe.json"])
            self.export(HILLS, target, "--size=128")
            self.export(HILLS, target, "--size=128", folder="whole")
            self.assertEqual(self.contents(), self.contents("whole"))

    def test_another_export_is_refused_and_left_alone(self):
        self.export(HILLS, "png16", "--size=8")
        before = self.contents()
        for content, target, option, key in [
            (HILLS, "png16", "--seed=2", "seed"),
            ({**HILLS, "amplitude": 41}, "png16", "--seed=1", "fingerprint"),
            (HILLS, "godot", "--seed=1", "target"),
            (HILLS, "png16", "--step=2", "area"),
            (HILLS, "png16", "--heights=-99,99", "height"),
        ]:
            self.assertIn(f'"{key}" differs', self.refusal(content, target, "--size=8", option))
        self.assertEqual(self.contents(), before)

    def test_a_strangers_file_is_never_replaced(self):
        (self.folder / "out").mkdir()
        for name in ("height.png", "recipe.json", "manifest.json"):
            self.write("mine", f"out/{name}")
            self.assertIn(name, self.refusal(HILLS, "png16", "--size=8"))
            self.assertEqual(self.contents(), {name: b"mine"})
            (self.folder / "out" / name).unlink()

    def test_heights_are_never_clipped(self):
        message = self.refusal(recipe({"name": "a", "height": 7}), "png16", "--heights=0,5")
        self.assertIn("reaches 7, outside --heights 0,5", message)
        self.assertNotIn("height.png", self.contents())

    def test_the_folder_holds_all_that_makes_it_again(self):
        world = recipe(
            {"name": "a", "height": "lift + 9 * paint"},
            traits={"lift": [0, 1]},
            fields={"paint": {"input": "mask", "area": [0, 0, 16, 16]}},
        )
        (self.folder / "mask.png").write_bytes(write_png([[(0,), (255,)], [(90,), (30,)]]))
        given = ["--trait=lift=0.1", "--input=mask=mask.png", "--seed=text", "--step=0.3"]
        home = self.folder
        for target in ("unity", "unreal", "godot", "gltf", "png16"):
            size = "--size=64" if target == "unity" else "--size=43"
            made = self.export(world, target, size, *given, folder=target)
            self.folder = home / target
            self.farwold(*made["arguments"], "-o", "../again/" + target)
            self.folder = home
            self.assertEqual(self.contents(f"again/{target}"), self.contents(target))

    def test_more_biomes_than_files_may_be_open(self):
        def limit():
            hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
            resource.setrlimit(resource.RLIMIT_NOFILE, (32, hard))

        self.write(recipe(*({"name": f"b{i}"} for i in range(100))))
        self.farwold("export", "world.json", "--to=unreal", "--size=8", "-o=out", preexec_fn=limit)
        self.assertEqual(len(self.contents()), 105)

    def test_bad_usage_names_the_fault(self):
        for target, option, expected in [
            ("unty", "--seed=1", 'did you mean "unity"'),
            ("unity", "--shard=3/2", "I/N"),
            ("unity", "--shard=0/0", "I/N"),
            ("gltf", "--heights=0,1", "no height range"),
        ]:
            self.assertIn(expected, self.refusal(HILLS, target, option, status=2))
