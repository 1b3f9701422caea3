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

    def picture(self, content, *arguments):
        return read_png(self.farwold("map", self.write(content), "-o", "-", *arguments).stdout)

    def bare_map(self, content, *arguments):
        return self.picture(content, "--no-legend", *arguments)
