"""Rivers in the commands: reaches as features, lines on maps, and wide areas."""

import math

from formats import png_size
from support import BASIN, DRAINED, HILLS, ProgramTest, area_of

VAST = ["--area", "0,0,1e8,1e8", "--step", "1e6"]


def blueness(pixel):
    """Above 0 for water, and for land that is partly covered by it."""
    return pixel[2] - 0.65 * pixel[1]


class RiverTest(ProgramTest):
    def reaches(self, bounds=BASIN, *arguments):
        command = ["features", self.write(DRAINED), "--kind", "river", *area_of(bounds)]
        return self.json(*command, *arguments)


class ReachTest(RiverTest):
    def test_reaches_join_end_to_start_and_never_rise(self):
        reaches = {reach["id"]: reach for reach in self.reaches([-300, -300, 1100, 1100])}
        ends = set()
        for reach in self.reaches():
            surfaces = [point[2] for point in reach["points"]]
            self.assertEqual(surfaces, sorted(surfaces, reverse=True))
            self.assertEqual(reach["points"][0][:2], [reach["x"], reach["y"]])
            self.assertAlmostEqual(reach["width"], sum(reach["widths"]) / len(surfaces))
            if reach["into"] in ("sea", "lake"):
                ends.add(reach["into"])
            else:
                self.assertEqual(reaches[reach["into"]]["points"][0], reach["points"][-1])
        self.assertEqual(ends, {"sea", "lake"})

    def test_a_reach_agrees_with_the_channels(self):
        reach = max(self.reaches(), key=lambda reach: reach["flow"] * (reach["height"] > 5))
        x, y, surface = reach["points"][len(reach["points"]) // 2]
        height, water, flow = (
            self.sample(DRAINED, "--channel", channel, *area_of([x, y, 1, 1]))[0][0]
            for channel in ["height", "water", "flow"]
        )
        self.assertGreater(surface, 4)
        self.assertAlmostEqual(height + water, surface, places=3)
        self.assertAlmostEqual(flow, reach["flow"], places=3)

    def test_each_is_listed_once_across_the_origin_on_any_threads(self):
        bounds = [-200, -200, 400, 400]
        whole = self.reaches(bounds, "--threads", 1)
        self.assertEqual(self.reaches(bounds, "--threads", 3), whole)
        quarters = [self.reaches([x, y, 200, 200]) for x in (-200, 0) for y in (-200, 0)]
        ids = [reach["id"] for part in quarters for reach in part]
        self.assertGreater(len(ids), len(set(ids)))
        self.assertEqual(sorted(reach["id"] for reach in whole), sorted(set(ids)))

    def test_the_table_says_what_each_runs_into(self):
        text = self.text("features", self.write(DRAINED), "--kind", "river", *area_of(BASIN))
        rows = [line.split() for line in text.splitlines()]
        expected = [(reach["id"], reach["into"]) for reach in self.reaches()]
        self.assertEqual([(row[0], row[-1]) for row in rows], expected)

    def test_locate_and_inspect_give_the_nearest(self):
        nearest = min(self.reaches(), key=lambda r: math.hypot(r["x"] - 250, r["y"] - 260))
        name = self.write(DRAINED)
        found = self.json("locate", name, "river", "--from", "250,260")
        self.assertEqual((found["kind"], found["id"]), ("river", nearest["id"]))
        self.assertEqual(self.json("inspect", name, "river", "--from", "250,260"), nearest)
        self.assertIn(f"into {nearest['into']}\n", self.text("inspect", name, nearest["id"]))
        self.farwold("inspect", name, nearest["id"], "-o", "reach.png", "--zoom", 4)
        self.assertGreater(png_size(self.read("reach.png"))[0], 4 * nearest["bounds"][2])

    def test_a_world_without_rivers_lists_none_and_says_why_none_is_found(self):
        self.assertEqual(self.json("features", self.write(HILLS), "--kind", "river"), [])
        for command in ["locate", "inspect"]:
            self.assertIn("no rivers", self.error(command, self.write(HILLS), "river"))


class MapTest(RiverTest):
    def test_a_stream_narrower_than_a_pixel_is_an_unbroken_line(self):
        step = 4
        rows = self.bare_map(DRAINED, *area_of(BASIN), "--step", step)[::-1]
        narrow = [
            (x / step, y / step)
            for reach in self.reaches()
            for (x, y, _), width in zip(reach["points"], reach["widths"], strict=True)
            if 1.5 <= width < step and 0 <= min(x, y) and max(x, y) < BASIN[2] - step
        ]
        self.assertGreater(len(narrow), 200)
        for x, y in narrow:
            around = [rows[int(y) + j][int(x) + i] for i in (0, 1) for j in (0, 1)]
            self.assertGreater(max(map(blueness, around)), 0, (x, y))

    def test_rivers_and_lakes_are_blue_over_an_overlay_and_land_is_not(self):
        bounds = area_of(BASIN)
        rows = self.bare_map(DRAINED, *bounds, "--step", 2)[::-1]
        distances = self.sample(DRAINED, "--channel", "river_distance", *bounds, "--step", 2)
        heights = self.sample(DRAINED, *bounds, "--step", 2)
        widths = self.sample(DRAINED, "--channel", "river_width", *bounds, "--step", 2)
        wet, dry = [], []
        for row in zip(rows, distances, heights, widths, strict=True):
            for pixel, distance, height, width in zip(*row, strict=True):
                if distance == 0 and width > 2:
                    wet.append(blueness(pixel))
                elif distance > 4 and height > 6:
                    dry.append(blueness(pixel))
        self.assertGreater(min(wet), 30)
        self.assertLess(max(dry), 0)


class WideAreaTest(RiverTest):
    def test_stats_and_maps_of_a_vast_area_turn_approximate_and_say_so(self):
        for command in [["stats"], ["map", "-o", "map.png"]]:
            arguments = [*command, self.write(DRAINED), *VAST, "--json"]
            result = self.farwold(*arguments)
            asked = self.farwold(*arguments, "--approximate")
            self.assertIn(b"using --approximate", result.stderr)
            self.assertIn(b'"approximate": true', result.stdout)
            self.assertEqual((asked.stdout, asked.stderr), (result.stdout, b""))

    def test_few_samples_or_no_rivers_stay_exact(self):
        few = ["--area", "0,0,3e6,3e6", "--step", "1e6"]
        self.assertFalse(self.json("stats", self.write(DRAINED), *few)["approximate"])
        self.assertFalse(self.json("stats", self.write(HILLS), *VAST)["approximate"])

    def test_landforms_make_a_grid_slow_but_a_field_named_as_their_channel_does_not(self):
        carved = self.write({**HILLS, "landforms": {}})
        result = self.farwold("stats", carved, *VAST)
        self.assertIn(b"using --approximate, since landforms", result.stderr)
        few = ["--area", "0,0,3e6,3e6", "--step", "1e6"]
        self.assertFalse(self.json("stats", carved, *few)["approximate"])
        named = self.write({**HILLS, "fields": {**HILLS.get("fields", {}), "sediment": "x"}})
        self.assertFalse(self.json("stats", named, *VAST)["approximate"])

    def test_removing_specks_makes_a_grid_slow_only_where_an_approximate_one_keeps_them(self):
        cleared = self.write({**HILLS, "smallest_patch": 25})
        wide = ["--area", "0,0,3000,3000", "--step"]
        result = self.farwold("stats", cleared, *wide, 15)
        self.assertIn(b"using --approximate, since specks", result.stderr)
        self.assertFalse(self.json("stats", cleared, *wide, 100)["approximate"])
        self.assertFalse(self.json("stats", cleared, *wide, 4)["approximate"])

    def test_exact_and_sample_keep_the_rivers(self):
        # A small valley makes a cheap grid count as slow.
        name = self.write({**DRAINED, "rivers": {**DRAINED["rivers"], "valley": 2}})
        grid = ["--area", "0,0,1536,1536", "--step", 16]
        result = self.farwold("sample", name, "--channel", "water", *grid)
        self.assertIn(b"--approximate", result.stderr)
        depths = [float(depth) for depth in result.stdout.replace(b",", b" ").split()]
        share = sum(depth > 0 for depth in depths) / len(depths)
        self.assertAlmostEqual(self.json("stats", name, *grid, "--exact")["water"], share)
        self.assertLess(self.json("stats", name, *grid)["water"], share)
        self.assertIn("give one", self.error("stats", name, "--exact", "--approximate", status=2))

    def test_check_finds_an_overlay_that_needs_rivers_and_misses_one_that_cannot_be(self):
        never = {"name": "never", "when": "river_distance < 0"}
        content = {**DRAINED, "overlays": [*DRAINED["overlays"], never]}
        (warning,) = self.json("check", self.write(content))["warnings"]
        self.assertIn('"never" never appears', warning["cause"])
