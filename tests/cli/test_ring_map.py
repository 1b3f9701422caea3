"""What map and inspect draw of a ring planet."""

import math

from formats import png_size, read_png
from rings import ODD, RING, ring
from support import ProgramTest, recipe, tile

COLORS = {"hills": (0, 255, 0), "spires": (255, 0, 255)}


def clay(height, **keys):
    """A planet of radius 100 and red ground, which nothing else in a picture is."""
    return recipe(
        {"name": "land", "height": height},
        ring={
            "circumference": 628,
            "segment_length": 628,
            "strata": [{"tile": "clay"}],
            "snow": {"depth": 0},
        },
        tiles=[
            {"name": "clay", "color": "#ff0000", "solid": True},
            tile("gem", "ore", "#00ff00", solid=True),
        ],
        **keys,
    )


def is_clay(pixel):
    return pixel[0] > 2 * pixel[2]


class RingMapTest(ProgramTest):
    def globe(self, content, *arguments):
        """Returns a function from x and a radius to the pixel there."""
        options = ["-o", "g.png", "--size", 240, "--no-legend", *arguments]
        grid = self.json("map", self.write(content), *options)
        rows = read_png(self.read("g.png"))

        def pixel_at(x, radius):
            angle = math.tau * x / content["ring"]["circumference"]
            pixels = radius / grid["step"]
            return rows[int(120 - pixels * math.cos(angle))][int(120 + pixels * math.sin(angle))]

        return pixel_at

    def test_the_globe_is_to_scale_and_runs_clockwise_from_the_top(self):
        pixel_at = self.globe(clay("if(x > 120 and x < 200, 40, 10)"), "--no-marks")
        for x, height in [(0, 10), (157, 40), (314, 10), (471, 10)]:
            self.assertTrue(is_clay(pixel_at(x, 100 + height - 2)))
            self.assertFalse(is_clay(pixel_at(x, 100 + height + 2)))

    def test_the_band_shows_each_segments_type(self):
        inner = 2000 / math.tau + self.json("stats", self.write(RING))["height"]["min"]
        marked, bare = self.globe(RING), self.globe(RING, "--no-marks")
        for segment in self.json("features", "world.json", "--kind", "segment"):
            x = segment["x"] + segment["bounds"][2] / 2
            radii = range(int(inner * 0.7), int(inner * 0.9))
            self.assertIn(COLORS[segment["name"]], [marked(x, radius) for radius in radii])
            self.assertNotIn(COLORS[segment["name"]], [bare(x, radius) for radius in radii])

    def test_the_globe_gives_the_shares_that_stats_does(self):
        drawn = self.json("map", self.write(ODD), "-o", "g.png", "--size", 16)
        self.assertEqual(drawn["biomes"], self.json("stats", "world.json")["biomes"])

    def test_rings_of_any_size_are_drawn(self):
        for content in [ring(8, [1, 3]), ring(1e9, [1e5, 1e6]), ring(1e12, [1, 3])]:
            for view in [[], ["--at", "-1e12"], ["--area", "-1e12,-1e12,2e12,2e12"]]:
                rows = self.bare_map(content, "--size", 32, *view)
                self.assertEqual(len(rows[0]), 32)
                self.assertGreater(len({pixel for row in rows for pixel in row}), 10)

    def test_the_side_view_has_y_up_and_follows_the_height(self):
        content = clay({"noise": "midpoint", "displacement": 40, "gain": 0.3, "base": 50})
        (heights,) = self.sample(content, "--area", "-99.5,0,200,1")
        rows = self.bare_map(content, "--area", "-100,-30,200,160", "--no-marks")
        for column, height in zip(zip(*rows, strict=True), heights, strict=True):
            ground = [is_clay(pixel) for pixel in column]
            self.assertEqual(ground, sorted(ground))
            self.assertAlmostEqual(sum(ground) - 30, height, delta=1.5)

    def test_every_lap_and_thread_count_gives_the_same_picture(self):
        def draw(x, threads):
            options = ["--area", f"{x},-40,150,70", "--zoom", 2, "--threads", threads]
            return self.farwold("map", "world.json", "-o", "-", "--no-legend", *options).stdout

        self.write(RING)
        self.assertEqual(draw(-70, 1), draw(3930, 3))

    def test_close_up_a_step_becomes_a_ramp(self):
        content = clay("if(x >= 300 and x < 310, 6, 5)")
        rows = self.bare_map(content, "--area", "299,5,12,1", "--zoom", 16, "--no-marks")
        ground = [[is_clay(pixel) for pixel in row] for row in rows]
        covers = [sum(sum(row[i : i + 16]) for row in ground) / 256 for i in range(0, 192, 16)]
        self.assertEqual([round(2 * cover) for cover in covers], [0, 1, *[2] * 8, 1, 0])
        self.assertEqual((ground[3][16 + 3], ground[12][16 + 12]), (False, True))

    def test_a_resource_is_drawn_where_it_lies(self):
        gems = [{"name": "gem", "density": 0.01, "tile": "gem", "depth": [9, 10]}]
        gem = self.json("features", self.write(clay(20, resources=gems)), "--name", "gem")[0]
        self.farwold("inspect", "world.json", gem["id"], "-o", "gem.png", "--zoom", 4)
        self.assertEqual(png_size(self.read("gem.png"))[0], 360)
        area = ["--area", f"{gem['x'] - 1},{gem['y'] - 1},3,3", "--zoom", 16]
        rows = self.bare_map(clay(20, resources=gems), *area)
        green = [(i, j) for j in range(48) for i in range(48) if rows[j][i][1] > 200]
        self.assertTrue(green)
        self.assertEqual({(i // 16, j // 16) for i, j in green}, {(1, 1)})

    def test_inspect_frames_a_whole_segment(self):
        self.write(clay("30 + 50 * smoothstep(200, 0, abs(x - 300))"))
        self.farwold("inspect", "world.json", "land", "-o", "s.png", "--zoom", 1, "--no-legend")
        rows = read_png(self.read("s.png"))
        self.assertGreater(len(rows[0]), 628)
        self.assertFalse(any(map(is_clay, rows[0])))
        self.assertTrue(all(map(is_clay, rows[-10])))

    def test_a_channel_of_x_is_a_graph_on_the_range(self):
        content = clay(0, fields={"steps": "if(x < 314, 25, 75)"})
        rows = self.bare_map(content, "--channel", "steps", "--range", "0,100", "--size", 160)
        self.assertEqual((len(rows[0]), len(rows)), (160, 50))
        for column, share in [(40, 0.25), (120, 0.75)]:
            filled = sum(row[column] != rows[0][0] for row in rows)
            self.assertAlmostEqual(filled / 50, share, delta=0.07)

    def test_the_tile_channel_is_exact(self):
        rows = self.bare_map(clay(2), "--channel", "tile", "--area", "-1,0,2,4")
        self.assertEqual([row[0] == (255, 0, 0) for row in rows], [False, False, True, True])
