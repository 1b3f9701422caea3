"""The whole path, against the real server that MODEL_ENDPOINT names. `.ci/model` starts one."""

import json
import os
import urllib.request

import support
from stand_in import PromptTest, Reply

WIDE = ["--area", "0,0,60000,60000", "--step", 300, "--approximate"]
KEYS = {"words", "plain"}

# A model on a slow processor.
support.PATIENCE_SECONDS = 600


class RealModelTest(PromptTest):
    def setUp(self):
        super().setUp()
        self.replies = []
        self.endpoint = ["--endpoint", self.serve(self.relay).url, "--timeout", 500]

    def relay(self, request):
        """Passes a request on, so that the test knows what the model really said."""
        passed = urllib.request.Request(
            os.environ["MODEL_ENDPOINT"] + request.path,
            json.dumps(request.body).encode(),
            {"Content-Type": "application/json"},
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(passed) as reply:
            self.replies.append(json.load(reply))
        return Reply(self.replies[-1])

    def answers(self):
        """Fails unless the server held every reply to JSON."""
        return [json.loads(each["choices"][0]["message"]["content"]) for each in self.replies]

    def shares(self):
        stats = self.json("stats", "world.json", *WIDE)
        return stats["water"], {biome["name"]: biome["share"] for biome in stats["biomes"]}

    def test_a_request_becomes_its_world_and_an_edit_changes_it(self):
        request = "a cold archipelago with a few volcanoes, no deserts. Where walruses live"
        report = self.prompt(request, *self.endpoint)
        answers = self.answers()
        self.assertEqual(report["rounds"], len(answers))
        for answer in answers:
            self.assertEqual(set(answer), {"parts"})
            for part in answer["parts"]:
                self.assertEqual((set(part), part["words"]), (KEYS, "Where walruses live"))
        self.assertIn("Where walruses live", [part["words"] for part in report["parts"]])
        water, shares = self.shares()
        self.assertGreater(water, 0.55)
        self.assertGreater(sum(s for name, s in shares.items() if "volcan" in name), 0)
        self.assertEqual([name for name in shares if "desert" in name], [])

        self.replies.clear()
        edit = ["--edit", "world.json", "less ocean, and jazz it up"]
        report = self.json("prompt", *edit, *self.endpoint)
        self.assertEqual(report["rounds"], len(self.replies))
        self.assertEqual(set(self.answers()[-1]), {"parts"})
        self.assertLess(self.shares()[0], water - 0.1)
        self.assertIn(request.encode(), self.read("world.json"))

    def test_embeddings_from_the_server_retrieve_what_no_word_does(self):
        options = ["--no-model", *self.endpoint]
        plain = self.prompt("brrr", *options)
        embedded = self.prompt("brrr", *options, "--embedding-model", "any")
        self.assertEqual(plain["pieces"][0], "temperate")
        self.assertEqual(embedded["not_understood"], ["brrr"])
        self.assertNotEqual(embedded["pieces"], plain["pieces"])
