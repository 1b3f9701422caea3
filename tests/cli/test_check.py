"""Errors and warnings in recipes."""

import json
import math

from formats import write_png
from support import RECIPES, ProgramTest, recipe, skip_if_brief

TWO_FAULTS = """{
  "format": 1,
  "amplitde": 3,
  "fields": { "moisture": 0.5 },
  "biomes": [
    { "name": "marsh", "wen": "moisture > 0.4" },
    { "name": "plain" }
  ]
}
"""

SHADOWED = """{
  "format": 1,
  "fields": { "heat": { "noise": "perlin", "scale": 100 } },
  "biomes": [
    { "name": "warm", "when": "heat > 0" },
    { "name": "hot", "when": "heat > 0.5" },
    { "name": "cold" }
  ]
}
"""


class PlacesTest(ProgramTest):
    def warnings(self, **keys: object) -> list[str]:
        world = {
            "format": 1,
            "fields": {"land": {"noise": "simplex", "scale": 200}},
            "biomes": [{"name": "grass", "height": "land"}],
            "spawn": {"room": 1},
            **keys,
        }
        found = self.json("check", self.write(json.dumps(world)))["warnings"]
        return [f"{each['path']}: {each['cause']}" for each in found]

    def test_the_share_of_seeds_that_lack_a_landmark_is_a_warning(self):
        altar = {"name": "altar", "size": 3, "parts": [], "count": 1, "at": [5e9, 0]}
        self.assertEqual(self.warnings(structures=[{**altar, "within": 900}]), [])
        (warning,) = self.warnings(structures=[{**altar, "within": 9}])
        self.assertRegex(warning, r"^structures\[0\]: ([1-9]|1\d) of 20 seeds .* 0 of 1 \"altar\"")

    def test_a_rule_that_its_habitat_cannot_meet_is_a_warning(self):
        for keys, expected in [
            ({"where": "water > 1"}, "only under water"),
            ({"where": "height < -2 and land < 0"}, "only under water"),
            ({"where": "water == 0", "habitat": "water"}, "never holds in water"),
            ({"where": "water > 1", "habitat": "water"}, None),
            ({"where": "water > 1 or land > 0"}, None),
        ]:
            found = self.warnings(resources=[{"name": "reef", "density": 0.1, **keys}])
            self.assertEqual([expected in each for each in found], [True] if expected else [])


class ErrorTest(ProgramTest):
    def test_every_command_prints_every_error_with_its_place(self):
        name = self.write(TWO_FAULTS)
        for command in [["check"], ["stats"], ["sample"], ["map", "-o", "map.png"]]:
            lines = self.farwold(*command, name, status=1).stderr.decode().splitlines()
            self.assertEqual(len(lines), 2, lines)
            self.assertRegex(lines[0], r'^world.json:3:3: .*"amplitude"')
            self.assertRegex(lines[1], r'^world.json:6:\d+: biomes\[0\].wen: .*"when"')

    def test_an_expressions_error_shows_once_the_keys_are_right(self):
        text = TWO_FAULTS.replace("amplitde", "amplitude").replace(
            'wen": "moisture', 'when": "moistur'
        )
        message = self.farwold("check", self.write(text), status=1).stderr.decode()
        self.assertRegex(message, r'\Aworld.json:6:\d+: biomes\[0\].when: .*"moisture"\?\n\Z')

    def test_json_gives_each_errors_parts(self):
        result = self.json("check", self.write(TWO_FAULTS), status=1)
        self.assertEqual((result["file"], result["ok"]), ("world.json", False))
        self.assertEqual([error["line"] for error in result["errors"]], [3, 6])
        self.assertEqual(result["errors"][1]["path"], "biomes[0].wen")

    def test_a_file_name_that_is_not_utf8_still_gives_json(self):
        result = self.json("check", self.write(recipe(), "caf\udce9.json"))
        self.assertEqual(result["file"], "caf\ufffd.json")

    def test_a_recipe_saved_on_windows_gives_the_same_world(self):
        text = (RECIPES / "survival@1.json").read_text("utf-8").replace("\n", "\r\n")
        area = ["--area", "0,0,8000,8000", "--step", 500]
        expected = self.farwold("sample", "survival@1", *area).stdout
        for encoding in ["utf-8-sig", "utf-16", "utf-16-be"]:
            (self.folder / "saved.json").write_bytes(text.encode(encoding))
            self.assertEqual(self.farwold("sample", "saved.json", *area).stdout, expected, encoding)

    def test_an_empty_file_is_an_error(self):
        self.assertIn(b"world.json:1:1", self.farwold("check", self.write(""), status=1).stderr)


class UnseenBiomeTest(ProgramTest):
    def unseen(self, content, *arguments):
        warnings = self.json("check", self.write(content), *arguments)["warnings"]
        return [warning["cause"] for warning in warnings if "never appears" in warning["cause"]]

    def special(self, when, **keys):
        return recipe({"name": "special", "when": when}, {"name": "rest"}, **keys)

    def test_a_shadowed_biome_is_a_warning_at_its_line(self):
        message = self.farwold("check", self.write(SHADOWED)).stderr.decode()
        self.assertRegex(message, r'^world.json:6:\d+: warning: biomes\[1\]: .*"hot" never appears')
        self.assertEqual(message.count("\n"), 1)

    def test_a_shadowed_overlay_is_a_warning_at_its_own_path(self):
        overlays = [{"name": "wide", "when": "x > 0"}, {"name": "narrow", "when": "x > 9"}]
        (warning,) = self.json("check", self.write(recipe(overlays=overlays)))["warnings"]
        self.assertEqual(warning["path"], "overlays[1]")
        self.assertIn('overlay "narrow" never appears', warning["cause"])

    def test_an_overlay_of_one_tile_is_found(self):
        speck = {"name": "speck", "when": "abs(x - 700) < 0.1 and abs(y + 300) < 0.1"}
        self.assertEqual(self.unseen(recipe(overlays=[speck])), [])

    def test_other_commands_print_no_warnings(self):
        self.assertEqual(self.farwold("stats", self.write(SHADOWED), "--step", 99).stderr, b"")

    @skip_if_brief
    def test_the_built_ins_are_clean(self):
        for path in RECIPES.glob("*@*.json"):
            result = self.farwold("check", path.stem)
            self.assertEqual((result.stdout, result.stderr), (f"{path.stem}: ok\n".encode(), b""))

    def test_a_rare_biome_is_found(self):
        for noise in ["value", "cellular"]:
            content = recipe(
                {"name": "rare", "weight": 1},
                {"name": "common", "weight": 4999},
                clusters={"noise": noise, "scale": 3000},
            )
            self.assertEqual(self.unseen(content), [])

    def test_biomes_at_the_origin_and_far_from_it_are_found(self):
        for when in ["abs(x) < 1 and abs(y) < 1", "y < -5e11", "x > 20000 and x < 21000"]:
            self.assertEqual(self.unseen(self.special(when)), [], when)

    def test_an_area_says_where_else_to_look(self):
        content = self.special("abs(x - 7e6) < 9 and abs(y - 3e6) < 9")
        self.assertEqual(len(self.unseen(content)), 1)
        self.assertEqual(self.unseen(content, "--area", "6999900,2999900,200,200"), [])

    def test_a_biome_of_few_seeds_is_found_unless_its_trait_is_pinned(self):
        content = self.special("cold > 0.998", traits={"cold": [0, 1]})
        self.assertEqual(self.unseen(content), [])
        self.assertEqual(len(self.unseen(content, "--trait", "cold=0.5")), 1)

    def test_an_input_is_searched_and_a_missing_raster_is_named(self):
        island = {"input": "island", "area": [5e6, 5e6, 64, 64], "default": 0, "range": [0, 1]}
        content = self.special("island > 0.5", fields={"island": island})
        (cause,) = self.unseen(content)
        self.assertIn('input "island" had no raster', cause)
        (self.folder / "island.png").write_bytes(write_png([[(255,)] * 8] * 8))
        self.assertEqual(self.unseen(content, "--input", "island=island.png"), [])

    def test_a_painted_hill_is_pointed_to_smooth_and_fade(self):
        side = range(-64, 64)
        hill = [[(round(40 + 20 * math.exp(-(x * x + y * y) / 3000)),) for x in side] for y in side]
        (self.folder / "hill.png").write_bytes(write_png(hill))

        def advice(height, **keys):
            painted = {"input": "paint", "area": [0, 0, 1024, 1024], "range": [0, 400]} | keys
            biomes = [{"name": "island", "height": height}]
            path = self.write({"format": 1, "fields": {"painted": painted}, "biomes": biomes})
            result = self.farwold("check", path, "--input", "paint=hill.png", "--json")
            causes = [warning["cause"] for warning in json.loads(result.stdout)["warnings"]]
            return [key for key in ("smooth", "fade") for cause in causes if f'"{key}"' in cause]

        self.assertEqual(advice("painted"), ["smooth", "fade"])
        self.assertEqual(advice("painted", smooth=True), ["fade"])
        self.assertEqual(advice("painted", fade=64), ["smooth"])
        self.assertEqual(advice("painted", smooth=True, default=68), [])
        self.assertEqual(advice(5), [])
        path = self.write(
            {
                "format": 1,
                "fields": {"painted": {"input": "paint", "area": [0, 0, 9, 9]}},
                "biomes": [{"name": "island", "height": "painted"}],
            }
        )
        self.assertRegex(
            self.farwold("check", path).stderr, rb'--input paint=.*\n.*"smooth".*"fade"'
        )
        self.assertNotIn(b"note:", self.farwold("check", path, "--input=paint=hill.png").stderr)

    def test_json_puts_nothing_on_standard_error(self):
        result = self.farwold("check", self.write(SHADOWED), "--json")
        self.assertEqual((json.loads(result.stdout)["ok"], result.stderr), (True, b""))
