"""The frames of examples/walk along its fixed route. It needs a display, such as Xvfb's."""

import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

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
    def follow_route(self, recipe, *place):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        command = [os.environ["WALK"], ROOT / "recipes" / recipe, *map(str, place), folder]
        lines = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
        frames = []
        for line in lines.splitlines():
            number, picked, drawn = line.split()
            rows = read_rows(folder / f"{number}.bmp")
            ground = [pixel for row in rows[: len(rows) // 2] for pixel in row]
            with self.subTest(frame=number):
                self.assertAlmostEqual(float(drawn) / float(picked), 1, delta=0.03)
                self.assertEqual(ground.count(HAZE), 0)
                self.assertGreater(len(set(ground)), 50, "it is not one flat fill")
            frames.append(rows)
        self.assertEqual(len(frames), 4)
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
