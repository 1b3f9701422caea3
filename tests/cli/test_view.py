"""farwold view. Expected places in a picture come from the geometry of a pinhole camera."""

import math
import unittest

from formats import png_size, read_png
from support import DRAINED, ProgramTest, recipe

COLUMNS, ROWS = 64, 36
# With --fov 90, a pixel in the middle spans 1 / FOCAL radians.
FOCAL = COLUMNS / 2
SMALL = ["--size", COLUMNS, "--fov", 90, "--visibility", 2000]
# From this high and straight down, a pixel is one unit, and north is up.
FROM_ABOVE = ["--pitch", -90, "--height", FOCAL]

RED, GREEN, GREY = "#d02020", "#20d020", "#a0a0a0"


def ground(height, color=GREY, **keys):
    return recipe({"name": "ground", "height": height, "color": color}, amplitude=1, **keys)


def wood(density, sprite="conifer", **keys):
    return ground(
        1,
        tiles=[{"name": "pine", "sprite": sprite, "color": RED}],
        resources=[{"name": "pines", "tile": "pine", "density": density, **keys}],
    )


def is_red(pixel):
    return pixel[0] > 1.25 * max(pixel[1:])


def is_green(pixel):
    return pixel[1] > 1.25 * max(pixel[0], pixel[2])


def first_row(rows, column, matches):
    return next(j for j, row in enumerate(rows) if matches(row[column]))


def brightness(rows, x, y):
    """Around a place on the ground, in a picture FROM_ABOVE."""
    column, row = COLUMNS // 2 + x, ROWS // 2 - y
    return sum(sum(rows[row + j][column + i]) for i in (-1, 0) for j in (-1, 0)) / 12


class ViewTest(ProgramTest):
    def png(self, content, *arguments):
        return self.farwold("view", self.write(content), "-o", "-", *SMALL, *arguments).stdout

    def view(self, content, *arguments):
        return read_png(self.png(content, *arguments))

    def test_a_ridge_stands_as_high_as_perspective_puts_it(self):
        ridge = ground("1 + 50 * smoothstep(60, 100, y)", RED)
        for height, pitch in [(2, 0), (30, 0), (30, 15), (80, -20)]:
            rows = self.view(ridge, "--height", height, "--pitch", pitch, "--visibility", 20000)
            tangents = [(50 * t * t * (3 - 2 * t) - height) / (60 + 40 * t) for t in (0.9, 0.95, 1)]
            # From above the ridge, its plateau runs on to the horizon.
            angle = math.atan(max(*tangents, 0)) - math.radians(pitch)
            top = first_row(rows, COLUMNS // 2, is_red)
            self.assertAlmostEqual(top, ROWS / 2 - FOCAL * math.tan(angle), delta=1)

    def test_the_heading_turns_clockwise_from_north(self):
        quarter = recipe(
            {"name": "north_east", "when": "x > 500 and y > -300", "height": 1, "color": RED},
            {"name": "rest", "height": 1, "color": GREEN},
            blend={"radius": 0},
        )
        for heading, expected in [(0, "gr"), (90, "rg"), (180, "gg"), (-270, "rg")]:
            row = self.view(quarter, "--at", "500,-300", "--heading", heading, "--height", 20)[-5]
            seen = "".join("r" * is_red(p) + "g" * is_green(p) for p in (row[16], row[48]))
            self.assertEqual(seen, expected, heading)

    def test_the_eye_is_above_the_ground_or_the_water(self):
        slope = self.write(ground("x / 4", sea_level=5))
        for x, surface in [(100, 25), (-100, 5)]:
            told = self.json("view", slope, *SMALL, "--at", f"{x},7", "--height", 3, "-o", "a.png")
            self.assertEqual(told["eye"][:2], [x, 7])
            self.assertAlmostEqual(told["eye"][2], surface + 3, places=3)

    def test_it_stands_at_the_spawn(self):
        world = self.write(ground("(x - 40) / 4", spawn={"room": 1}))
        spawn = self.json("locate", world, "spawn")
        told = self.json("view", world, *SMALL, "--at", "spawn", "-o", "a.png")
        self.assertGreaterEqual(spawn["x"], 40)
        self.assertEqual(told["eye"][:2], [spawn["x"], spawn["y"]])

    def test_a_wall_casts_a_shadow_as_long_as_the_sun_is_low(self):
        wall = ground("1 + 10 * (x < -20)")
        for elevation, end in [(45, -10), (20, 7)]:
            rows = self.view(wall, *FROM_ABOVE, "--sun", f"270,{elevation}")
            self.assertLess(brightness(rows, end - 5, 0), 0.75 * brightness(rows, end + 5, 0))
        rows = self.view(wall, *FROM_ABOVE, "--sun", "90,20")
        self.assertGreater(brightness(rows, -15, 0), 0.85 * brightness(rows, 15, 0))

    def test_a_mountain_far_behind_the_eye_shades_the_view(self):
        light = [
            sum(map(sum, self.view(ground(f"1 + {rise} * (y < -900)"), "--sun", "180,20")[-1]))
            for rise in (250, 450)
        ]
        self.assertLess(light[1], 0.75 * light[0])

    def test_the_sun_is_where_it_was_put(self):
        rows = self.view(ground(1), "--heading", 100, "--sun", "120,15", "--fov", 60)
        focal = FOCAL / math.tan(math.radians(30))
        _, row, column = max((sum(p), j, i) for j, r in enumerate(rows) for i, p in enumerate(r))
        turn, rise = math.radians(20), math.radians(15)
        self.assertAlmostEqual(column, COLUMNS / 2 + focal * math.tan(turn), delta=1.5)
        self.assertAlmostEqual(row, ROWS / 2 - focal * math.tan(rise) / math.cos(turn), delta=1.5)

    def test_a_plain_fades_steadily_into_haze(self):
        rows = self.view(ground(1, RED), "--height", 150, "--pitch", -25)
        blues = [sum(p[2] for p in row[24:40]) / 16 for row in rows[6:]]
        self.assertGreater(blues[0], blues[-1] + 60)
        for far, near in zip(blues, blues[1:], strict=False):
            self.assertGreater(far, near - 2)

    def test_water_hides_its_bed_with_depth(self):
        rows = self.view(ground("-x / 2", RED), *FROM_ABOVE, "--sun", "0,50")
        land, shallows, deep = (rows[ROWS // 2][COLUMNS // 2 + x] for x in (-5, 0, 25))
        self.assertTrue(is_red(land) and is_red(shallows), (land, shallows))
        self.assertGreater(deep[2], 1.5 * deep[0])

    def test_water_mirrors_the_land(self):
        shore = ground("-9 + 200 * smoothstep(100, 140, y)", RED)
        facing, away = (
            self.view(shore, "--heading", h, "--sun", "180,40")[ROWS // 2 + 2] for h in (0, 180)
        )
        self.assertGreater(sum(p[0] - p[2] for p in facing[24:40]), 0)
        self.assertLess(sum(p[0] - p[2] for p in away[24:40]), 0)

    def test_materials_colour_the_ground(self):
        materials = [
            {"name": "turf", "color": GREEN},
            {"name": "clay", "color": RED, "weight": "1000 * (x > 0)"},
        ]
        row = self.view(ground(1, materials=materials), *FROM_ABOVE)[ROWS // 2]
        self.assertTrue(is_green(row[20]) and is_red(row[44]), row)

    def test_a_tree_stands_at_its_resource_and_casts_a_shadow(self):
        lone = wood(1, "tree", where="x == 10 and y == 5")
        rows = self.view(lone, *FROM_ABOVE, "--sun", "90,20")
        crown = [(i, j) for j, row in enumerate(rows) for i, p in enumerate(row) if is_red(p)]
        # The crown is about 6 units nearer than the ground.
        nearer = FOCAL / (FOCAL - 6)
        for axis, expected in enumerate([COLUMNS / 2 + 10.5 * nearer, ROWS / 2 - 5.5 * nearer]):
            middle = sum(place[axis] + 0.5 for place in crown) / len(crown)
            self.assertAlmostEqual(middle, expected, delta=1.5)
        self.assertLess(brightness(rows, -6, 6), 0.8 * brightness(rows, -6, -6))

    def test_buried_resources_and_flat_sprites_do_not_show(self):
        bare = self.png(ground(1))
        self.assertEqual(self.png(wood(0.01, depth=2)), bare)
        self.assertEqual(self.png(wood(0.01, "mud")), bare)
        self.assertNotEqual(self.png(wood(0.01)), bare)

    def test_a_wood_runs_on_past_the_farthest_tree(self):
        # At this size trees stand out to 450 units, and this row lies past 700.
        rows = self.view(wood(0.02), "--height", 80, "--visibility", 50000)
        self.assertTrue(is_red(rows[ROWS // 2 + 3][COLUMNS // 2]))

    def test_threads_and_instruction_sets_change_no_byte(self):
        world = {**DRAINED, **{key: wood(0.004)[key] for key in ("tiles", "resources")}}
        arguments = ["--size", 100, "--height", 30, "--visibility", 500]
        alone = self.png(world, *arguments, "--threads", 1)
        self.assertEqual(self.png(world, *arguments, "--threads", 5, "--isa", "scalar"), alone)

    def test_size_and_aspect_shape_the_picture(self):
        for aspect, size in [("4:3", (64, 48)), ("1:2", (32, 64)), ("2", (64, 32))]:
            self.assertEqual(png_size(self.png(ground(1), "--aspect", aspect)), size)
        self.assertEqual(png_size(self.png(ground(1), "--size", 1, "--aspect", "16:1")), (1, 1))

    def test_the_ends_of_every_range_draw(self):
        for world, arguments in [
            (wood(0.001), "--pitch 90 --fov 140 --sun 0,90 --height 0.1 --visibility 100"),
            (wood(0.001), "--pitch -90 --fov 5 --sun -360,1 --height 100000"),
            (wood(0.0001, scale=1e6), "--visibility 1000000"),
            (wood(0.001, scale=0), "--at 999999000000,-999999000000"),
            (ground("1e30 * sin(x)"), "--heading 45"),
        ]:
            picture = self.png(world, "--size", 8, *arguments.split())
            self.assertEqual(png_size(picture), (8, 5))

    def test_bad_values_are_named(self):
        for option, value in [
            ("--height", "0"),
            ("--heading", "north"),
            ("--pitch", "91"),
            ("--fov", "180"),
            ("--sun", "90"),
            ("--sun", "90,-5"),
            ("--aspect", "4:0"),
            ("--aspect", "wide"),
            ("--visibility", "5"),
            ("--size", "9000"),
        ]:
            message = self.error("view", "continents@1", "-o", "a.png", option, value, status=2)
            self.assertRegex(message, f"{option} .*{value}")
        self.assertIn("-o FILE.png", self.error("view", "continents@1", status=2))
        self.assertIn(".png", self.error("view", "continents@1", "-o", "a.jpg", status=2))
        self.assertEqual(self.files(), [])

    def test_rings_and_the_edge_of_the_world_are_refused(self):
        self.assertIn("is a ring", self.error("view", "ring", "-o", "a.png"))
        message = self.error("view", "highlands@1", "--at", "1e12,0", "-o", "a.png")
        self.assertIn("edge of the world", message)
        self.assertEqual(self.files(), [])

    def test_the_recipe_is_never_written_over(self):
        self.write(ground(1), "world.png")
        before = self.read("world.png")
        self.assertIn("world.png", self.error("view", "world.png", *SMALL, "-o", "world.png"))
        self.assertEqual(self.read("world.png"), before)


if __name__ == "__main__":
    unittest.main()
