"""Roads in the program's lists and pictures."""

import json
import math

from support import RECIPES, ProgramTest

ROADS = RECIPES.parent / "tests/recipes/roads.json"


class RoadTest(ProgramTest):
    def test_a_road_has_its_points_ends_and_bridges(self):
        roads = self.json("features", ROADS, "--seed=5", "--kind=road", "--area=-300,0,600,300")
        road = next(each for each in roads if each["bridges"])
        self.assertEqual(self.json("inspect", ROADS, road["id"], "--seed=5"), road)
        for end, point in [("from", road["points"][0]), ("to", road["points"][-1])]:
            site = self.json("inspect", ROADS, road[end], "--seed=5")
            self.assertLess(math.dist(point, (site["x"], site["y"], site["height"])), 7)
        first, last = road["bridges"][0]
        self.assertTrue(0 <= first < last < len(road["points"]))
        self.assertIn("bridge at", self.text("inspect", ROADS, road["id"], "--seed=5"))

    def test_a_map_shows_a_road_without_materials(self):
        content = json.loads(ROADS.read_text().split("\n", 1)[1])
        del content["materials"], content["roads"][1]["material"]
        content["roads"][0]["color"] = "#ff00ff"
        road = self.json("locate", self.write(content), "highway")
        area = f"--area={road['x'] - 40},{road['y'] - 40},82,82"
        rows = self.bare_map(content, area, "--step=2")
        red, green, blue = rows[20][20][:3]
        self.assertGreater(min(red, blue), 3 * green)
