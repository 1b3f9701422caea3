"""Runs the program that the environment variable FARWOLD names, each test in its own folder."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from formats import read_png

if "FARWOLD" not in os.environ:
    raise RuntimeError("set FARWOLD to the program under test, such as build/farwold")

PROGRAM = str(Path(os.environ["FARWOLD"]).resolve())
RECIPES = Path(__file__).resolve().parents[2] / "recipes"

# Only ends a test that hangs.
PATIENCE_SECONDS = 120

# For a slow test of a world's figures, on paths that others take. `.ci/sanitize` sets the variable.
skip_if_brief = unittest.skipIf("FARWOLD_BRIEF" in os.environ, "FARWOLD_BRIEF is set")

# An area that would take days, for tests that interrupt the program.
ENDLESS = "0,0,4096,100000000000"


def recipe(*biomes, **keys):
    return {"format": 1, **keys, "biomes": list(biomes) or [{"name": "ground"}]}


# Every value follows from the position alone.
RAMP = recipe(
    {"name": "west", "when": "x < 0", "height": "x + 1000 * y", "color": "#c04020"},
    {"name": "east", "height": "x + 1000 * y", "color": "#20a040"},
    fields={"across": "x", "up": "y"},
)

# Noise, blending and water together.
HILLS = recipe(
    {"name": "sea", "when": "land < 0.4", "height": "land - 0.4", "color": "#1d4e89"},
    {"name": "plain", "weight": 2, "height": "0.2 * land", "color": "#70a040"},
    {
        "name": "peak",
        "weight": 1,
        "height": {"noise": "perlin", "scale": 50, "octaves": 3, "range": [0.2, 1]},
        "color": "#a09080",
    },
    amplitude=40,
    fields={"land": {"noise": "perlin", "scale": 120, "octaves": 3, "range": [0, 1]}},
    clusters={"noise": "value", "scale": 80},
    blend={"radius": 12},
)


# Rivers and lakes above a raised sea, in an area that has all three.
DRAINED = recipe(
    {"name": "meadow", "height": "land + bumps", "color": "#70a040"},
    sea_level=3,
    fields={
        "land": {"noise": "perlin", "scale": 300, "octaves": 2, "range": [-30, 70]},
        "bumps": {"noise": "perlin", "scale": 60, "octaves": 2, "range": [-6, 6]},
    },
    rivers={"spacing": 20, "flow": [6, 300], "width": [1.5, 9], "valley": 25, "cut": 1},
    overlays=[{"name": "reeds", "when": "river_distance < 3", "color": "#908020"}],
)
BASIN = [0, 0, 512, 512]


def tile(name, sprite, color, **keys):
    return {"name": name, "sprite": sprite, "color": color, **keys}


# A flat meadow with one of everything: a pinned hut drawn as a template, sheds, pits with mines
# under them, resources above and below, crafts and a history.
HUT_ROWS = ["#######", "#c...c#", "#.....#", "#.....#", "###+###"]
VILLAGE = recipe(
    {"name": "meadow", "height": 5, "tile": "turf", "color": "#70a040"},
    tiles=[
        tile("turf", "grass", "#60a040"),
        tile("boards", "floor", "#b09060"),
        tile("brick", "wall", "#c03020", solid=True),
        tile("gate", "door", "#806020"),
        tile("chest", "crate", "#e0b020", solid=True),
        tile("oak", "tree", "#205020"),
        tile("rock", "cliff", "#504848", solid=True, properties={"light": 0}),
        tile("tunnel", "gravel", "#a0a0a0", properties={"light": 0}),
        tile("lit", "gravel", "#a0a0a0"),
        tile("hole", "shaft", "#202020"),
        tile("steps", "ladder", "#c0a060"),
        tile("seam", "ore", "#f0d000"),
    ],
    items=["wood", "gold", "coin", "moonstone"],
    crafts=[
        {"name": "pick", "needs": {"wood": 3}},
        {"name": "ring", "needs": {"gold": 1}, "tools": ["pick"]},
        {"name": "wand", "needs": {"wood": 1, "moonstone": 1}},
    ],
    resources=[
        {"name": "tree", "density": 0.02, "tile": "oak", "yields": {"wood": 2}, "variants": 3},
        {
            "name": "nugget",
            "density": 0.02,
            "tile": "seam",
            "levels": [1, 2],
            "depth": [2, 3],
            "yields": {"gold": 1},
            "tools": ["pick"],
        },
        {"name": "meteor", "density": 0.01, "where": "x > 1e6", "yields": {"moonstone": 1}},
    ],
    loot=[{"name": "purse", "entries": [{"item": "coin", "count": 7}]}],
    structures=[
        {
            "name": "hut",
            "color": "#ff00ff",
            "size": 11,
            "at": [40, 40],
            "parts": [
                {
                    "part": "template",
                    "rows": HUT_ROWS,
                    "key": {"#": "brick", ".": "boards", "+": "gate", "c": "chest"},
                    "turn": False,
                }
            ],
            "containers": {"chest": "purse"},
            "fragments": 8,
        },
        {
            "name": "shed",
            "color": "#00ffff",
            "size": [14, 20],
            "spacing": 64,
            "parts": [{"part": "rooms", "wall": "brick", "floor": "boards", "door": "gate"}],
        },
        {
            "name": "pit",
            "color": "#ff8000",
            "size": 7,
            "spacing": 256,
            "parts": [{"part": "scatter", "tile": "boards", "amount": 0.3}],
        },
    ],
    underground={
        "entrance": "pit",
        "levels": 2,
        "radius": 32,
        "rock": "rock",
        "floor": "tunnel",
        "lit_floor": "lit",
        "shaft": "hole",
        "ladder": "steps",
    },
    history={
        "year": 100,
        "events": [
            {"name": "dawn", "text": "They came.", "next": ["dusk"], "fragments": [{"text": "Hi"}]},
            {
                "name": "dusk",
                "text": "They left.",
                "kind": "downfall",
                "years": 20,
                "fragments": [{"text": "Bye"}],
            },
        ],
        "bearings": [{"text": "A pit lies {direction}.", "to": "pit"}],
    },
)
TILE_NAMES = [entry["name"] for entry in VILLAGE["tiles"]]


def area_of(bounds):
    return ["--area", ",".join(map(str, bounds))]


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, content, name="world.json"):
        text = content if isinstance(content, str) else json.dumps(content)
        (self.folder / name).write_text(text, encoding="utf-8")
        return name

    def read(self, name):
        return (self.folder / name).read_bytes()

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def start(self, *arguments, **settings):
        process = subprocess.Popen([PROGRAM, *map(str, arguments)], cwd=self.folder, **settings)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def farwold(self, *arguments, status=0, **settings):
        settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **settings}
        command = [PROGRAM, *map(str, arguments)]
        result = subprocess.run(
            command, cwd=self.folder, timeout=PATIENCE_SECONDS, check=False, **settings
        )
        self.assertEqual(result.returncode, status, result.stderr)
        # A sanitizer exits with 1 too.
        self.assertNotRegex(result.stderr or b"", rb"Sanitizer|runtime error")
        return result

    def error(self, *arguments, status=1, **settings):
        result = self.farwold(*arguments, status=status, **settings)
        self.assertFalse(result.stdout)
        return result.stderr.decode()

    def json(self, *arguments, status=0):
        return json.loads(self.farwold(*arguments, "--json", status=status).stdout)

    def sample(self, content, *arguments):
        text = self.farwold("sample", self.write(content), *arguments).stdout.decode()
        return [[float(cell) for cell in line.split(",")] for line in text.splitlines()]

    def tiles(self, bounds, *arguments, channel="tile"):
        """Returns the names of the village's tiles, by position."""
        rows = self.sample(VILLAGE, "--channel", channel, *area_of(bounds), *arguments)
        return {
            (bounds[0] + i, bounds[1] + j): TILE_NAMES[int(value)]
            for j, row in enumerate(rows)
            for i, value in enumerate(row)
        }

    def village(self, command, *arguments):
        return self.json(command, self.write(VILLAGE), *arguments)

    def text(self, *arguments):
        return self.farwold(*arguments).stdout.decode()

    def picture(self, content, *arguments):
        return read_png(self.farwold("map", self.write(content), "-o", "-", *arguments).stdout)

    def bare_map(self, content, *arguments):
        return self.picture(content, "--no-legend", *arguments)
