"""`prompt` without a model: simple reading, the library, and its output."""

import json

from PIL import Image
from stand_in import PromptTest
from support import RECIPES

PIECES = [
    piece
    for path in sorted((RECIPES.parent / "pieces").glob("*.json"))
    for piece in json.loads(path.read_text("utf-8"))
]
KINDS = {}
for piece in PIECES:
    KINDS[piece["name"]] = piece.get("kind") or KINDS[piece["like"]]
TOFFEE = {"name": "toffee", "kind": "biome", "description": "Sticky.", "color": "#c08040"}


class ReadingTest(PromptTest):
    def test_it_says_that_no_model_was_used_and_names_unknown_words(self):
        result = self.farwold("prompt", "a frumious forest")
        self.assertRegex(result.stderr, rb'(?s)No model was used.*\nnot understood +"frumious"\n')
        self.assertRegex(result.stderr, rb'(?s)met +"a frumious forest".*Pieces used: .*forest')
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
            ("hills", {"materials", "landforms"}),
            ("top-down hills", {"water_tile"}),
            ("a ring planet of hills", {"ring"}),
        ]:
            self.prompt(request)
            marks = {"ring", "water_tile", "materials", "landforms"}
            self.assertEqual(set(self.written()) & marks, keys)

    def test_a_request_may_fill_the_limit_but_not_pass_it(self):
        self.prompt(("plains " * 600)[:4000])
        for request in [" ", "a" * 4001]:
            self.assertIn("1 to 4000", self.error("prompt", request, status=2))


class LibraryTest(PromptTest):
    def test_there_are_forty_described_pieces(self):
        self.assertGreaterEqual(len({each["name"] for each in PIECES if each["description"]}), 40)

    def test_every_piece_of_ground_compiles_in_each_kind_of_world(self):
        kinds = {"biome", "landform", "overlay", "ring"}
        ground = [each for each in PIECES if KINDS[each["name"]] in kinds]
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
        names = " and ".join(
            name for name, kind in KINDS.items() if kind in {"climate", "geography"}
        )
        for kind in ["terrain", "tiles", "ring"]:
            self.assertEqual(self.prompt(f"{kind}, {names}")["not_understood"], [])

    def test_every_formation_is_met(self):
        for name in (name for name, kind in KINDS.items() if kind == "formation"):
            with self.subTest(name):
                found = self.prompt(f"tiles, one {name}")["parts"]
                self.assertEqual({each["status"] for each in found}, {"met"}, found)

    def test_every_structure_and_resource_is_found_from_above_and_valid_from_the_side(self):
        for kind in ["structure", "resource"]:
            names = ", ".join(f"some {name}" for name in KINDS if KINDS[name] == kind)
            report = self.prompt(f"plains, {names}")
            self.assertEqual((report["not_done"], report["not_understood"]), ([], []))
            self.assertEqual(self.prompt(f"a ring, {names}")["not_understood"], [])

    def test_every_theme_means_what_the_grammar_reads(self):
        for each in (each for each in PIECES if "means" in each):
            with self.subTest(each["name"]):
                self.assertEqual(self.prompt(f"a ring. {each['means']}")["not_understood"], [])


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
            ({**TOFFEE, "height": 201}, "per cent"),
            ({**TOFFEE, "words": "fudge"}, "lists of text"),
            ({**TOFFEE, "profile": [1, 0, 0, 1]}, '"profile"'),
            ({**TOFFEE, "plant": {**plant, "density": 1}}, '"plant"'),
            ({**TOFFEE, "plant": {**plant, "sprite": "lollipop"}}, "lollipop"),
            ({**TOFFEE, "ground": "sugar"}, "sugar"),
            ({**TOFFEE, "like": "nougat"}, "nougat"),
            ({**TOFFEE, "single": "forest"}, "needs a formation"),
            ({**TOFFEE, "place": "yonder"}, "unknown place"),
            ({**TOFFEE, "kind": "structure"}, '"recipe"'),
            ({**TOFFEE, "kind": "structure", "recipe": {"structure": {"sise": 3}}}, "sise"),
            ({**TOFFEE, "kind": "theme"}, '"means"'),
            ({**TOFFEE, "kind": "climate", "mix": {"nougat": 5}}, "nougat"),
        ]:
            with self.subTest(expected):
                self.write(content, "mine/a.json")
                self.assertIn(expected, self.error("prompt", "toffee tiles", "--pieces", "mine"))


class PreviewTest(PromptTest):
    def test_a_view_stands_beside_the_map_of_the_area(self):
        report = self.prompt("top-down island, no plants", "--preview", "world.png")
        area = ",".join(map(str, report["area"]))
        options = ["--area", area, "--size", 560, "--approximate"]
        self.farwold("map", "world.json", "-o", "map.png", *options)
        both, alone = (Image.open(self.folder / name) for name in ["world.png", "map.png"])
        self.addCleanup(both.close)
        self.addCleanup(alone.close)
        self.assertEqual(both.crop((0, 0, *alone.size)).tobytes(), alone.tobytes())
        red, _, blue = both.getpixel((both.width - 1, 0))
        self.assertTrue(both.width > alone.width and blue > red, "the sky")

    def test_the_preview_of_a_ring_is_its_map(self):
        self.prompt("a flat ring planet 2000 around", "--preview", "world.png", "--seed", 5)
        expected = self.farwold("map", "world.json", "-o", "-", "--seed", 5).stdout
        self.assertEqual(self.read("world.png"), expected)

    def test_the_preview_never_replaces_the_recipe(self):
        command = ["prompt", "plains", "-o", "world", "--preview", "./world"]
        # The first run can tell only once it has written the recipe.
        for status in [1, 2]:
            self.assertIn(b"file of its own", self.farwold(*command, status=status).stderr)
            self.assertEqual(self.written("world")["description"], "plains")
