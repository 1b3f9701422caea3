"""Recipes and options as people type them either work, or get a message that names the cause."""

import json
import os
import subprocess
import sys

from support import HILLS, RAMP, ProgramTest, recipe

POINT = "decimals take a point"
SHARE = "0.3 for 30%"
STRAIGHT = "straight double quotes"
NO_BREAK = "no-break space"
MINUS = "\N{MINUS SIGN}"
EN_DASH = "\N{EN DASH}"
PLAIN_MINUS = "plain minus (-)"
UNQUOTED = "without quotes"
RETYPE = "typographic or invisible character"

# Members of a recipe, and what the message about each says.
MEMBERS = {
    '"Amplitude": 2': 'did you mean "amplitude"',
    '"seaLevel": 2': 'did you mean "sea_level"',
    '"clusters": {"noise": "PERLIN"}': 'did you mean "perlin"',
    '"ring": {}, "fields": {"a": {"noise": "Midpoint"}}': 'did you mean "midpoint"',
    "“amplitude”: 2": STRAIGHT,
    "'amplitude': 2": STRAIGHT,
    '"name": «a»': STRAIGHT,
    '"name": "a”': "ends with a curly quote",
    '"name": "a”\n': "ends with a curly quote",
    '"amplitude": 0,5': POINT,
    '"traits": {"a": [0,5, 0,7]}': POINT,
    '"amplitude": "-2.5"': UNQUOTED,
    '"amplitude": 30%': SHARE,
    '"amplitude": 30 %': SHARE,
    '"amplitude": 2.5f': "no unit or suffix",
    f'"amplitude": {MINUS}2': PLAIN_MINUS,
    '"amplitude":\N{NO-BREAK SPACE}2': NO_BREAK,
    '"amplitude":\N{ZERO WIDTH SPACE}2': RETYPE,
    '"amplitude"\N{FULLWIDTH COLON}2': RETYPE,
    '"tiles": [{"name": "a", "solid": True}]': "lower case",
    '"tiles": [{"name": "a", "solid": "true"}]': UNQUOTED,
    f'"fields": {{"a{MINUS}b": 1}}': "use letters, digits and _",
    '"fields": {"a": {"input": "b=c", "area": [0, 0, 1, 1]}}': 'cannot hold "="',
}

EXPRESSIONS = {
    "a AND a": "lower case",
    "a Or a": "lower case",
    "NOT a": "lower case",
    "Not (a)": 'did you mean "not"',
    "a && a": 'write "and"',
    "a || a": 'write "or"',
    "a = 1": 'write "=="',
    "a === 1": 'write "=="',
    "a <> 1": 'write "!="',
    "a ^ 2": "write pow(",
    "a % 2": "floor(a / b)",
    "5 % a": "floor(a / b)",
    "a < 30%": SHARE,
    "a < 0,5": POINT,
    "(a + 0,5)": POINT,
    "if(a < 0,5, 1, 2)": POINT,
    "max(a, 0,5)": POINT,
    "max(a; 1)": "commas go between arguments",
    f"{MINUS}1": PLAIN_MINUS,
    f"a{EN_DASH}1": PLAIN_MINUS,
    "a \N{MULTIPLICATION SIGN} 2": RETYPE,
    "a ≤ 1": RETYPE,
    "a\N{NO-BREAK SPACE}+ 1": NO_BREAK,
    "“a”": "holds no quotes",
    "MAX(a, 1)": 'did you mean "max"',
    "A": 'did you mean "a"',
    "Water": 'did you mean "water"',
    "biome('ground')": UNQUOTED,
}

OPTIONS = {
    "--SEED 2": 'did you mean "--seed"',
    "\N{EM DASH}seed 2": "plain hyphens",
    f"{EN_DASH}o x": "plain hyphens",
    "--step 0,5": POINT,
    "--area 0,5,0,8,8": POINT,
    "--trait heat=0,5": POINT,
    "--trait heat=30%": SHARE,
    "--step “2”": "remove the quotes",
    "--area 0 0 8 8": "put commas between",
}


class RecipesTest(ProgramTest):
    def test_slips_in_json_are_named(self):
        for member, cause in MEMBERS.items():
            with self.subTest(member):
                text = '{"format": 1, ' + member + ', "biomes": [{"name": "ground"}]}'
                self.assertIn(cause, self.error("stats", self.write(text)))

    def test_slips_in_expressions_are_named(self):
        for typed, cause in EXPRESSIONS.items():
            with self.subTest(typed):
                content = recipe(fields={"a": 1}, overlays=[{"name": "moss", "when": typed}])
                self.assertIn(cause, self.error("stats", self.write(content)))

    def test_commas_that_cannot_be_decimal_still_part_arguments(self):
        for typed, value in {"max(2,5)": 5, "max(0.5,7, 1)": 7, "clamp(9, 0,5)": 5}.items():
            content = recipe({"name": "ground", "height": typed})
            self.assertEqual(self.sample(content, "--area=0,0,1,1"), [[value]])

    def test_names_of_any_script_work_in_any_encoding_and_path(self):
        fields = {"höhe": 2, "высота": "höhe*3", "高さ": "высота+1"}
        overlay = {"name": "mousse", "when": "biome(Forêt (dense))", "height": "height + 高さ"}
        content = recipe({"name": "Forêt (dense)", "height": 1}, fields=fields, overlays=[overlay])
        text = json.dumps(content, ensure_ascii=False, indent=1).replace("\n", "\r\n")
        (self.folder / "мир 1").mkdir()
        for encoding in ["utf-8", "utf-8-sig", "utf-16"]:
            (self.folder / "мир 1/世界.JSON").write_bytes(text.encode(encoding))
            self.farwold("sample", "мир 1/世界.JSON", "--area=0,0,1,1", "-o", "мир 1/höhe.CSV")
            self.assertEqual(self.read("мир 1/höhe.CSV"), b"8\n")

    def test_a_newer_format_is_the_only_complaint(self):
        version = self.text("--version").split()[1]
        for text in [
            '{"novelty": 1, "format": 2}',
            '{"amplitude": "new", "blend": {"format": 1}, "format" /* new */ : 2}',
        ]:
            (line,) = self.error("stats", self.write(text)).splitlines()
            self.assertIn(f"needs a Farwold that reads format 2; version {version} reads", line)

    def test_only_the_recipes_own_format_counts(self):
        text = json.dumps(recipe({"name": "a", "properties": {"format": 2}}))
        self.farwold("check", self.write('/* {"format": 2 */' + text))


class OptionsTest(ProgramTest):
    def test_slips_in_options_are_named(self):
        for typed, cause in OPTIONS.items():
            with self.subTest(typed):
                self.assertIn(cause, self.error("sample", "highlands", *typed.split(), status=2))

    def test_capitals_in_commands_and_names_get_the_right_spelling(self):
        self.assertIn('did you mean "stats"', self.error("STATS", "highlands", status=2))
        self.assertIn('did you mean "highlands"', self.error("stats", "Highlands"))
        self.assertIn('mean "up"', self.error("sample", self.write(RAMP), "--channel", "Up"))

    def test_typeset_numbers_and_capital_choices_work(self):
        area = f"{MINUS}2,\N{NO-BREAK SPACE}{EN_DASH}1, 2,1\r"
        rows = self.sample(RAMP, "--area", area, "--format", "CSV", "--isa", "Scalar")
        self.assertEqual(rows, [[-1002, -1001]])
        self.farwold("export", "world.json", "--to", "glTF", "--area=0,0,4,4", "-o", "out")
        self.farwold("locate", "highlands@1", "meadow", "--from", "Spawn", "--seed", "2")

    def test_a_seed_that_is_nearly_a_number_is_not_hashed_in_silence(self):
        command = ["stats", self.write(RAMP), "--area=0,0,1,1", "--json", "--seed"]
        for typed, is_noted in {"1,000": 1, "“7”": 1, "Random": 1, "Narnia 2": 0, "7": 0}.items():
            self.assertEqual(self.farwold(*command, typed).stderr.count(b"hashed"), is_noted, typed)
        self.assertEqual(json.loads(self.farwold(*command, " 7\r").stdout)["seed"], "7")

    def test_a_png_is_not_saved_under_another_formats_name(self):
        self.assertIn("as PNG", self.error("map", "highlands", "-o", "a.JPG", status=2))
        self.assertEqual(self.files(), [])

    def test_a_locale_with_decimal_commas_changes_no_byte(self):
        german = {**os.environ, "LC_ALL": "de_DE"}
        if sys.platform == "linux":
            german["LOCPATH"] = str(self.folder)
            # glibc's newlocale leaks a copy of LOCPATH when a library under libcurl loads.
            german["LSAN_OPTIONS"] = "detect_leaks=0"
            make = ["localedef", "-i", "de_DE", "-f", "ISO-8859-1", self.folder / "de_DE"]
            subprocess.run(make, check=True)
        self.assertEqual(subprocess.check_output(["locale", "decimal_point"], env=german), b",\n")
        grid = [self.write(HILLS), "--area=0.5,0.5,8,8", "--step=0.5"]
        for command in [["sample"], ["stats"], ["stats", "--json"], ["map", "-o", "-"]]:
            plain = self.farwold(*command, *grid).stdout
            self.assertEqual(self.farwold(*command, *grid, env=german).stdout, plain)
