"""The whole path, against the real server that MODEL_ENDPOINT names. `.ci/model` starts one."""

import os

import support
from support import ProgramTest

ENDPOINT = ["--endpoint", os.environ["MODEL_ENDPOINT"], "--timeout", 500]
WIDE = ["--area", "0,0,60000,60000", "--step", 300, "--approximate"]

# A model on a slow processor.
support.PATIENCE_SECONDS = 600


class RealModelTest(ProgramTest):
    def shares(self):
        stats = self.json("stats", "world.json", *WIDE)
        return stats["water"], {biome["name"]: biome["share"] for biome in stats["biomes"]}

    def test_a_request_becomes_its_world_and_an_edit_changes_it(self):
        request = "a cold archipelago with a few volcanoes, no deserts"
        report = self.json("prompt", request, "-o", "world.json", *ENDPOINT)
        self.assertTrue(report["model_used"])
        self.assertIn(report["rounds"], (1, 2, 3))
        self.assertIn("volcanoes", report["retrieved"])
        water, shares = self.shares()
        self.assertGreater(water, 0.55)
        self.assertGreater(sum(s for name, s in shares.items() if "volcan" in name), 0)
        self.assertEqual([name for name in shares if "desert" in name], [])

        report = self.json("prompt", "--edit", "world.json", "less ocean", *ENDPOINT)
        self.assertTrue(report["model_used"])
        self.assertLess(self.shares()[0], water - 0.1)
        self.assertIn(request.encode(), self.read("world.json"))

    def test_embeddings_from_the_server_retrieve_what_no_word_does(self):
        options = ["-o", "world.json", "--force", "--no-model", *ENDPOINT]
        plain = self.json("prompt", "brrr", *options)
        embedded = self.json("prompt", "brrr", *options, "--embedding-model", "any")
        self.assertEqual(plain["pieces"][0], "temperate")
        self.assertEqual(embedded["not_understood"], ["brrr"])
        self.assertTrue(all(check["met"] for check in embedded["checks"]))
        self.assertNotEqual(embedded["pieces"], plain["pieces"])
