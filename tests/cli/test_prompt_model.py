"""What `prompt` tells a model, and what it makes of the answer."""

from stand_in import PromptTest, Reply, biome, brief, completion
from support import recipe, skip_if_brief

HOSTILE = 'x\n"format": 2, */ /* \\" \r\u2028\u2029\x85\x1b[2J %s%n }'


class BriefTest(PromptTest):
    def ask(self, request, *answers, options=()):
        self.server = self.serve(*map(completion, answers))
        return self.prompt(request, "--endpoint", self.server.url, *options)

    def test_the_models_parameters_reach_the_world(self):
        hills = biome("hills", 75, height=50, scale=777, octaves=3, roughness=38)
        answer = brief(hills, biome("plains", 25, height=5), sea=55, amplitude=800, blend=190)
        report = self.ask("somewhere nice", answer)
        self.assertEqual((report["model_used"], report["rounds"]), (True, 1))
        content = self.written()
        noise = content["fields"]["hills_relief"]
        self.assertEqual((noise["scale"], noise["octaves"], noise["gain"]), (777, 3, 0.38))
        self.assertEqual(content["blend"]["radius"], 190)
        world = self.measure()
        self.assertAlmostEqual(world["water"], 0.55, delta=0.05)
        self.assertAlmostEqual(world["biomes"]["hills"], 0.75 * 0.45, delta=0.05)
        self.assertAlmostEqual(world["height"]["max"], 400, delta=120)

    def test_a_biome_that_the_library_lacks(self):
        look = {"name": "toffee", "form": "billow", "color": "#c08040"}
        self.ask("toffee", brief(biome("toffee", 100), invented=[look]))
        content = self.written()
        colors = {each["name"]: each["color"] for each in content["biomes"]}
        self.assertEqual(colors["toffee"], "#c08040")
        self.assertEqual(content["fields"]["toffee_relief"]["fractal"], "billow")
        self.assertGreater(self.measure()["biomes"]["toffee"], 0.5)

    def test_a_little_of_what_is_ruled_out_is_removed_by_calculation(self):
        report = self.ask("forest, no deserts", brief(biome("forest", 80), biome("desert", 20)))
        self.assertEqual(report["rounds"], 1)
        self.assertIn("desert", str(report["corrections"]))
        self.assertNotIn("desert", self.measure()["biomes"])

    def test_a_bad_brief_is_sent_back_with_its_fault(self):
        report = self.ask("no deserts", brief(biome("desert", 100)), brief(biome("moor", 100)))
        self.assertEqual(report["rounds"], 2)
        self.assertIn("desert", self.server.requests[1].last_message)
        self.assertIn("moor", self.measure()["biomes"])

    def test_a_stubborn_model_is_overruled_after_three_rounds(self):
        self.ask("forest, no deserts", brief(biome("desert", 100)))
        self.assertEqual(len(self.server.requests), 3)
        self.assertNotIn("desert", self.measure()["biomes"])

    def test_hostile_text_stays_text(self):
        look = {"name": HOSTILE, "form": HOSTILE, "color": HOSTILE}
        answer = brief(biome(HOSTILE, 100), invented=[look])
        self.ask(f"{HOSTILE}\udcff", answer)
        self.assertIn(f"{HOSTILE}\ufffd", self.server.requests[0].last_message)
        content = self.written()
        self.assertEqual((content["format"], content["description"]), (1, f"{HOSTILE}\ufffd"))
        heading = self.read("world.json").decode().split("\n{\n")[0]
        for line in heading.splitlines():
            self.assertRegex(line, r"^// [^\x00-\x1f]*$")
        self.measure()

    def test_a_servers_control_characters_never_reach_the_terminal(self):
        url = self.serve(completion(None, refusal=HOSTILE)).url
        self.assertRegex(self.error("prompt", "a", "--endpoint", url), r"^[^\x00-\x1f\x85]*\n\Z")

    def test_the_models_changes_edit_a_recipe(self):
        self.ask("somewhere nice", brief(biome("forest", 50), biome("swamp", 50)))
        changes = [
            {"biome": "swamp", "change": "remove", "percent": 100},
            {"biome": "toffee", "change": "add", "percent": 60},
        ]
        wrong = {"changes": [{"biome": "moon", "change": "lower", "percent": 60}, 7]}
        report = self.ask("yummier", wrong, {"changes": changes}, options=["--edit", "world.json"])
        self.assertEqual(report["rounds"], 2)
        shares = self.measure()["biomes"]
        self.assertEqual(shares.get("swamp", 0), 0)
        self.assertGreater(shares["toffee"], 0.03)

    def test_rivers_that_were_not_understood_are_not_lost_in_silence(self):
        report = self.ask("rivers wind about", brief())
        self.assertIn("rivers wind", str(report["not_done"]))


class ModelEditTest(PromptTest):
    def edit(self, original, request, *changes, status=0):
        answer = [{"biome": name, "change": verb, "percent": 100} for name, verb in changes]
        self.server = self.serve(completion({"changes": answer}))
        command = ["prompt", "--edit", original, request, "-o", "new.json"]
        return self.farwold(*command, "--endpoint", self.server.url, status=status)

    def setUp(self):
        super().setUp()
        self.prompt("forest, plains and desert")

    def test_a_change_that_does_nothing_is_not_kept(self):
        biomes = {"name": "forest", "when": "x < 0", "height": 0}, {"name": "plains", "height": 1}
        original = self.write(recipe(*biomes, sea_level=-20, amplitude=1))
        result = self.edit(original, "loftiness", ("plains", "higher"), status=1)
        self.assertIn(b'"higher plains, from the model": found no number', result.stderr)

    @skip_if_brief
    def test_a_change_that_wipes_out_another_biome_is_cut_short(self):
        self.edit("survival", "leafiness", ("forest", "more"))
        before, after = (self.measure(name)["biomes"] for name in ["survival", "new.json"])
        self.assertGreater(after["mountains"], 0.5 * before["mountains"])
        self.assertGreater(after["oak_forest"], before["oak_forest"])

    def test_what_is_to_be_kept_is_kept(self):
        changes = ("forest", "remove"), ("desert", "remove")
        self.edit("world.json", "ditch the sandy bits. Don't remove the forest.", *changes)
        self.assertTrue(self.server.requests[0].last_message.endswith(": ditch the sandy bits"))
        before, after = (self.measure(name)["biomes"] for name in ["world.json", "new.json"])
        self.assertNotIn("desert", after)
        self.assertAlmostEqual(after["forest"], before["forest"], delta=0.03)

    def test_no_model_is_asked_about_what_was_understood(self):
        self.edit("world.json", "too much forest", ("forest", "more"))
        self.assertEqual(self.server.requests, [])


class RetrievalTest(PromptTest):
    def shown(self, request, *options):
        server = self.serve(Reply())
        self.error("prompt", request, "--endpoint", server.url, *options)
        return server.requests[0].last_message

    def test_pieces_that_fit_are_shown_unless_retrieval_is_off(self):
        message = self.shown("glaciers, no deserts")
        self.assertIn('"glacier"', message)
        self.assertNotIn('"desert"', message)
        self.assertNotIn('"glacier"', self.shown("glaciers", "--no-retrieval"))

    def test_embeddings_find_what_shares_no_word(self):
        def embed(request):
            vectors = [
                [1, 0] if "glacier" in text or text == "brrr" else [0, 1]
                for text in request.body["input"]
            ]
            data = [{"index": n, "embedding": each} for n, each in enumerate(vectors)]
            return Reply({"data": data[::-1]})

        server = self.serve(embed)
        options = ["--embedding-model", "e", "--embedding-endpoint", f"{server.url}/v1/embeddings"]
        self.assertNotIn('"glacier"', self.shown("brrr"))
        self.assertIn('"glacier"', self.shown("brrr", *options))
        (request,) = server.requests
        self.assertEqual((request.path, request.body["model"]), ("/v1/embeddings", "e"))

    def test_missing_embeddings_are_named(self):
        for data in [[], [{"index": 10**6, "embedding": [1]}], [{"embedding": "AAAA"}], 7]:
            url = self.serve(Reply({"data": data})).url
            message = self.error("prompt", "brrr", "--endpoint", url, "--embedding-model", "e")
            self.assertIn("an embedding for each", message)
