"""Slices, cross-sections and cave features in the program."""

import math
import struct

from formats import read_png
from support import RAMP, ProgramTest, area_of, recipe

SKY, CAVE = (0xCF, 0xE3, 0xF2), (0x0B, 0x0D, 0x12)

# Solid rock under a tilted plane, which a sea covers to the west.
SOLID = recipe(
    {"name": "ground", "height": "x / 2 + y / 4"},
    sea_level=-10,
    caves={"entrances": 0, "overhangs": {"amount": 0}, "arches": {"amount": 0}},
)
NORMAL_Z = 1 / math.hypot(0.5, 0.25, 1)
HOLLOW = recipe({"name": "ground", "height": 200}, caves={})


def rgb(rows):
    return [[tuple(pixel[:3]) for pixel in row] for row in rows]


class SampleTest(ProgramTest):
    def test_density_near_the_surface_is_the_distance_to_it_in_every_format(self):
        grid = ["--channel=density", "--z=0.5", "--area=-1,-1,3,2", "--step=0.5"]
        rows = self.sample(SOLID, *grid)
        self.assertEqual((len(rows), len(rows[0])), (4, 6))
        for j, row in enumerate(rows):
            for i, value in enumerate(row):
                height = (i / 2 - 1) / 2 + (j / 2 - 1) / 4
                self.assertAlmostEqual(value, (height - 0.5) * NORMAL_Z, places=4)
        packed = struct.pack("<24f", *(value for row in rows for value in row))
        for name in ["out.f32", "out.npy"]:
            self.assertEqual(self.json("sample", "world.json", *grid, "-o", name)["z"], 0.5)
            self.assertEqual(self.read(name)[-len(packed) :], packed)

    def test_a_slice_wider_than_a_tile_has_each_sample_in_its_place(self):
        rows = self.sample(SOLID, "--channel=depth", "--z=-3", "--area=0,0,260,66")
        self.assertEqual(rows, [[i / 2 + j / 4 + 3 for i in range(260)] for j in range(66)])

    def test_a_flat_channel_is_the_same_at_any_z(self):
        area = "--area=-2,0,4,2"
        self.assertEqual(self.sample(RAMP, "--z=9", area), self.sample(RAMP, area))

    def test_each_mistake_says_what_to_do(self):
        solid, ramp = self.write(SOLID), self.write(RAMP, "ramp.json")
        drawn = ["map", "-o", "out.png"]
        line = "--section=0,0,9,9"
        for status, words, arguments in [
            (1, "needs a height: --z Z", ["sample", solid, "--channel=density"]),
            (1, "needs --z Z or --section", [*drawn, solid, "--channel=block"]),
            (1, 'add "caves": {}', ["sample", ramp, "--channel=density", "--z=0"]),
            (1, 'add "caves": {}', [*drawn, ramp, "--z=0"]),
            (1, 'add "caves": {}', [*drawn, ramp, line]),
            (1, 'use "block"', ["sample", solid, "--channel=tile", "--z=0"]),
            (1, "leave --z out", ["sample", "ring", "--z=0"]),
            (1, "leave --section out", [*drawn, "ring", line]),
            (1, 'no "caves" section', ["locate", ramp, "cave"]),
            (1, 'no "caves" section', ["locate", "survival@1", "arch"]),
            (2, "takes no --approximate", ["sample", solid, "--z=0", "--approximate"]),
            (2, "give one", ["sample", solid, "--z=0", "--level=1"]),
            (2, "give one", [*drawn, solid, "--z=0", line]),
            (2, "give one", [*drawn, solid, "--at=0,0", line]),
            (2, "needs --section", [*drawn, solid, "--heights=0,9"]),
            (2, "two different ends", [*drawn, solid, "--section=1,2,1,2"]),
            (2, "edge of the world", [*drawn, solid, "--section=0,0,2e12,0"]),
        ]:
            with self.subTest(arguments):
                self.assertIn(words, self.error(*arguments, status=status))
        self.assertNotIn("out.png", self.files())


class SectionTest(ProgramTest):
    def test_a_slanting_section_has_sky_water_and_rock_in_their_places(self):
        # It is 300 long, and the ground rises by 1/2 in each unit, from -60.
        line = ["--section=-72,-96,108,144", "--heights=-70.25,9.75", "--step=1", "--no-marks"]
        rows = rgb(self.bare_map(SOLID, *line))
        self.assertEqual((len(rows), len(rows[0])), (80, 300))
        water = rows[-30][0]
        self.assertGreater(water[2], water[0])
        for j, row in enumerate(reversed(rows)):
            z = j - 70.25
            for i, pixel in enumerate(row):
                found = {SKY: "sky", water: "water"}.get(pixel, "rock")
                expected = "rock" if z < i / 2 - 60 else "water" if z < -10 else "sky"
                self.assertEqual(found, expected, (i, z))

    def test_a_section_of_a_channel_matches_the_slices_that_cross_it(self):
        ramp = ["--channel=depth", "--range=-70,150", "--step=1", "--no-marks"]
        slices = {z: self.bare_map(SOLID, "--area=0,0,260,260", f"--z={z}", *ramp) for z in [0, 66]}
        for line, places in [
            ("0,5,260,5", [(i, 5) for i in range(260)]),
            ("5,0,5,260", [(5, i) for i in range(260)]),
            ("259,5,-1,5", [(259 - i, 5) for i in range(260)]),
        ]:
            section = self.bare_map(SOLID, f"--section={line}", "--heights=0,70", *ramp)
            for z, rows in slices.items():
                self.assertEqual(section[-1 - z], [rows[-1 - y][x] for x, y in places])

    def test_a_legend_leaves_the_picture_as_it_is(self):
        line = ["--section=-200,0,200,0", "--heights=-60,80", "--step=1"]
        self.assertEqual(self.picture(SOLID, *line)[:140], self.bare_map(SOLID, *line))

    def test_the_default_range_holds_the_sky_and_every_cave(self):
        mouth = self.json("locate", self.write(HOLLOW), "cave")
        x, y = mouth["x"], mouth["y"]
        line = [f"--section={x - 200},{y},{x + 200},{y}", "--step=2", "--no-marks", "--no-legend"]
        low, high = self.json("map", "world.json", *line, "-o", "out.png")["heights"]
        rows = rgb(read_png(self.read("out.png")))
        self.assertEqual(set(rows[0]), {SKY})
        self.assertTrue(any(CAVE in row for row in rows))
        self.assertLess(high, 250)
        deeper = rgb(self.picture(HOLLOW, *line, f"--heights={low - 200},{low + 2}"))
        self.assertFalse(any(CAVE in row for row in deeper))

    def test_axes_are_drawn_unless_marks_are_left_out(self):
        line = ["--section=0,0,200,0", "--heights=200,300", "--step=1"]
        colors = [
            {pixel for row in rgb(self.bare_map(SOLID, *line, *more)) for pixel in row}
            for more in [["--no-marks"], []]
        ]
        self.assertEqual(colors[0], {SKY})
        self.assertGreater(len(colors[1]), 2)


class FeatureTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.mouth = self.json("locate", self.write(HOLLOW), "cave")
        self.bounds = [self.mouth["x"] - 32, self.mouth["y"] - 32, 64, 64]

    def test_an_entrance_is_listed_located_and_inspected_alike(self):
        listed = self.json("features", "world.json", "--kind=cave", *area_of(self.bounds))
        (cave,) = (each for each in listed if each["id"] == self.mouth["id"])
        self.assertIn(
            cave, self.json("features", "world.json", "--name=cave", *area_of(self.bounds))
        )
        self.assertEqual((cave["kind"], cave["name"]), ("cave", "cave"))
        self.assertAlmostEqual(cave["height"], self.mouth["height"], places=3)
        self.assertEqual(self.json("inspect", "world.json", cave["id"]), cave)
        self.assertIn("the way in", self.text("inspect", "world.json", "cave"))
        drawn = self.farwold("inspect", "world.json", "cave", "--zoom=1", "-o", "-").stdout
        self.assertTrue(any(CAVE in row for row in rgb(read_png(drawn))))
        self.assertEqual(self.json("features", "world.json", *area_of(self.bounds)), [])

    def test_a_slice_is_dark_just_where_the_block_is_air(self):
        grid = ["--z=197", *area_of(self.bounds)]
        densities = self.sample(HOLLOW, "--channel=density", *grid)
        dark = [
            [pixel == CAVE for pixel in row]
            for row in rgb(self.bare_map(HOLLOW, *grid, "--no-marks"))
        ]
        self.assertEqual(dark[::-1], [[value <= 0 for value in row] for row in densities])
        self.assertTrue(any(map(any, dark)))

    def test_a_map_marks_an_entrance(self):
        grid = [*area_of(self.bounds), "--step=2"]
        self.assertNotEqual(
            self.bare_map(HOLLOW, *grid), self.bare_map(HOLLOW, *grid, "--no-marks")
        )

    def test_an_export_says_once_that_it_has_no_caves(self):
        made = self.farwold("export", "world.json", "--to=png16", "--size=4", "-o", "out")
        self.assertEqual(made.stderr.count(b"has no caves"), 1)
