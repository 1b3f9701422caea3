"""Listing features, locating the nearest, and surveying the spawn."""

import json
import math
import subprocess

from support import ENDLESS, RAMP, VILLAGE, ProgramTest, area_of, recipe


def touches(feature, area):
    return all(
        feature["bounds"][axis] < area[axis] + area[axis + 2]
        and feature["bounds"][axis] + feature["bounds"][axis + 2] > area[axis]
        for axis in range(2)
    )


def is_anchored_in(feature, area):
    x, y, width, height = area
    return x <= feature["x"] < x + width and y <= feature["y"] < y + height


def ids(features):
    return sorted(feature["id"] for feature in features)


class FeaturesTest(ProgramTest):
    def features(self, area, *arguments):
        return self.village("features", *area_of(area), *arguments)

    def test_a_pinned_structure_has_every_key(self):
        (hut,) = self.features([40, 40, 1, 1])
        self.assertRegex(hut.pop("id"), "^[0-9a-f]{32}$")
        place = {"x": 40, "y": 40, "bounds": [35, 35, 11, 11], "level": 0, "height": 5}
        model = {"depth": 0, "rotation": 0, "scale": 1, "variant": 0}
        model |= {"template_rotation": 0, "template_mirrored": False}
        self.assertEqual(hut, {"name": "hut", "kind": "structure", **place, **model})

    def test_resources_are_where_the_tile_channel_shows_them(self):
        area = [-150, -100, 300, 200]
        for level, name, shown in [(0, "tree", "oak"), (2, "nugget", "seam")]:
            listed = self.features(area, "--name", name, "--level", level)
            tiles = self.tiles(area, "--level", level)
            self.assertTrue(listed)
            self.assertEqual({(each["name"], each["level"]) for each in listed}, {(name, level)})
            self.assertEqual(
                sorted((each["x"], each["y"]) for each in listed),
                sorted(place for place, tile in tiles.items() if tile == shown),
            )

    def test_a_part_lists_once_each_feature_of_the_whole_that_touches_it(self):
        whole = self.features([-200, -200, 1400, 400])
        self.assertEqual(len(set(ids(whole))), len(whole))
        for area in [[45.5, 30, 1000, 90.25], [-70.75, -129.5, 200, 165], [46, 35, 1, 1]]:
            expected = [each for each in whole if touches(each, area)]
            self.assertEqual(ids(self.features(area)), ids(expected), area)
            expected = [each for each in whole if is_anchored_in(each, area)]
            self.assertEqual(ids(self.features(area, "--anchored")), ids(expected), area)

    def test_a_structure_on_the_corner_of_four_squares_of_work_is_listed_once(self):
        hut = {**VILLAGE["structures"][0], "at": [0, 0]}
        name = self.write({**VILLAGE, "structures": [hut, *VILLAGE["structures"][1:]]})
        for area in ["-9,-9,18,18", "-2,-2,4,4", "2,-2,1,4"]:
            self.assertEqual(len(self.json("features", name, "--name=hut", "--area", area)), 1)

    def test_structures_come_first_and_kind_picks_either(self):
        area = [0, 0, 200, 200]
        structures, resources = (
            self.features(area, "--kind", k) for k in ["structure", "resource"]
        )
        self.assertEqual({each["kind"] for each in structures}, {"structure"})
        self.assertEqual(self.features(area), structures + resources)

    def test_a_crowded_square_is_listed_whole(self):
        content = recipe(
            tiles=[{"name": "post"}],
            structures=[
                {
                    "name": "cairn",
                    "size": 3,
                    "margin": 0,
                    "spacing": 8,
                    "parts": [{"part": "scatter", "tile": "post", "count": 1}],
                }
            ],
        )
        arguments = ["features", self.write(content), "--anchored", "--area"]
        halves = self.json(*arguments, "0,0,320,640") + self.json(*arguments, "320,0,320,640")
        self.assertGreater(len(halves), 4096)
        self.assertEqual(ids(self.json(*arguments, "0,0,640,640")), ids(halves))

    def test_threads_change_no_byte(self):
        arguments = ["features", self.write(VILLAGE), "--area", "-300,-300,600,600", "--threads"]
        self.assertEqual(self.text(*arguments, 1), self.text(*arguments, 7))

    def test_text_has_a_line_for_each(self):
        lines = self.text("features", self.write(VILLAGE), "--area", "0,0,80,80").splitlines()
        listed = self.features([0, 0, 80, 80])
        expected = [[f["id"], f["kind"], f["name"], f"{f['x']},{f['y']}"] for f in listed]
        self.assertEqual([line.split() for line in lines], expected)

    def test_the_corners_of_the_world_can_be_listed(self):
        for corner in [-(10**12), 10**12 - 99]:
            self.assertTrue(self.features([corner, corner, 100, 100]))

    def test_nothing_is_an_empty_list(self):
        self.assertEqual(self.json("features", self.write(RAMP)), [])
        self.assertEqual(self.features([0, 0, 99, 99], "--kind", "structure", "--level", 1), [])

    def test_an_endless_list_starts_at_once(self):
        arguments = ["features", self.write(VILLAGE), "--name", "tree", "--area", ENDLESS, "--json"]
        output = self.start(*arguments, stdout=subprocess.PIPE).stdout
        self.assertEqual(output.readline(), b"[\n")
        self.assertEqual(json.loads(output.readline().rstrip(b",\n"))["name"], "tree")

    def test_bad_input_is_named(self):
        for arguments, expected in [
            (["--name", "tre"], 'did you mean "tree"'),
            (["--name", "tree", "--kind", "structure"], 'no structure is named "tree"'),
            (["--level", 3], "the deepest in world.json is 2"),
            (["--name", "tree", "--area", "0,0,1e12,1e12"], "too many"),
        ]:
            self.assertIn(expected, self.error("features", self.write(VILLAGE), *arguments))


class LocateTest(ProgramTest):
    def test_it_agrees_with_the_list_of_features(self):
        for name, level in [("shed", 0), ("pit", 0), ("tree", 0), ("nugget", 1), ("nugget", 2)]:
            options = ["--level", level]
            listed = self.village("features", "--area=-400,-400,800,800", "--name", name, *options)
            distance, y, x, id_ = min(
                (math.dist((f["x"], f["y"]), (-30, 12)), f["y"], f["x"], f["id"]) for f in listed
            )
            found = self.village("locate", name, "--from", "-30,12", *options)
            self.assertEqual([found[key] for key in ["x", "y", "id", "level"]], [x, y, id_, level])
            self.assertAlmostEqual(found["distance"], distance)

    def test_a_biome_has_no_id(self):
        found = self.json("locate", self.write(RAMP), "west", "--from", "10,-4")
        self.assertEqual(found, {"name": "west", "kind": "biome", "x": -1, "y": -4, "distance": 11})

    def test_it_looks_from_the_origin_or_the_spawn(self):
        name = self.write({**VILLAGE, "spawn": {"where": "x < -100"}})
        spawn = self.json("locate", name, "spawn")
        self.assertLess(spawn["x"], -100)
        self.assertAlmostEqual(self.json("locate", name, "hut")["distance"], math.hypot(40, 40))
        self.assertAlmostEqual(
            self.json("locate", name, "hut", "--from", "spawn")["distance"],
            math.dist((40, 40), (spawn["x"], spawn["y"])),
        )

    def test_too_far_is_status_1(self):
        arguments = ["locate", self.write(VILLAGE), "hut", "--from", "0,10", "--within"]
        self.assertRegex(self.text(*arguments, 50), r"^hut at 40,40, 50.0 units away, id \w{32}\n$")
        self.assertIn("not within 49 units", self.error(*arguments, 49, "--json"))

    def test_only_resources_are_underground(self):
        message = self.error("locate", self.write(VILLAGE), "hut", "--level", 1)
        self.assertIn("only resources", message)


class SurveyTest(ProgramTest):
    def test_its_counts_are_those_of_the_features_around_the_spawn(self):
        report = self.village("survey", "--radius", 200)
        spawn = self.village("locate", "spawn")
        self.assertEqual(report["spawn"], {"x": spawn["x"], "y": spawn["y"]})
        area = area_of([spawn["x"] - 200, spawn["y"] - 200, 401, 401])
        names = [
            each["name"]
            for level in range(3)
            for each in self.village("features", *area, "--level", level)
            if math.dist((each["x"], each["y"]), (spawn["x"], spawn["y"])) <= 200
        ]
        entries = report["resources"] + report["structures"]
        self.assertEqual(len(entries), 6)
        for entry in entries:
            self.assertEqual(entry["count"], names.count(entry["name"]), entry)

    def test_it_rates_resources_and_says_what_a_craft_lacks(self):
        report = self.village("survey")
        ratings = {entry["name"]: entry["rating"] for entry in report["resources"]}
        self.assertEqual((ratings["tree"], ratings["meteor"]), ("abundant", "absent"))
        crafts = [(each["name"], each["within_reach"], each["lacks"]) for each in report["crafts"]]
        expected = [("pick", True, None), ("ring", True, None), ("wand", False, "moonstone")]
        self.assertEqual(crafts, expected)
        self.assertIn({"name": "coin", "count": 14, "within_reach": True}, report["items"])

    def test_the_text_groups_them(self):
        text = self.text("survey", self.write(VILLAGE))
        for group in [
            r"abundant\n  tree +\d+\n",
            r"absent\n  meteor\n",
            r"structures\n  hut +1\n",
            r"crafts within reach\n  pick\n  ring\n",
            r"crafts out of reach\n  wand +lacks moonstone\n",
        ]:
            self.assertRegex(text, group)

    def test_a_world_of_water_has_no_spawn_to_survey(self):
        name = self.write(recipe({"name": "sea", "height": -1}))
        self.assertIn("spawn", self.error("survey", name))
