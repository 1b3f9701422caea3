"""Asking `prompt` for rivers, and for none."""

from support import DRAINED, HILLS, RECIPES, ProgramTest


class RiverPromptTest(ProgramTest):
    def create(self, request):
        return self.json("prompt", request, "-o", "world.json", "--force", "--no-model")

    def edit(self, request, status=0):
        return self.farwold("prompt", "--edit", "world.json", request, "--no-model", status=status)

    def reaches(self, side=12000):
        area = f"{-side / 2},{-side / 2},{side},{side}"
        return len(self.json("features", "world.json", "--kind", "river", "--area", area))

    def test_a_new_world_has_as_many_as_are_asked_for(self):
        counts = []
        for words in ["", " with no rivers", " with a few streams", " with rivers"]:
            self.create("forest and hills" + words)
            counts.append(self.reaches())
        self.assertEqual(counts[:2], [0, 0])
        self.assertTrue(0 < counts[2] < 0.7 * counts[3], counts)

    def test_a_denial_runs_through_a_list_and_lava_is_no_river(self):
        for request in ["plains, no deserts or rivers", "ash plains with a river of lava"]:
            self.create(request)
            self.assertEqual(self.reaches(), 0, request)

    def test_a_ring_says_that_it_has_none(self):
        self.assertIn("cannot have rivers", str(self.create("a ring planet with rivers")))

    def test_edits_add_thin_out_and_remove_them(self):
        self.write({**HILLS, "sea_level": -5})
        self.assertIn(b"has no rivers", self.edit("no rivers", status=1).stderr)
        self.write({key: DRAINED[key] for key in ["format", "fields", "biomes"]})
        self.edit("add rivers")
        many = self.reaches(2000)
        self.edit("fewer rivers")
        self.assertTrue(0 < self.reaches(2000) < many)
        self.edit("remove the rivers")
        self.assertEqual(self.reaches(2000), 0)

    def test_removing_them_takes_their_banks_from_the_built_ins(self):
        for name in ["continents", "survival"]:
            self.write((RECIPES / f"{name}@1.json").read_text())
            self.assertIn(b"river_distance", self.read("world.json"))
            self.assertGreater(self.reaches(), 0)
            self.edit("no rivers")
            self.assertEqual(self.reaches(), 0)
            self.assertNotIn(b"river_distance", self.read("world.json"))

    def test_they_go_though_a_rule_reads_them(self):
        willow = {"name": "willow", "density": 0.1, "where": "river_distance < 4"}
        self.write({**DRAINED, "resources": [willow]})
        self.edit("no rivers")
        self.assertEqual(self.reaches(), 0)
        self.assertIn(b"river_distance < 4", self.read("world.json"))
