"""What inspect tells of structures, mines, resources and the history."""

import json
import math

from formats import png_size, read_png
from support import HUT_ROWS, VILLAGE, ProgramTest, recipe


def tiles_in(layout):
    x, y, _, height = layout["bounds"]
    return {
        (x + i, y + height - 1 - j): layout["key"][symbol]
        for j, row in enumerate(layout["rows"])
        for i, symbol in enumerate(row)
    }


class StructureTest(ProgramTest):
    def test_an_id_gives_the_feature_as_listed_and_its_tiles(self):
        for listed in self.village("features", "--kind", "structure", "--area", "0,0,128,128"):
            found = self.village("inspect", listed["id"].upper())
            self.assertEqual({key: found[key] for key in listed}, listed)
            self.assertEqual(tiles_in(found["layout"]), self.tiles(listed["bounds"]))

    def test_a_name_is_the_nearest(self):
        nearest = self.village("locate", "shed", "--from", "500,500")
        self.assertEqual(self.village("inspect", "shed", "--from", "500,500")["id"], nearest["id"])

    def test_the_text_draws_the_template_north_up_with_a_key_and_loot(self):
        text = self.text("inspect", self.write(VILLAGE), "hut")
        self.assertIn("".join(f"  ,,{row},,\n" for row in HUT_ROWS), text)
        self.assertIn("  #  brick (19)\n", text)
        self.assertIn("  38,41  chest: 7 coin\n", text)

    def test_loot_is_listed_by_container(self):
        loot = [{"item": "coin", "count": 7}]
        expected = [{"x": x, "y": 41, "tile": "chest", "loot": loot} for x in [38, 42]]
        self.assertEqual(self.village("inspect", "hut")["containers"], expected)

    def test_fragments_name_their_events_and_bearings_their_targets(self):
        hut = self.village("inspect", "hut")
        told = {(each["event"], each["text"]) for each in hut["fragments"]}
        self.assertEqual(told, {("dawn", "Hi"), ("dusk", "Bye")})
        (bearing,) = hut["bearings"]
        target = self.village("inspect", bearing["target"])
        self.assertEqual((bearing["name"], target["name"]), ("pit", "pit"))
        degrees = math.degrees(math.atan2(target["x"] - 40, target["y"] - 40))
        self.assertLessEqual(abs((bearing["degrees"] - degrees + 180) % 360 - 180), 1)
        self.assertIn(bearing["target"], self.text("inspect", self.write(VILLAGE), "hut"))

    def test_each_of_many_tiles_has_a_character_of_its_own(self):
        names = [f"t{i}" for i in range(120)]
        parts = [{"part": "scatter", "tile": name, "count": 1} for name in names]
        heap = {"name": "heap", "size": 20, "at": [50, 50], "parts": parts}
        name = self.write(recipe(tiles=[{"name": each} for each in names], structures=[heap]))
        layout = self.json("inspect", name, "heap")["layout"]
        self.assertEqual(set(tiles_in(layout).values()), {"ground", *names})
        self.assertEqual({len(row) for row in layout["rows"]}, {20})

    def test_an_id_of_nothing_is_status_1(self):
        self.assertIn("farwold: ", self.error("inspect", self.write(VILLAGE), "0" * 32))


class MineTest(ProgramTest):
    def test_a_level_is_framed_by_one_ring_of_rock_and_holds_its_ladder(self):
        for level in [1, 2]:
            pit = self.village("inspect", "pit", "--level", level)
            layout = pit["layout"]
            tiles = tiles_in(layout)
            self.assertEqual(tiles, self.tiles(layout["bounds"], "--level", level))
            xs, ys = zip(*(place for place, name in tiles.items() if name != "rock"), strict=True)
            frame = [min(xs) - 1, min(ys) - 1, max(xs) - min(xs) + 3, max(ys) - min(ys) + 3]
            self.assertEqual(layout["bounds"], frame)
            (shaft,) = (each for each in pit["shafts"] if each["level"] == level - 1)
            self.assertEqual(tiles[shaft["x"], shaft["y"]], "steps")

    def test_only_an_entrance_has_levels(self):
        self.assertIn("no shaft", self.error("inspect", self.write(VILLAGE), "hut", "--level", 1))


class OtherSubjectTest(ProgramTest):
    def test_a_resource_has_yields_tools_and_a_depth(self):
        found = self.village("inspect", "nugget", "--level", 2)
        self.assertEqual(found["yields"], [{"item": "gold", "count": 1}])
        self.assertEqual((found["tools"], found["level"]), (["pick"], 2))
        self.assertTrue(2 <= found["depth"] <= 3)
        text = self.text("inspect", self.write(VILLAGE), found["id"])
        for line in ["yields 1 gold\n", "needs pick\n", "depth 2."]:
            self.assertIn(line, text)

    def test_the_history_runs_from_its_first_year(self):
        self.assertEqual(
            self.village("inspect", "history"),
            [
                {"name": "dawn", "year": 100, "kind": "past", "text": "They came."},
                {"name": "dusk", "year": 120, "kind": "downfall", "text": "They left."},
            ],
        )
        text = self.text("inspect", self.write(VILLAGE), "history")
        self.assertRegex(text, r"100 +past +They came.\n +120 +downfall +They left.\n")


class PictureTest(ProgramTest):
    def drawn(self, content, *arguments):
        return self.farwold("inspect", self.write(content), *arguments, "-o", "-").stdout

    def test_it_is_the_map_of_the_bounds_and_three_tiles_more(self):
        rows = read_png(self.drawn(VILLAGE, "hut", "--zoom", 8, "--no-legend"))
        expected = self.bare_map(VILLAGE, "--area", "32,32,17,17", "--zoom", 8, "--no-marks")
        self.assertTrue(rows == expected)

    def test_a_long_fragment_wraps_under_the_legend(self):
        wordy = json.dumps(VILLAGE).replace('"Bye"', '"' + "and so on " * 50 + '"')
        short, long = (png_size(self.drawn(each, "hut")) for each in [VILLAGE, wordy])
        self.assertEqual(long[0], short[0])
        self.assertGreater(long[1], short[1] + 60)


class UsersTextTest(ProgramTest):
    def test_it_stays_text_in_json_and_on_a_terminal(self):
        odd = 'a"\\%s%n\x1b[2J\u009b\n森'
        text = json.dumps(VILLAGE)
        for plain in ["Bye", "They left."]:
            text = text.replace(f'"{plain}"', json.dumps(odd))
        name = self.write(text)
        self.assertEqual(self.json("inspect", name, "history")[1]["text"], odd)
        self.assertIn(
            odd, [each["text"] for each in self.json("inspect", name, "hut")["fragments"]]
        )
        for subject in ["history", "hut"]:
            self.assertIn('a"\\%s%n?[2J??森\n', self.text("inspect", name, subject))
        self.farwold("inspect", name, "hut", "-o", "hut.png")


class NamedHistoryTest(ProgramTest):
    WORLD = VILLAGE | {
        "structures": [VILLAGE["structures"][0] | {"name": "history"}, *VILLAGE["structures"][1:]]
    }

    def test_an_option_for_features_picks_the_structure(self):
        command = ["inspect", self.write(self.WORLD), "history"]
        self.assertEqual(self.json(*command, "--from=0,0")["kind"], "structure")
        self.assertEqual(self.farwold(*command, "-o", "-").stdout[1:4], b"PNG")
        events = self.farwold(*command)
        self.assertIn(b"They came.", events.stdout)
        self.assertIn(b"--from", events.stderr)

    def test_a_world_without_events_needs_none(self):
        world = {key: value for key, value in self.WORLD.items() if key != "history"}
        world["structures"] = [
            {key: value for key, value in each.items() if key != "fragments"}
            for each in world["structures"]
        ]
        self.assertEqual(self.json("inspect", self.write(world), "history")["kind"], "structure")
