"""What stats measures."""

from collections import Counter

from support import HILLS, ProgramTest, recipe

STRIPES = recipe(
    {"name": "sea", "when": "x < 100", "height": -3},
    {"name": "absent", "when": "x > 5000"},
    {"name": "shore", "when": "x < 400", "height": 0},
    {"name": "hill", "height": 12.5},
)


class StatsTest(ProgramTest):
    def test_json_lists_every_biome_in_order(self):
        result = self.json("stats", self.write(STRIPES), "--area", "0,0,1000,200")
        shares = [("sea", 0.1), ("absent", 0), ("shore", 0.3), ("hill", 0.6)]
        self.assertEqual(result["biomes"], [{"name": n, "share": s} for n, s in shares])
        self.assertEqual(result["water"], 0.1)
        self.assertEqual(result["height"], {"min": -3, "max": 12.5})

    def test_overlays_follow_the_biomes_and_take_their_ground(self):
        content = recipe(overlays=[{"name": "stripe", "when": "x < 25"}])
        result = self.json("stats", self.write(content), "--area", "0,0,100,10")
        shares = [(entry["name"], entry["share"]) for entry in result["biomes"]]
        self.assertEqual(shares, [("ground", 0.75), ("stripe", 0.25)])

    def test_the_table_gives_the_same_figures(self):
        text = self.farwold("stats", self.write(STRIPES), "--area", "0,0,1000,200").stdout.decode()
        for line in ["sea +10.00%", "absent +0.00%", "water +10.00%", "height +-3", "height +12.5"]:
            self.assertRegex(text, line)

    def test_it_agrees_with_counting_samples(self):
        area = ["--area", "-300,-100,600,200", "--step", 2]
        biome, water, height = (
            [value for row in self.sample(HILLS, "--channel", channel, *area) for value in row]
            for channel in ["biome", "water", "height"]
        )
        result = self.json("stats", self.write(HILLS), *area)
        counts = Counter(biome)
        shares = [entry["share"] for entry in result["biomes"]]
        self.assertEqual(shares, [counts[index] / len(biome) for index in range(3)])
        self.assertEqual(result["water"], sum(depth > 0 for depth in water) / len(water))
        self.assertAlmostEqual(result["height"]["min"], min(height), places=4)
        self.assertAlmostEqual(result["height"]["max"], max(height), places=4)

    def test_the_overview_is_centred_and_follows_the_scale_of_the_world(self):
        for scale in [100, 5000]:
            content = recipe(
                {"name": "a"}, {"name": "b"}, clusters={"noise": "value", "scale": scale}
            )
            result = self.json("stats", self.write(content))
            x, y, width, height = result["area"]
            self.assertEqual((x, y), (-width / 2, -height / 2))
            self.assertEqual((result["columns"], result["rows"]), (1024, 1024))
            self.assertTrue(3 * scale < width < 20 * scale)
