"""Help, exit statuses, and how the command line names a recipe and a seed."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from stand_in import offline_environment
from support import HILLS, PROGRAM, RAMP, RECIPES, ProgramTest, recipe


class HelpTest(ProgramTest):
    def commands(self):
        overview = self.farwold("--help").stdout.decode()
        return re.findall(r"^  (\w+)  ", overview.split("Commands:")[1], re.MULTILINE)

    def test_overview_lists_the_commands(self):
        self.assertLessEqual({"map", "sample", "stats", "check", "schema"}, set(self.commands()))

    def test_every_example_in_the_help_runs(self):
        (self.folder / "farwold").symlink_to(PROGRAM)
        shutil.copytree(RECIPES.parent / "examples/tiled", self.folder / "game")
        environment = offline_environment(PATH=f"{self.folder}{os.pathsep}{os.environ['PATH']}")
        for command in self.commands():
            text = self.farwold(command, "--help").stdout.decode()
            examples = re.findall(rf"^  (farwold {command}\b.*)$", text, re.MULTILINE)
            self.assertTrue(examples, command)
            for example in examples:
                result = subprocess.run(
                    example,
                    shell=True,
                    cwd=self.folder,
                    env=environment,
                    capture_output=True,
                    check=False,
                )
                self.assertEqual((result.returncode, result.stderr), (0, b""), example)

    def test_help_fits_a_terminal_and_the_reference_covers_its_options(self):
        reference = (Path(__file__).resolve().parents[2] / "docs/commands.md").read_text("utf-8")
        for command in self.commands():
            text = self.farwold("help", command).stdout.decode()
            self.assertLessEqual(max(map(len, text.splitlines())), 80, command)
            for option in re.findall(r"--[a-z-]+", text):
                self.assertIn(option, reference)

    def test_version(self):
        self.assertRegex(self.farwold("--version").stdout, rb"^farwold \d+\.\d+\.\d+\n$")

    def test_schema_is_json_that_describes_biomes(self):
        schema = json.loads(self.farwold("schema").stdout)
        self.assertIn("biomes", schema["definitions"]["recipe"]["properties"])


class ExitStatusTest(ProgramTest):
    def test_bad_usage_is_2_and_names_the_fault(self):
        self.write(RAMP, "w")
        for line, expected in [
            ("", "Usage"),
            ("mpa w", 'did you mean "map"'),
            ("stats w --sede 1", 'did you mean "--seed"'),
            ("stats w --isa avx", 'did you mean "avx2"'),
            ("stats", "needs a recipe"),
            ("stats w w", "unexpected argument"),
            ("stats w --seed", "needs a value"),
            ("stats w --seed --json", "needs a value"),
            ("stats w --json=1", "takes no value"),
            ("stats w --no-legend", "does not take"),
            ("stats w --area 0,0,8", "X,Y,W,H"),
            ("stats w --area 0,0,8,8,8", "X,Y,W,H"),
            ("stats w --area 0,0,8,", "X,Y,W,H"),
            ("stats w --area nan,0,8,8", "X,Y,W,H"),
            ("stats w --area 0,0,0,8", "above 0"),
            ("stats w --area 0,0,8,-8", "above 0"),
            ("stats w --step 0", "--step"),
            ("stats w --step 2x", "--step"),
            ("stats w --threads 0", "--threads"),
            ("stats w --threads 1.5", "--threads"),
            ("stats w --trait wet", "NAME=NUMBER"),
            ("stats w --input island", "NAME=FILE"),
            ("sample w --format tiff", "csv, f32 or npy"),
            ("sample w -o heights.PNG", "farwold map"),
            ("sample w --json", "-o FILE"),
            ("map w", "-o FILE"),
            ("map w -o - --json", "standard output"),
            ("map w -o m.png --area 0,0,8,8 --size 8 --step 1", "give one"),
            ("map w -o m.png --zoom 8 --step 1", "give one"),
            ("map w -o m.png --zoom 8 --size 8 --area 0,0,8,8", "give one"),
            ("map w -o m.png --at 0,0 --area 0,0,8,8", "give one"),
            ("map w -o m.png --at home", "X,Y or spawn"),
            ("map w -o m.png --zoom 257", "--zoom"),
            ("sample w --level -1", "--level"),
            ("features w --kind tree", "structure or resource"),
            ("inspect w", "an id"),
            ("inspect w history -o h.png", "no picture"),
            ("inspect w hut --zoom 8", "-o FILE"),
            ("inspect w hut -o - --json", "standard output"),
            ("locate w", "a name"),
            ("locate w east west", "unexpected argument"),
            ("locate w east --from 1", "X,Y or spawn"),
            ("locate w east --within 0", "--within"),
            ("locate w east --within 2e9", "--within"),
            ("survey w --radius 65537", "--radius"),
            ("search w --where 1", "--seeds"),
            ("search w --seeds 1..2", "--where"),
            ("search w --where 1 --seeds 5", "A..B"),
            ("search w --where 1 --seeds 5..4", "A..B"),
            ("search w --where 1 --seeds 1..-4", "A..B"),
            ("search w --where 1 --seeds 1..18446744073709551616", "A..B"),
            ("search w --where 1 --seeds 1..2 --limit 0", "--limit"),
            ("search w --where 1 --seeds 1..2 --seed 1", "does not take"),
            ("map w -o m.png --range 0,1", "--channel"),
            ("map w -o m.png --channel up --range 1,0", "LO below HI"),
        ]:
            with self.subTest(line):
                self.assertIn(expected, self.error(*line.split(), status=2))

    def test_bad_input_is_1_and_names_the_fault(self):
        self.write(RAMP, "w")
        for line, expected in [
            ("stats survivl", 'did you mean "survival"'),
            ("stats survival@99", 'did you mean "survival@'),
            ("stats nowhere/missing.json", "nowhere/missing.json"),
            ("stats .", "directory"),
            ("sample w --channel hieght", '"height"'),
            ("map w -o m.png --channel acros", '"across"'),
            ("sample w --trait wet=1", "wet"),
            ("sample w --area 1e12,0,8,8", "edge of the world"),
            ("sample w --area 0,-2e12,8,8", "edge of the world"),
            ("check w --area 5e12,0,8,8", "edge of the world"),
            ("stats w --area 0,0,1e11,1e11", "too many"),
            ("map w -o m.png --area 0,0,2000000,1", "--size"),
            ("map w -o m.png --area 0,0,1,1 --size 1000", "finest"),
            ("sample w --level 1", "no underground"),
            ("map w -o m.png --at 1e12,0", "edge of the world"),
            ("features w --area 1e12,0,8,8", "edge of the world"),
            ("features w --name tree", 'no structure or resource is named "tree"'),
            ("inspect w 12ab", "32 hexadecimal digits"),
            ("inspect w history", "no history"),
            ("locate w eastt", 'did you mean "east"'),
            ("locate w east --from 2e12,0", "farwold: "),
            ("sample w -o nowhere/out.csv", "nowhere/out.csv"),
        ]:
            with self.subTest(line):
                self.assertIn(expected, self.error(*line.split()))
        self.assertEqual(self.files(), ["w"])

    def test_control_characters_never_reach_the_terminal(self):
        message = self.error("stats", "a\x1b[2J\x9b\udcff.json")
        self.assertIn("a?[2J??.json", message)


class RecipeArgumentTest(ProgramTest):
    def heights(self, name, **settings):
        return self.farwold("sample", name, "--area=0,0,4000,4000", "--step=500", **settings).stdout

    def test_each_built_in_is_its_file_and_the_bare_name_is_the_newest(self):
        files = sorted(RECIPES.glob("*@*.json"), key=lambda path: int(path.stem.split("@")[1]))
        self.assertTrue(files)
        newest = {}
        for path in files:
            expected = newest[path.stem.split("@")[0]] = self.heights(path)
            self.assertEqual(self.heights(path.stem), expected)
        for name, expected in newest.items():
            self.assertEqual(self.heights(name), expected)

    def test_a_file_wins_over_a_built_in_but_a_folder_does_not(self):
        self.write(recipe({"name": "flat", "height": 7}), "survival")
        self.assertTrue(self.heights("survival").startswith(b"7,7,"))
        (self.folder / "highlands").mkdir()
        self.heights("highlands")

    def test_a_dash_reads_standard_input(self):
        text = json.dumps(recipe({"name": "flat", "height": 7})) + " " * 200_000
        self.assertTrue(self.heights("-", input=text.encode()).startswith(b"7,7,"))

    def test_two_dashes_end_the_options(self):
        self.farwold("check", "--", self.write(RAMP, "-odd.json"))


class SeedTest(ProgramTest):
    def stats(self, *arguments):
        return self.json("stats", self.write(HILLS), "--area", "0,0,64,64", *arguments)

    def test_the_default_seed_is_1(self):
        self.assertEqual(self.stats(), self.stats("--seed", 1))

    def test_all_64_bits_count(self):
        seeds = [0, 1, 2**32 + 1, 2**63 + 1, 2**64 - 1]
        results = [self.stats("--seed", seed) for seed in seeds]
        self.assertEqual([result["seed"] for result in results], list(map(str, seeds)))
        self.assertEqual(len({str(result["height"]) for result in results}), len(seeds))

    def test_other_text_is_hashed_rather_than_wrapped_or_clamped(self):
        seeds = {self.stats("--seed", text)["seed"] for text in ["Narnia", "narnia", -1, 2**64]}
        self.assertEqual(len(seeds - {"0", "1", str(2**64 - 1)}), 4)

    def test_a_text_seed_is_the_number_that_it_reports(self):
        named = self.stats("--seed", "Narnia")
        self.assertEqual(self.stats("--seed", named["seed"]), named)

    def test_random_prints_a_seed_that_gives_the_same_world_again(self):
        arguments = ["sample", self.write(HILLS), "--area", "0,0,8,8", "--seed"]
        first, second = (self.farwold(*arguments, "random") for _ in range(2))
        self.assertNotEqual(first.stderr, second.stderr)
        seed = re.fullmatch(r"seed (\d+)\n", first.stderr.decode())[1]
        self.assertEqual(self.farwold(*arguments, seed).stdout, first.stdout)
