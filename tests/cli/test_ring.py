"""What the commands that print do on a ring planet."""

import math
from collections import Counter
from itertools import pairwise

from rings import ODD, RING, TYPES, ring
from support import ProgramTest, recipe


class RingTest(ProgramTest):
    def ask(self, command, *arguments, content=RING):
        return self.json(command, self.write(content), *arguments)

    def segments(self, *arguments, content=RING):
        return self.ask("features", "--kind", "segment", *arguments, content=content)

    def test_ruins_caves_and_depths_can_be_listed_drawn_and_sampled(self):
        found = self.json("features", "ring@2")
        towers = [each for each in found if each["name"] == "tower"]
        self.assertEqual(towers, self.json("features", "ring@2", "--name", "tower"))
        self.assertEqual(len({each["id"] for each in found}), len(found))
        nearest = self.json("inspect", "ring@2", "tower")
        self.assertIn(nearest["id"], [each["id"] for each in towers])
        self.farwold("inspect", "ring@2", "tower", "-o", "tower.png")
        height = float(self.farwold("sample", "ring@2", "--area=5,0,1,1").stdout)
        above = self.farwold("sample", "ring@2", "--area=5,900,1,1", "--channel=depth").stdout
        self.assertAlmostEqual(float(above), height - 900, places=3)

    def test_segments_cover_the_ring_once(self):
        many = ring(9000.5, [1.25, 3])
        vast = ring(1e12, [5e8, 1e9])
        for content in [RING, ODD, many, vast]:
            found = self.segments("--threads", 1, content=content)
            self.assertEqual(found, self.segments("--threads", 5, content=content))
            end = 0
            for segment in found:
                self.assertEqual(segment["bounds"][:2] + segment["bounds"][3:], [end, 0, 0])
                end += segment["bounds"][2]
            self.assertEqual(end, content["ring"]["circumference"])
            self.assertEqual(len({segment["id"] for segment in found}), len(found))

    def test_a_segment_is_named_for_its_biome(self):
        (biomes,) = self.sample(RING, "--channel", "biome")
        names = [each["name"] for each in self.segments() for _ in range(each["bounds"][2])]
        self.assertEqual(names, [TYPES[int(index)] for index in biomes])
        spires = [each for each in self.segments() if each["name"] == "spires"]
        self.assertEqual(self.ask("features", "--name", "spires"), spires)

    def test_an_area_lists_what_it_touches_in_each_lap_at_any_height(self):
        for content in [RING, ODD]:
            lap = content["ring"]["circumference"]
            once = self.ask("features", content=content)
            self.assertEqual({each["kind"] for each in once}, {"segment", "resource"})
            expected = [
                (each["id"], each["x"] + n * lap)
                for each in once
                for n in range(-9, 9)
                if -4500.5 - each["bounds"][2] < each["x"] + n * lap < 4500
            ]
            found = self.ask("features", "--area", "-4500.5,-1e12,9000.5,2e12", content=content)
            self.assertCountEqual([(each["id"], each["x"]) for each in found], expected)

    def test_only_segments_reach_an_area_high_in_the_sky(self):
        found = self.ask("features", "--area", "0,9000,2000,10")
        self.assertEqual(found, self.segments())

    def test_shares_are_the_segments_lengths(self):
        for content in [RING, ODD]:
            lengths = Counter()
            for segment in self.segments(content=content):
                lengths[segment["name"]] += segment["bounds"][2]
            shares = [{"name": name, "share": lengths[name] / lengths.total()} for name in TYPES]
            self.assertEqual(self.ask("stats", content=content)["biomes"], shares)

    def test_shares_of_countless_segments_are_sampled(self):
        result = self.ask("stats", "--step", 1e8, content=ring(1e12, [1, 3]))
        self.assertEqual((result["columns"], result["rows"]), (10000, 1))
        self.assertAlmostEqual(result["biomes"][0]["share"], 2 / 3, delta=0.03)

    def test_stats_of_an_area_take_one_row(self):
        (heights,) = self.sample(RING, "--area", "-100,0,400,1")
        result = self.ask("stats", "--area", "-100,0,400,1e11")
        self.assertEqual(result["water"], sum(height < 0 for height in heights) / 400)
        self.assertAlmostEqual(result["height"]["max"], max(heights), places=4)

    def test_sample_goes_once_round_in_a_bounded_row(self):
        self.assertEqual(self.sample(RING), self.sample(RING, "--area", "2000,50,2000,1"))
        result = self.ask("sample", "-o", "h.f32", content=ring(3e6, [1e5, 2e5]))
        self.assertEqual((result["step"], result["columns"], result["rows"]), (4, 750000, 1))

    def test_masks_are_whole_numbers(self):
        flat = self.write(recipe({"name": "flat", "height": 2}, ring=RING["ring"]))
        text = self.text("sample", flat, "--channel", "tile_mask", "--area", "-1,0,2,3")
        self.assertEqual(text, "255,255\n124,124\n0,0\n")

    def test_locate_takes_the_shorter_way_round(self):
        trees = [each["x"] for each in self.ask("features", "--name", "tree")]
        starts = [0, 1999.5, -3, 6001, *[(a + b) // 2 + 1 for a, b in pairwise(trees[:3])]]
        for start in starts:
            found = self.ask("locate", "tree", "--from", start)
            nearest = min(abs(math.remainder(x - start, 2000)) for x in trees)
            self.assertEqual(found["distance"], nearest)
            self.assertEqual(found, self.ask("locate", "tree", "--from", f"{start},500"))

    def test_locate_reaches_further_than_on_a_plane(self):
        content = ring(400000, 50000)
        segments = self.segments(content=content)
        start = segments[0]["bounds"][2] / 2
        other = next(name for name in TYPES if name != segments[0]["name"])
        found = self.ask("locate", other, "--from", start, content=content)
        self.assertGreaterEqual(found["distance"], 25000)
        message = self.error("locate", "world.json", other, "--from", start, "--within", 9000)
        self.assertIn("not within 9000 units of x = 25000", message)

    def test_inspect_takes_a_segments_id_or_type(self):
        segment = next(each for each in self.segments(content=ODD) if each["name"] == "spires")
        self.assertEqual(self.ask("inspect", segment["id"], content=ODD), segment)
        inside = segment["x"] + 5
        self.assertEqual(self.ask("inspect", "spires", "--from", inside, content=ODD), segment)
        text = self.text("inspect", "world.json", segment["id"])
        self.assertIn(f"length {segment['bounds'][2]}", text)

    def test_survey_and_search_count_each_resource_once(self):
        count = len(self.ask("features", "--name", "tree"))
        self.assertEqual(self.ask("survey", "--radius", 5000)["resources"][0]["count"], count)
        where = ["--where", f"count(tree) == {count}", "--radius", 5000]
        self.assertEqual(self.ask("search", "--seeds", "1..1", *where), [{"seed": "1"}])

    def test_check_judges_types_by_weight(self):
        biomes = [{"name": "usual"}, {"name": "rare", "weight": 1e-4}, {"name": "no", "weight": 0}]
        content = recipe(*biomes, ring={"circumference": 100, "segment_length": 100})
        warnings = self.ask("check", content=content)["warnings"]
        self.assertEqual({warning["path"].split(".")[0] for warning in warnings}, {"biomes[2]"})
        self.assertEqual(self.json("check", "ring")["warnings"], [])

    def test_check_warns_of_ground_through_the_centre(self):
        size = {"circumference": 628, "segment_length": 157}
        for height, count in [(-99, 0), (-101, 1)]:
            content = recipe({"name": "pit", "height": height}, ring=size)
            causes = [each["cause"] for each in self.ask("check", content=content)["warnings"]]
            self.assertEqual(len(causes), count)
        self.assertRegex(causes[0], '"pit" reaches through .* centre.* circumference over 635')

    def test_most_seeds_of_the_built_in_have_most_types(self):
        for seed in range(1, 9):
            shares = self.json("stats", "ring", "--seed", seed)["biomes"]
            self.assertGreaterEqual(sum(each["share"] > 0 for each in shares), 5)

    def test_bad_input_is_explained(self):
        self.write(RING)
        for command, reason in [
            ("features --name spirez", 'structure or resource is named "spirez"; did you mean'),
            ("features --kind resource --level 1", "level"),
            ("features --area 0,0,2e12,1", "edge of the world"),
            (f"inspect {'0' * 32}", "no feature"),
            ("inspect hills --level 1", "level"),
            ("map -o m.png --level 1", "no level 1"),
            ("map -o m.png --at 2e12", "edge of the world"),
            ("map -o m.png --channel tile_masc", "tile_mask"),
        ]:
            with self.subTest(command):
                name, *options = command.split()
                self.assertIn(reason, self.error(name, "world.json", *options))
        self.assertEqual(self.files(), ["world.json"])
