"""The frames and the controls of examples/walk. It needs an X display, such as Xvfb's."""

import math
import os
import re
import struct
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
# What the sky has below the horizon, where only a hole or a crack would show it.
HAZE = bytes([238, 220, 202])


def read_rows(path):
    """From the bottom, each pixel as blue, green and red."""
    data = path.read_bytes()
    start, _, width, height = struct.unpack_from("<IIii", data, 10)
    return [
        [data[at : at + 3] for at in range(first, first + 3 * width, 3)]
        for first in range(start, start + 3 * width * height, 3 * width)
    ]


class WalkTest(unittest.TestCase):
    def follow_route(self, recipe, *place, legs=4, slack=0.0):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        command = [os.environ["WALK"], ROOT / "recipes" / recipe, *map(str, place), folder]
        lines = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
        frames = []
        self.distances, self.heights = [], []
        for line in lines.splitlines():
            number, picked, drawn, height = line.split()
            self.distances.append(float(drawn))
            self.heights.append(float(height))
            rows = read_rows(folder / f"{number}.bmp")
            ground = [pixel for row in rows[: len(rows) // 2] for pixel in row]
            with self.subTest(frame=number):
                self.assertAlmostEqual(
                    float(drawn), float(picked), delta=0.03 * float(picked) + slack
                )
                self.assertEqual(ground.count(HAZE), 0)
                self.assertGreater(len(set(ground)), 50, "it is not one flat fill")
            frames.append(rows)
        self.assertEqual(len(frames), legs)
        return frames

    def test_a_valley_has_sky_grass_and_a_river_and_no_hole(self):
        frames = self.follow_route("continents@2.json", 13, 550075, 724260)
        blue, green, red = frames[0][-1][640]
        self.assertTrue(blue > green > red, "the sky")
        blue, green, red = frames[0][100][640]
        self.assertTrue(green > red > blue, "grass")
        blue, green, red = frames[1][300][800]
        self.assertTrue(blue > green > red, "the river")

    def test_far_from_the_origin_the_picture_is_still_where_rays_hit(self):
        # Rays pass through trees, and this world has none.
        self.follow_route("continents@1.json", 6, 1e9, -1e9)

    def test_the_player_walks_down_into_a_cave_digs_saves_and_loads(self):
        # Rays and the mesh interpolate the rock in different ways.
        frames = self.follow_route("caverns@1.json", 7, 0, 0, legs=8, slack=0.2)
        self.assertLess(self.heights[3], self.heights[0] - 15)
        self.assertFalse([p for row in frames[3] for p in row if p[0] > max(p[2], 100)], "no sky")
        self.assertGreater(self.distances[5], self.distances[4] + 3, "two strokes of 2 units")
        self.assertEqual(self.distances[6:], self.distances[4:6], "each save gives its own wall")


class Place(NamedTuple):
    x: float
    y: float
    altitude: float
    heading: float
    pitch: float


def xdotool(words: str) -> str:
    return subprocess.check_output(["xdotool", *words.split()], text=True, timeout=60)


class ControlsTest(unittest.TestCase):
    def wait_until(self, holds: Callable[[Place], bool]) -> Place:
        """The window's title says where the player is."""
        for _ in range(600):
            place = Place(
                *map(float, re.findall(r"-?[\d.]+", xdotool(f"getwindowname {self.window}")))
            )
            if holds(place):
                return place
            time.sleep(0.05)
        self.fail(f"the player stays at {place}")

    def hold(self, key: str, until: Callable[[Place], bool]) -> None:
        xdotool(f"keydown {key}")
        self.wait_until(until)
        xdotool(f"keyup {key}")

    def test_keys_move_the_mouse_looks_a_click_jumps_and_escape_quits(self) -> None:
        recipe = Path(self.enterContext(tempfile.TemporaryDirectory())) / "level.json"
        recipe.write_text('{"format": 1, "biomes": [{"name": "plain", "height": 10}]}')
        game = self.enterContext(subprocess.Popen([os.environ["WALK"], recipe, "1", "0", "0"]))
        self.addCleanup(game.kill)
        self.window = xdotool("search --sync --name Farwold:").strip()
        self.hold("w", lambda place: place.y > 0 and place.x == 0)
        self.hold("d", lambda place: place.x > 0)
        self.hold("s", lambda place: place.y < 0)
        self.hold("a", lambda place: place.x < 0)
        xdotool("mousemove_relative -- 314 -314")
        self.wait_until(lambda place: place[2:] == (1.7, 45, 45))
        xdotool("key f")
        self.hold("w", lambda place: place.altitude > 10)
        xdotool("mousemove_relative 0 314")
        self.wait_until(lambda place: place.pitch == 0)
        xdotool("mousemove_relative 0 314")
        above = self.wait_until(lambda place: place.pitch == -45)
        xdotool("click 1")
        landed = self.wait_until(lambda place: place.altitude == 1.7)
        self.assertAlmostEqual(landed.x - above.x, above.altitude / math.sqrt(2), delta=0.3)
        self.assertAlmostEqual(landed.y - above.y, above.altitude / math.sqrt(2), delta=0.3)
        xdotool("key Escape")
        self.assertEqual(game.wait(60), 0)
