"""`prompt` without a model: simple reading, the library, and its output."""

import json

from stand_in import PromptTest
from support import RECIPES

PIECES = [
    piece
    for path in sorted((RECIPES.parent / "pieces").glob("*.json"))
    for piece in json.loads(path.read_text("utf-8"))
]
TOFFEE = {"name": "toffee", "kind": "biome", "description": "Sticky.", "color": "#c08040"}


class ReadingTest(PromptTest):
    def test_it_says_that_no_model_was_used_and_names_unknown_words(self):
        result = self.farwold("prompt", "a frumious forest")
        self.assertRegex(result.stderr, rb"No model was used.*\nNot understood.*\n  frumious\n")
        self.assertRegex(result.stderr, rb"(?s)asked +measured.*Pieces used: .*forest")
        self.farwold("stats", "-", "--area", "0,0,8,8", input=result.stdout)

    def test_amounts_show_in_the_world(self):
        self.prompt("70% ocean, mostly forest, a few mountains")
        world = self.measure()
        self.assertAlmostEqual(world["water"], 0.7, delta=0.04)
        self.assertGreater(world["biomes"]["forest"], 0.55 * 0.3)
        self.assertTrue(0 < world["biomes"]["mountains"] < 0.15 * 0.3)

    def test_negations_show_in_the_world(self):
        self.prompt("a temperate land without forests or mountains, no sea")
        world = self.measure()
        self.assertLess(world["water"], 0.01)
        self.assertNotRegex(" ".join(world["biomes"]), "forest|mountain")

    def test_the_words_choose_the_kind_of_world(self):
        for request, keys in [
            ("hills", set()),
            ("top-down hills", {"tiles"}),
            ("a ring planet of hills", {"ring"}),
        ]:
            self.prompt(request)
            found = set(self.written())
            self.assertEqual(found & ({"ring"} if "ring" in found else {"tiles"}), keys)

    def test_a_request_may_fill_the_limit_but_not_pass_it(self):
        self.prompt(("plains " * 600)[:4000])
        for request in [" ", "a" * 4001]:
            self.assertIn("1 to 4000", self.error("prompt", request, status=2))


class LibraryTest(PromptTest):
    def test_there_are_forty_described_pieces(self):
        self.assertGreaterEqual(len({each["name"] for each in PIECES if each["description"]}), 40)

    def test_every_piece_of_ground_compiles_in_each_kind_of_world(self):
        ground = [each for each in PIECES if "color" in each]
        for kind in ["terrain", "tiles", "ring"]:
            for first in range(0, len(ground), 16):
                # A mix reaches each piece by its name, whatever other pieces share its words.
                mix = {each["name"]: 5 for each in ground[first : first + 16]}
                sampler = {"name": "sampler", "kind": "climate", "description": "", "mix": mix}
                (self.folder / "mine").mkdir(exist_ok=True)
                self.write(sampler, "mine/sampler.json")
                with self.subTest(kind=kind, first=first):
                    report = self.prompt(f"sampler {kind}", "--pieces", "mine")
                    self.assertEqual(report["brief"]["world"], kind)
                    self.assertLessEqual(set(mix), set(report["pieces"]))

    def test_every_climate_and_geography_is_understood_in_each_kind_of_world(self):
        names = " and ".join(each["name"] for each in PIECES if "color" not in each)
        for kind in ["terrain", "tiles", "ring"]:
            self.assertEqual(self.prompt(f"{kind}, {names}")["not_understood"], [])


class OwnPiecesTest(PromptTest):
    def setUp(self):
        super().setUp()
        (self.folder / "mine").mkdir()

    def test_a_users_pieces_add_to_the_library_and_replace_its_own(self):
        toffee = {**TOFFEE, "description": 'Sticky\n"format": 2 */', "words": ["fudge"]}
        self.write("\ufeff" + json.dumps([toffee, {**TOFFEE, "name": "forest"}]), "mine/a.json")
        self.prompt("fudge and forest", "--pieces", "mine")
        colors = {each["name"]: each["color"] for each in self.written()["biomes"]}
        self.assertEqual((colors["toffee"], colors["forest"]), ("#c08040", "#c08040"))

    def test_a_file_may_be_utf_16_with_comments(self):
        text = f"// Süß\r\n[{json.dumps(TOFFEE)},]"
        (self.folder / "mine/a.json").write_bytes(text.encode("utf-16"))
        self.assertIn("toffee", self.prompt("toffee", "--pieces", "mine")["pieces"])

    def test_a_fault_is_named(self):
        self.assertIn("no .json file", self.error("prompt", "a", "--pieces", "mine"))
        self.assertIn("from absent", self.error("prompt", "a", "--pieces", "absent"))
        plant = {"name": "cane", "sprite": "bush", "color": "#ffffff", "density": 0.01}
        for content, expected in [
            ('{\n"name": }', "mine/a.json:2:"),
            ([7], "mine/a.json: piece 1"),
            ({**TOFFEE, "hieght": 3}, "hieght"),
            ({**TOFFEE, "kind": "sweet"}, "unknown kind"),
            ({**TOFFEE, "name": 'a"b'}, "a name is"),
            ({**TOFFEE, "color": "brown"}, '"color"'),
            ({**TOFFEE, "height": 101}, "per cent"),
            ({**TOFFEE, "words": "fudge"}, "lists of text"),
            ({**TOFFEE, "profile": [1, 0, 0, 1]}, '"profile"'),
            ({**TOFFEE, "plant": {**plant, "density": 1}}, '"plant"'),
            ({**TOFFEE, "plant": {**plant, "sprite": "lollipop"}}, "lollipop"),
            ({**TOFFEE, "ground": "sugar"}, "sugar"),
            ({**TOFFEE, "kind": "climate", "mix": {"nougat": 5}}, "nougat"),
        ]:
            with self.subTest(expected):
                self.write(content, "mine/a.json")
                self.assertIn(expected, self.error("prompt", "toffee tiles", "--pieces", "mine"))


class PreviewTest(PromptTest):
    def test_the_preview_is_the_map_of_the_recipe(self):
        self.prompt("a ring planet", "--preview", "world.png", "--seed", 5)
        expected = self.farwold("map", "world.json", "-o", "-", "--seed", 5).stdout
        self.assertEqual(self.read("world.png"), expected)

    def test_the_preview_never_replaces_the_recipe(self):
        command = ["prompt", "plains", "-o", "world", "--preview", "./world"]
        # The first run can tell only once it has written the recipe.
        for status in [1, 2]:
            self.assertIn(b"file of its own", self.farwold(*command, status=status).stderr)
            self.assertEqual(self.written("world")["description"], "plains")
