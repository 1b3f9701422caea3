"""The judge of `prompt` tells worlds that meet an expectation from worlds that do not."""

import json
import sys
import tempfile
import unittest
from pathlib import Path

from support import PROGRAM, recipe

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))

from evaluate_prompts import falsely_met, find_miss  # noqa: E402
from measure_world import MEASURES  # noqa: E402
from world_regions import World  # noqa: E402

AREA = [-4000, -4000, 8000, 8000]
FIELDS = {
    "r": {"circle": {"at": [0, 0], "radius": 0}},
    "bend": {"path": [[-4200, -900], [-1000, 600], [1500, -500], [4200, 800]]},
    "bumps": {"noise": "perlin", "scale": 1500, "octaves": 4, "range": [0, 400]},
}
CONE = "curve(r, 0, 700, 150, 800, 1200, 60, 3000, 0, 4000, -50)"
HUT = [{"part": "rooms", "wall": "wall", "floor": "floor"}]
TILES = [{"name": "wall", "solid": True}, {"name": "floor"}, {"name": "iron", "solid": True}]


def ground(height, **keys):
    return recipe({"name": "ground", "height": height}, fields=FIELDS, **keys)


WORLDS = {
    "volcano": recipe(
        {"name": "lava", "when": "r < 500", "height": CONE},
        {"name": "jungle", "when": "r < 2700", "height": CONE},
        {"name": "beach", "height": CONE},
        fields=FIELDS,
    ),
    "canyon": ground("curve(bend, 100, 10, 400, 400) + 0.1 * bumps"),
    "crater": ground("curve(r, 0, 10, 900, 200, 1400, 100)"),
    "atoll": ground("curve(r, 1000, -9, 1300, 4, 1600, -9)"),
    "fjords": ground("if(y < -2000 or (y < 2000 and sin(x / 300) > 0.9), -20, 400)"),
    "delta": ground("if(y < -2000 or abs(x) < 70 or abs(abs(x) + y) < 100, -3, 3)"),
    "hills": ground("bumps"),
    "settled": recipe(
        {"name": "snow", "when": "y > 500", "height": 9},
        {"name": "desert", "height": 9},
        tiles=TILES,
        structures=[{"name": "temple", "size": 12, "count": 5, "within": 400, "parts": HUT}],
        roads=[{"name": "road", "between": ["temple"]}],
        resources=[{"name": "cactus", "density": {"desert": 0.002}}],
        caves={"ores": [{"tile": "iron"}]},
    ),
}
# A measure, its `of`, `in` and least value, a world that reaches that, and one that does not.
CASES = [
    ("share", "island", "land", 0.9, "volcano", "fjords"),
    ("share", "centre", "volcano", 0.9, "volcano", "crater"),
    ("share", "sand", "coast", 0.9, "volcano", "atoll"),
    ("share", "north", "snow", 0.9, "settled", "volcano"),
    ("patches", "peak", "land", 1, "volcano", "hills"),
    ("patches", "lagoon", "land", 1, "atoll", "volcano"),
    ("patches", "inlet", "land", 3, "fjords", "volcano"),
    ("around", "jungle", "volcano", 1, "volcano", "hills"),
    ("between", "equator", "snow,desert", 0.9, "settled", "hills"),
    ("depth", "canyon", "land", 300, "canyon", "hills"),
    ("span", "canyon", "land", 0.2, "canyon", "hills"),
    ("share", "crater", "centre", 0.1, "crater", "canyon"),
    ("mouths", "land", "land", 3, "delta", "fjords"),
    ("structures", "temple", "land", 5, "settled", "hills"),
    ("joined", "temple", "land", 1, "settled", "hills"),
    ("kinds", "iron", "land", 1, "settled", "hills"),
    ("kinds", "cactus", "south", 1, "settled", "hills"),
    ("amount", "cactus", "south", 10, "settled", "hills"),
    ("caves", "land", "land", 0.5, "settled", "hills"),
]


class Evaluator(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.worlds = {}
        for name, content in WORLDS.items():
            path = Path(folder.name, f"{name}.json")
            path.write_text(json.dumps(content))
            cls.worlds[name] = World(PROGRAM, str(path), "1", AREA)

    def test_each_measure_passes_and_fails(self):
        for measure, of, within, least, good, bad in CASES:
            with self.subTest(measure=measure, of=of):
                expectation = {"measure": measure, "of": of, "in": within, "min": least}
                self.assertIsNone(find_miss(self.worlds[good], None, expectation))
                self.assertIsNotNone(find_miss(self.worlds[bad], None, expectation))

    def test_a_resource_is_not_found_outside_its_region(self):
        self.assertEqual(MEASURES["kinds"](self.worlds["settled"], "cactus", "far:desert"), 0)

    def test_only_a_claim_that_nothing_owns_up_to_is_false(self):
        text = "snow in the north and desert in the south"
        snow = {"words": "Snow in the north", "status": "met"}
        desert = {"words": "desert", "status": "met"}
        south = {"words": "in the south", "status": "missed"}
        self.assertEqual(falsely_met("desert in the south", text, [snow, desert]), {"desert"})
        self.assertEqual(falsely_met("desert in the south", text, [snow, desert, south]), set())

    def test_the_sets_quote_their_requests_and_name_real_measures(self):
        for name in ("tuning", "more_tuning", "set_aside"):
            for request in json.loads((ROOT / f"evaluation/{name}.json").read_text())["requests"]:
                for each in request["expect"]:
                    self.assertIn(each["words"], request["text"])
                    self.assertIn(each["measure"], [*MEASURES, "kind"])


if __name__ == "__main__":
    unittest.main()
