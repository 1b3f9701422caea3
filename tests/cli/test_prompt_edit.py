"""`prompt --edit`: the world changes as asked, and the rest of the text does not."""

import re

from stand_in import PromptTest
from support import RECIPES, recipe, skip_if_brief

NUMBER = r"-?\d+(\.\d+)?(e[-+]?\d+)?"

HANDMADE = """\
// Mine, with "quotes", a } and é.
{ "format": 1, /* "amplitude": 1, */ "amplitude": 50.0,
  "clusters": { "noise": "cellular", "scale": 300 },
  "biomes": [
    { "name": "forest", "weight": 1, "height": 0.5 }, // dark ]
    { "name": "desert", "weight": 1, "height": 0.1 },
    { "name": "plains", "weight": 2, "height": 0.2 } // wide
  ]
}
"""


def is_within(part, whole):
    """Whether `whole` is `part` with only insertions."""
    rest = iter(whole)
    return all(each in rest for each in part)


class EditTest(PromptTest):
    def edit(self, request, name="world.json"):
        return self.json("prompt", "--edit", name, request)

    def measure(self, name="world.json"):
        """Averages over seeds for a ring, which has few segments."""
        if b'"circumference"' not in self.read(name):
            return super().measure(name)
        runs = [self.json("stats", name, "--seed", seed, "--step", 50) for seed in range(201, 209)]
        shares = {}
        for each in (each for run in runs for each in run["biomes"]):
            shares[each["name"]] = shares.get(each["name"], 0) + each["share"] / len(runs)
        water = sum(run["water"] for run in runs) / len(runs)
        top = max(run["height"]["max"] for run in runs)
        return {"biomes": shares, "water": water, "height": {"max": top}}


class WorldTest(EditTest):
    def assert_edits(self, original, more, less, removed, added):
        before = self.measure(self.write(original))

        def edited(request, only_adds=True):
            self.write(original)
            self.assertEqual(self.edit(request)["not_done"], [], request)
            text = self.read("world.json").decode()
            self.assertTrue(is_within(re.findall("//.*", original), re.findall("//.*", text)))
            if only_adds:
                self.assertTrue(is_within(re.sub(NUMBER, "", original), text), request)
            return self.measure()

        shares = edited(f"more {more}, less {less}")["biomes"]
        self.assertGreater(shares[more], 1.2 * before["biomes"][more])
        self.assertLess(shares[less], 0.8 * before["biomes"][less])
        self.assertGreater(before["biomes"][removed], 0.005)
        self.assertEqual(before["biomes"].get(added, 0), 0)
        shares = edited(f"remove the {removed}, add {added}", only_adds=False)["biomes"]
        self.assertEqual(shares.get(removed, 0), 0)
        self.assertGreater(shares[added], 0.005)
        world = edited("much flatter, and more sea")
        self.assertLess(world["height"]["max"], 0.75 * before["height"]["max"])
        self.assertGreater(world["water"], before["water"] + 0.04)

    def built_in(self, name):
        return (RECIPES / f"{name}@1.json").read_text("utf-8")

    def test_a_generated_recipe(self):
        text = self.text("prompt", "flat. forest, plains, hills and swamp")
        self.assert_edits(text, "forest", "plains", "swamp", "volcanoes")

    @skip_if_brief
    def test_continents(self):
        self.assert_edits(self.built_in("continents"), "forest", "plains", "dunes", "jungle")

    @skip_if_brief
    def test_highlands(self):
        self.assert_edits(self.built_in("highlands"), "meadow", "scree", "alpine_heath", "swamp")

    @skip_if_brief
    def test_survival(self):
        self.assert_edits(self.built_in("survival"), "desert", "mountains", "swamp", "glacier")

    def test_ring(self):
        self.assert_edits(self.built_in("ring"), "flats", "hills", "crags", "jungle")

    def test_a_tile_world_gains_loses_and_regains_biomes(self):
        self.prompt("top-down plains and forest")
        self.edit("add desert, no forest")
        sprites = {each["name"]: each["sprite"] for each in self.written()["tiles"]}
        self.assertEqual(sprites["desert"], "sand")
        self.assertEqual(self.measure()["biomes"].get("forest", 0), 0)
        self.edit("add forest")
        self.assertGreater(self.measure()["biomes"]["forest"], 0.04)

    def test_one_biome_grows_taller(self):
        self.write(HANDMADE)
        self.edit("forest twice as tall")
        self.assertEqual(self.read("world.json").decode(), HANDMADE.replace("0.5 }", "1 }"))

    def test_heights_are_those_that_the_landforms_leave(self):
        noise = {"noise": "perlin", "scale": 3000, "range": [1, 2000]}
        self.write(
            recipe({"name": "hills", "height": noise}, landforms={"scale": 1024, "octaves": 3})
        )
        (check,) = self.edit("half as tall")["checks"]
        rows = self.sample(self.written(), "--area", "0,0,40000,40000", "--step", 400, "--seed", 9)
        heights = sorted(height for row in rows for height in row)
        self.assertAlmostEqual(check["measured"] / heights[-len(heights) // 500], 1, delta=0.07)

    def test_under_landforms_a_biome_rises_with_its_envelope_and_not_its_detail(self):
        fields = {
            "land": {"noise": "perlin", "scale": 30000, "range": [1, 900]},
            "crags": {"noise": "perlin", "scale": 30},
        }
        biomes = [
            {"name": "mountains", "when": "land > 600", "height": "land + crags"},
            {"name": "plains", "height": "land"},
        ]
        landforms = {"scale": 2048, "octaves": 2}
        self.write(recipe(*biomes, fields=fields, blend={"radius": 32}, landforms=landforms))
        self.assertEqual(self.edit("higher mountains")["not_done"], [])
        self.assertRegex(self.written()["biomes"][0]["height"], r"^1\.\d+ \* \(land \+ crags\)$")

    def test_something_rare_can_be_doubled(self):
        biomes = {"name": "swamp", "weight": 1}, {"name": "plains", "weight": 399}
        self.write(recipe(*biomes, clusters={"noise": "cellular", "scale": 300}))
        self.edit("double the swamp")
        self.assertAlmostEqual(self.written()["biomes"][0]["weight"], 2, delta=0.8)

    def test_raising_the_sea_floods_land(self):
        noise = {"noise": "perlin", "scale": 500}
        self.write(recipe({"name": "plains", "height": noise}))
        self.edit("raise the sea level")
        self.assertGreater(self.measure()["water"], 0.55)


class TextTest(EditTest):
    def test_only_the_weight_changes(self):
        self.write(HANDMADE)
        self.edit("more forest")
        before, after = HANDMADE.split('"weight": 1', 1)
        expected = rf'{re.escape(before)}"weight": {NUMBER}{re.escape(after)}'
        self.assertTrue(re.fullmatch(expected, self.read("world.json").decode()))

    def test_only_the_removed_biomes_line_goes(self):
        self.write(HANDMADE)
        self.edit("no desert")
        self.assertEqual(self.read("world.json").decode(), re.sub(".*desert.*\n", "", HANDMADE))

    def test_plain_json_stays_plain_when_its_last_biome_goes(self):
        biomes = {"name": "plains", "weight": 1}, {"name": "desert", "weight": 1}
        self.write(recipe(*biomes, clusters={"noise": "cellular", "scale": 300}))
        self.edit("no desert")
        self.assertEqual(self.written()["biomes"], [biomes[0]])

    def test_the_mark_the_line_ends_and_the_encoding_are_kept(self):
        request = "no desert, add swamp"
        self.edit(request, self.write(HANDMADE))
        expected = self.read("world.json").decode()
        for mark, end, encoding in [
            ("\ufeff", "\r\n", "utf-8"),
            ("\ufeff", "\r\n", "utf-16-le"),
            ("\ufeff", "\n", "utf-16-be"),
        ]:
            with self.subTest(encoding):
                before, after = (mark + each.replace("\n", end) for each in (HANDMADE, expected))
                (self.folder / "world.json").write_bytes(before.encode(encoding))
                self.edit(request)
                self.assertEqual(self.read("world.json"), after.encode(encoding))

    def test_an_input_with_no_picture_is_named(self):
        fields = {"paint": {"input": "mask", "area": [0, 0, 9, 9]}}
        painted = self.write(recipe({"name": "hills", "height": "1 + paint"}, fields=fields))
        said = self.farwold("prompt", "--edit", painted, "twice as tall").stderr
        self.assertIn(b'"mask" has no picture, so these measurements take it as flat', said)
        said = self.farwold("prompt", "--edit", self.write(HANDMADE), "twice as tall").stderr
        self.assertEqual(said, b"")

    def test_offsets_hold_beside_escapes_and_any_spelling_of_a_number(self):
        text = '{"format": 1, "name": "\\"}\t", "biomes": [{"n\\u0061me": "hills", "height": .5}]}'
        self.edit("hills twice as tall", self.write(text))
        self.assertEqual(self.read("world.json").decode(), text.replace(".5", "1"))

    def test_with_an_output_the_original_stays(self):
        self.farwold("prompt", "--edit", self.write(HANDMADE), "no desert", "-o", "new.json")
        self.assertEqual(self.read("world.json").decode(), HANDMADE)
        self.assertNotIn(b"desert", self.read("new.json"))

    def test_a_built_in_goes_to_standard_output(self):
        text = self.text("prompt", "--edit", "highlands@1", "twice as tall")
        original = (RECIPES / "highlands@1.json").read_text("utf-8")
        self.assertEqual((text, self.files()), (original.replace(": 440", ": 880"), []))

    def test_what_cannot_be_done_leaves_the_file(self):
        for content, request, cause in [
            (HANDMADE, "frumious", "unchanged"),
            (HANDMADE, "no islands", "unchanged"),
            (HANDMADE, "less jungle", "which the recipe lacks"),
            (HANDMADE[:-4], "more forest", "world.json:"),
            ("", "more forest", "world.json"),
        ]:
            self.assertIn(cause, self.error("prompt", "--edit", self.write(content), request))
            self.assertEqual(self.read("world.json").decode(), content)
            self.assertEqual(self.files(), ["world.json"])
