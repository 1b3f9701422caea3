"""What a map shows of overlays, tiles, sprites, mines and marks."""

import json

from support import VILLAGE, ProgramTest, area_of, recipe, tile


def rgb(text):
    return tuple(bytes.fromhex(text[1:]))


def colors_in(rows):
    return {pixel for row in rows for pixel in row}


def mean(rows):
    pixels = [pixel for row in rows for pixel in row]
    return [sum(levels) / len(pixels) for levels in zip(*pixels, strict=True)]


def crop(rows, left, top, width, height):
    return [row[left : left + width] for row in rows[top : top + height]]


COLORS = {entry["name"]: rgb(entry["color"]) for entry in VILLAGE["tiles"]}
HUT_MARK, SHED_MARK, PIT_MARK = (rgb(entry["color"]) for entry in VILLAGE["structures"])
SPAWN_MARK = rgb("#ffe14d")
HUT = [35, 35, 11, 11]


class OverlayTest(ProgramTest):
    def test_one_a_pixel_wide_has_its_exact_colour_over_blended_ground(self):
        vein = {"name": "vein", "when": "abs(x) < 1", "color": "#2040f0"}
        content = recipe({"name": "land", "height": 1}, overlays=[vein], blend={"radius": 30})
        (row,) = self.bare_map(content, "--area", "-8,0,17,1", "--step", 4)
        self.assertEqual([pixel == rgb("#2040f0") for pixel in row], [0, 0, 1, 0, 0])


class TileTest(ProgramTest):
    def test_sample_writes_tiles_as_integers(self):
        text = self.text("sample", self.write(VILLAGE), "--channel", "tile", "--area", "37,41,3,1")
        self.assertEqual(text, "2,4,1\n")

    def test_a_channel_of_tiles_has_their_exact_colours_on_any_level(self):
        pit = self.village("locate", "pit")
        for channel, level, bounds in [
            ("tile", 0, HUT),
            ("ground_tile", 0, HUT),
            ("tile", 1, [pit["x"] - 10, pit["y"] - 10, 20, 20]),
        ]:
            rows = self.bare_map(VILLAGE, "--channel", channel, "--level", level, *area_of(bounds))
            tiles = self.tiles(bounds, "--level", level, channel=channel)
            drawn = [pixel for row in reversed(rows) for pixel in row]
            self.assertEqual(drawn, [COLORS[name] for name in tiles.values()])

    def test_the_legend_lists_only_the_tiles_in_view(self):
        legend = colors_in(self.picture(VILLAGE, "--channel", "tile", *area_of(HUT))[11:])
        listed = {name for name, color in COLORS.items() if color in legend}
        self.assertEqual(listed, {"turf", "boards", "brick", "gate", "chest"})

    def test_from_step_1_a_structure_shows_in_its_tiles_colours(self):
        rows = self.bare_map(VILLAGE, *area_of(HUT), "--no-marks")
        drawn = [pixel for row in reversed(rows) for pixel in row]
        self.assertEqual(drawn, [COLORS[name] for name in self.tiles(HUT).values()])
        doubled = self.bare_map(VILLAGE, *area_of(HUT), "--no-marks", "--zoom", 2)
        self.assertEqual([row[1::2] for row in doubled[1::2]], rows)

    def test_underground_light_dims_a_tile_but_leaves_it_readable(self):
        pit = self.village("locate", "pit")
        bounds = [pit["x"] - 20, pit["y"] - 20, 40, 40]
        rows = self.bare_map(VILLAGE, *area_of(bounds), "--level", 1)
        drawn = [pixel for row in reversed(rows) for pixel in row]
        looks = dict(zip(self.tiles(bounds, "--level", 1).values(), drawn, strict=True))
        self.assertEqual(looks["lit"], COLORS["lit"])
        self.assertGreater(sum(looks["lit"]), sum(looks["tunnel"]) + 100)
        self.assertGreater(sum(looks["tunnel"]), sum(looks["rock"]) + 100)


class SpriteTest(ProgramTest):
    def close(self, content, bounds, zoom=16, *arguments):
        return self.bare_map(content, *area_of(bounds), "--zoom", zoom, "--no-marks", *arguments)

    def test_every_sprite_of_the_schema_has_its_own_picture_and_takes_its_tint(self):
        schema = json.loads(self.text("schema"))
        sprites = schema["definitions"]["tile"]["properties"]["sprite"]["anyOf"][0]["enum"]
        self.assertGreater(len(sprites), 40)

        def drawn(sprite, color):
            land = {"name": "land", "height": 1, "tile": "it"}
            rows = self.close(recipe(land, tiles=[tile("it", sprite, color)]), [0, 0, 4, 4], 8)
            return tuple(map(tuple, rows))

        reds = {sprite: drawn(sprite, "#c03030") for sprite in sprites}
        self.assertEqual(len(set(reds.values())), len(sprites))
        for sprite, red in reds.items():
            self.assertGreater(mean(red)[0], mean(drawn(sprite, "#3030c0"))[0], sprite)

    def test_tiles_of_one_kind_vary(self):
        rows = self.close(VILLAGE, [35, 35, 11, 1])
        self.assertEqual(len({str(crop(rows, 16 * i, 0, 16, 16)) for i in range(11)}), 11)

    def test_walls_join_show_a_dark_face_and_cast_a_shadow(self):
        rows = self.close(VILLAGE, HUT)
        # The north wall covers pixels 32 to 144 across and 48 to 64 down.
        top = [pixel[0] for pixel in rows[53][40:136]]
        self.assertGreater(min(top), 160)
        self.assertLess(mean(crop(rows, 64, 59, 48, 4))[0], min(top) - 20)
        shaded, open_floor = mean(crop(rows, 72, 64, 32, 3)), mean(crop(rows, 72, 72, 32, 3))
        self.assertLess(sum(shaded), 0.85 * sum(open_floor))

    def test_water_darkens_with_depth(self):
        sea = {"name": "sea", "height": "-0.1 - clamp(x, 0, 30)"}
        content = recipe(sea, tiles=[tile("wet", "water", "#3070b0")], water_tile="wet")
        rows = self.close(content, [0, 0, 30, 2], 4)
        self.assertGreater(
            sum(mean(crop(rows, 0, 0, 8, 8))), sum(mean(crop(rows, 112, 0, 8, 8))) + 30
        )

    def test_a_part_of_a_map_equals_a_map_of_that_part(self):
        for name, seed, level, zoom in [("hut", 1, 0, 16), ("pit", 2, 1, 8)]:
            found = self.village("locate", name, "--seed", seed)
            x, y = found["x"], found["y"]
            options = ["--seed", seed, "--level", level]
            whole = self.close(VILLAGE, [x - 18, y - 6, 36, 12], zoom, *options)
            part = self.close(VILLAGE, [x - 3, y - 4, 18, 7], zoom, *options)
            self.assertTrue(part == crop(whole, 15 * zoom, 3 * zoom, 18 * zoom, 7 * zoom))

    def test_threads_change_no_byte(self):
        arguments = ["map", self.write(VILLAGE), "--at", "40,40", "--zoom", 7, "--size", 400]
        arguments += ["-o", "-", "--threads"]
        self.assertEqual(self.farwold(*arguments, 1).stdout, self.farwold(*arguments, 5).stdout)

    def test_the_corners_of_the_world_can_be_drawn(self):
        for corner in [-(10**12), 10**12 - 4]:
            red, green, _ = mean(self.close(VILLAGE, [corner, corner, 4, 4], 8))
            self.assertGreater(green, red)


class MarkTest(ProgramTest):
    def test_a_structure_and_the_spawn_are_marked_where_they_are(self):
        content = {**VILLAGE, "spawn": {"where": "x < -50"}}
        spawn = self.json("locate", self.write(content), "spawn")
        area = ["--area", "-200,-200,400,400", "--step", 2]
        rows = self.bare_map(content, *area)
        self.assertEqual(rows[80][120], HUT_MARK)
        self.assertEqual(rows[(199 - spawn["y"]) // 2][(spawn["x"] + 200) // 2], SPAWN_MARK)
        self.assertEqual(len(colors_in(self.bare_map(content, *area, "--no-marks"))), 1)

    def test_the_legend_has_the_marks_in_view(self):
        legend = colors_in(self.picture(VILLAGE, *area_of(HUT), "--size", 4)[4:])
        self.assertEqual(legend & {HUT_MARK, PIT_MARK, SPAWN_MARK}, {HUT_MARK})

    def test_a_crowd_is_thinned_and_every_type_still_shows(self):
        rows = self.bare_map(VILLAGE, "--area", "-400,-400,2400,2400", "--step", 8)
        self.assertLessEqual({SHED_MARK, PIT_MARK, SPAWN_MARK}, colors_in(rows))
        bare = sum(row.count(rgb("#70a040")) for row in rows)
        self.assertGreater(bare, 0.95 * 300 * 300)

    def test_a_huge_area_marks_only_the_spawn_and_says_so(self):
        options = ["--area", "-5e6,-5e6,1e7,1e7", "--size", 40]
        result = self.farwold("map", self.write(VILLAGE), *options, "-o", "map.png")
        self.assertIn(b"structures are not marked", result.stderr)
        self.assertEqual(self.bare_map(VILLAGE, *options)[20][20], SPAWN_MARK)

    def test_the_last_pixel_may_reach_past_the_edge_of_the_world(self):
        rows = self.bare_map(VILLAGE, "--area", f"{10**12 - 100},0,150,50", "--step", 100)
        self.assertEqual(len(rows[0]), 2)

    def test_bare_terrain_has_no_marks(self):
        land = recipe({"name": "land", "height": 1})
        self.assertEqual(len(colors_in(self.bare_map(land, "--area", "-20,-20,40,40"))), 1)

    def test_at_centres_the_view(self):
        content = {**VILLAGE, "spawn": {"where": "x < -50"}}
        spawn = self.json("locate", self.write(content), "spawn")
        arguments = ["map", "world.json", "-o", "map.png", "--zoom", 4, "--size", 84, "--at"]
        self.assertEqual(self.json(*arguments, "-100,7")["area"], [-110, -3, 21, 21])
        expected = [spawn["x"] - 10, spawn["y"] - 10, 21, 21]
        self.assertEqual(self.json(*arguments, "spawn")["area"], expected)
