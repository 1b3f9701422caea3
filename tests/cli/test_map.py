"""What a map shows: orientation, light, water, channels and the legend."""

from itertools import pairwise

from formats import png_size
from support import HILLS, RAMP, ProgramTest, recipe


def brightness(pixel):
    return 0.2126 * pixel[0] + 0.7152 * pixel[1] + 0.0722 * pixel[2]


def colors_in(rows):
    return {pixel for row in rows for pixel in row}


QUARTERS = recipe(
    {"name": "north_west", "when": "x < 0 and y >= 0", "height": 1, "color": "#c04020"},
    {"name": "north_east", "when": "y >= 0", "height": 1, "color": "#20a040"},
    {"name": "south", "height": 1, "color": "#e0d060"},
)
RED, GREEN, YELLOW = (0xC0, 0x40, 0x20), (0x20, 0xA0, 0x40), (0xE0, 0xD0, 0x60)


class LayoutTest(ProgramTest):
    def size(self, *arguments):
        arguments = ["map", self.write(RAMP), "-o", "-", "--no-legend", *arguments]
        return png_size(self.farwold(*arguments).stdout)

    def test_north_is_up_and_level_ground_has_its_biomes_exact_colour(self):
        rows = self.bare_map(QUARTERS, "--area", "-10,-100,20,200")
        self.assertEqual(colors_in(row[:8] for row in rows[:98]), {RED})
        self.assertEqual(colors_in(row[12:] for row in rows[:98]), {GREEN})
        self.assertEqual(colors_in(rows[102:]), {YELLOW})

    def test_materials_colour_the_land_in_place_of_biomes(self):
        painted = QUARTERS | {
            "materials": [
                {"name": "soil", "color": "#000"},
                {"name": "snow", "color": "#fff", "weight": "if(x < 0, 0, if(x < 20, 0.6, 1))"},
            ]
        }
        row = self.bare_map(painted, "--area", "-20,0,60,1")[0]
        self.assertEqual((row[10], row[50]), ((0, 0, 0), (255, 255, 255)))
        self.assertAlmostEqual(row[30][0], 203, delta=1)  # 0.6 of the light, in sRGB.
        row = self.bare_map(painted, "--area", "-20,0,60,1", "--channel", "material")[0]
        self.assertEqual(list(row), [(0, 0, 0)] * 20 + [(255, 255, 255)] * 40)

    def test_there_is_one_pixel_per_sample(self):
        self.assertEqual(self.size("--area", "0,0,1,1"), (1, 1))
        self.assertEqual(self.size("--area", "0,0,100,31", "--step", 3), (34, 11))

    def test_size_is_the_longer_side(self):
        self.assertEqual(self.size("--area", "0,0,500,1000", "--size", 70), (35, 70))
        self.assertEqual(self.size("--size", 49), (49, 49))

    def test_the_corners_of_the_world_can_be_drawn(self):
        self.assertEqual(colors_in(self.bare_map(QUARTERS, "--area", "-1e12,-1e12,4,4")), {YELLOW})
        far = 10**12 - 3
        self.assertEqual(colors_in(self.bare_map(QUARTERS, "--area", f"{far},{far},4,4")), {GREEN})

    def test_a_part_of_a_map_equals_a_map_of_that_part(self):
        # The part straddles tile borders of the whole, and starts in step with its 4 x 4 dither.
        whole = self.bare_map(HILLS, "--area", "0,0,300,100")
        part = self.bare_map(HILLS, "--area", "220,8,70,60")
        self.assertGreater(len(colors_in(part)), 100)
        self.assertTrue(part == [row[220:290] for row in whole[32:92]])


class TerrainTest(ProgramTest):
    def test_light_is_warm_from_the_north_west_and_shade_is_cool(self):
        pyramid = recipe({"name": "rock", "height": "1e4 - abs(x) - abs(y)", "color": "#808080"})
        rows = self.bare_map(pyramid, "--area", "-10,-10,21,21")
        north_west, north_east, south_east = rows[2][2], rows[2][-3], rows[-3][-3]
        self.assertGreater(brightness(north_west), brightness(north_east) + 10)
        self.assertGreater(brightness(north_east), brightness(south_east) + 10)
        self.assertGreater(north_west[0], north_west[2])
        self.assertLess(south_east[0], south_east[2])

    def test_relief_reads_at_any_step_and_amplitude(self):
        hills = {"noise": "perlin", "scale": 500, "octaves": 6, "range": [1, 2]}
        for amplitude, step in [(1, 4), (300, 0.25), (300, 64)]:
            content = recipe(
                {"name": "rock", "height": hills, "color": "#808080"}, amplitude=amplitude
            )
            levels = colors_in(self.bare_map(content, "--step", step, "--size", 100))
            self.assertGreater(max(map(brightness, levels)) - min(map(brightness, levels)), 25)

    def test_water_darkens_with_depth_without_bands(self):
        shelf = recipe({"name": "sea", "height": "-1 - clamp(x, 0, 200)", "color": "#1d4e89"})
        rows = self.bare_map(shelf, "--area", "4,0,192,4")
        levels = [
            sum(brightness(pixel) for row in rows for pixel in row[x : x + 4])
            for x in range(0, 192, 4)
        ]
        self.assertTrue(all(near > far for near, far in pairwise(levels)), levels)

    def test_flooded_land_looks_like_water(self):
        desert = recipe({"name": "desert", "height": "clamp(x, -9, 9)", "color": "#e0b060"})
        (row,) = self.bare_map(desert, "--area", "-20,0,41,1")
        self.assertTrue(all(blue > red for red, _, blue in row[:20]))
        self.assertTrue(all(blue < red for red, _, blue in row[21:]))

    def test_the_sea_round_an_island_is_water_whatever_its_biome(self):
        def colors(*biomes):
            (row,) = self.bare_map(recipe(*biomes), "--area", "0,0,800,20", "--step=20")
            return row[0], row[-1]

        cone = "clamp(300 - abs(x) - abs(y), -9, 9)"
        for color, strongest in [("#50a040", 1), ("#e03010", 0)]:
            land, sea = colors({"name": "island", "height": cone, "color": color})
            self.assertEqual((land.index(max(land)), sea.index(max(sea))), (strongest, 2))
        for color, strongest in [("#e0c890", 2), ("#e03010", 0)]:
            bed = {"name": "bed", "when": "x > 400", "height": -9, "color": color}
            _, sea = colors(bed, {"name": "land", "height": 9})
            self.assertEqual(sea.index(max(sea)), strongest)

    def test_a_pale_sea_looks_like_ice(self):
        seas = recipe(
            {"name": "frozen", "when": "x < 0", "height": -50, "color": "#cfe6ee"},
            {"name": "open", "height": -50, "color": "#1d4e89"},
        )
        (row,) = self.bare_map(seas, "--area", "-5,0,10,1")
        self.assertGreater(brightness(row[0]), 200)
        self.assertLess(brightness(row[-1]), 100)

    def test_a_pixel_on_the_waterline_is_part_land_and_part_water(self):
        reds = []
        for offset in [-0.6, -0.25, 0, 0.25, 0.6]:
            beach = recipe(
                {"name": "sand", "height": f"x / 2 + {offset + 1} - 1", "color": "#f0c060"}
            )
            reds.append(self.bare_map(beach, "--area", "0,0,2,2", "--step=2")[0][0][0])
        self.assertTrue(all(wetter + 10 < drier for wetter, drier in pairwise(reds)), reds)


class ChannelTest(ProgramTest):
    def test_a_channel_of_biomes_has_their_colours(self):
        rows = self.bare_map(QUARTERS, "--channel", "biome", "--area", "-1,-1,2,2")
        self.assertEqual(rows, [[RED, GREEN], [YELLOW, YELLOW]])

    def test_the_ramp_brightens_over_the_measured_range(self):
        rows = self.bare_map(RAMP, "--channel", "up", "--area", "0,500,1,32")
        levels = [brightness(row[0]) for row in rows]
        self.assertTrue(all(north > south for north, south in pairwise(levels)))
        self.assertGreater(levels[0] - levels[-1], 180)

    def test_values_outside_a_given_range_take_its_ends(self):
        (row,) = self.bare_map(RAMP, "--channel", "across", "--area", "-9,0,19,1", "--range=-4,4")
        self.assertEqual((len(set(row[:6])), len(set(row[5:14])), len(set(row[13:]))), (1, 9, 1))

    def test_a_constant_channel_is_one_colour(self):
        rows = self.picture(QUARTERS, "--channel", "height", "--area", "0,0,360,4")
        self.assertEqual(len(colors_in(rows[:4])), 1)


class LegendTest(ProgramTest):
    def test_it_lies_under_the_unchanged_map_and_has_every_biomes_swatch(self):
        area = ["--area", "0,10,400,20"]
        rows = self.picture(QUARTERS, *area)
        self.assertTrue(rows[:20] == self.bare_map(QUARTERS, *area))
        self.assertLessEqual({RED, GREEN, YELLOW}, colors_in(rows[20:]))

    def test_a_narrow_map_is_centred_over_a_legible_legend(self):
        rows = self.picture(QUARTERS, "--area", "5,5,2,2")
        middle = len(rows[0]) // 2
        self.assertGreaterEqual(len(rows[0]), 300)
        self.assertEqual([x for x, c in enumerate(rows[0]) if c == GREEN], [middle - 1, middle])

    def test_it_grows_with_a_large_map_but_not_with_a_long_thin_one(self):
        def legend_rows(columns, rows):
            arguments = ["map", self.write(QUARTERS), "-o", "-", "--area", f"0,0,{columns},{rows}"]
            return png_size(self.farwold(*arguments, "--channel", "biome").stdout)[1] - rows

        self.assertEqual(legend_rows(8000, 50), legend_rows(1000, 50))
        self.assertEqual(legend_rows(2000, 800), 2 * legend_rows(1000, 50))

    def test_it_draws_accents_and_alphabets_and_a_box_for_what_the_font_lacks(self):
        def titled(name):
            arguments = ["map", self.write({**QUARTERS, "name": name}), "-o", "-", "--size", 4]
            return self.farwold(*arguments).stdout

        names = ["Foret", "Forêt", "Мир", "Лес", "Γη", "Ζω"]
        self.assertEqual(len({titled(name) for name in names}), len(names))
        self.assertEqual(titled("森"), titled("山"))
        self.assertNotEqual(titled("森"), titled(" "))
        self.assertEqual(titled("long " * 30 + "a"), titled("long " * 30 + "b"))

    def test_its_shares_are_those_of_stats(self):
        common = [self.write(HILLS), "--area", "-300,0,600,130"]
        drawn = self.json("map", *common, "-o", "map.png")
        self.assertEqual(drawn["biomes"], self.json("stats", *common)["biomes"])
