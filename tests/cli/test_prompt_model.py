"""What `prompt` tells a model, and what it makes of the answer."""

from stand_in import PromptTest, Reply, completion, part, parts
from support import recipe, skip_if_brief

HOSTILE = 'x\n"format": 2, */ /* \\" \r\u2028\u2029\x85\x1b[2J %s%n }'


class PartsTest(PromptTest):
    def ask(self, request, *answers, options=()):
        self.server = self.serve(*map(completion, answers))
        return self.prompt(request, "--endpoint", self.server.url, *options)

    def claims(self, report):
        return [(each["words"], each["claim"], each["status"]) for each in report["parts"]]

    def test_the_models_parts_reach_the_world(self):
        words = "like northern Xanadu"
        answer = parts(part(words, "three temples in the north, mostly jungle"))
        report = self.ask(words, answer)
        self.assertEqual((report["model_used"], report["rounds"]), (True, 1))
        self.assertEqual([each["status"] for each in report["parts"]], ["met", "met"])
        area = ",".join(map(str, report["area"]))
        temples = self.json("features", "world.json", "--kind", "structure", "--area", area)
        self.assertEqual([each["y"] > 0 for each in temples], [True] * 3)
        self.assertGreater(self.measure()["biomes"]["jungle"], 0.6)

    def test_no_model_is_asked_about_what_was_understood(self):
        self.assertFalse(self.ask("forest, no deserts", parts())["model_used"])
        self.assertEqual(self.server.requests, [])

    def test_no_model_is_asked_about_the_game_unless_nothing_else_is_said(self):
        report = self.ask("a swamp for my frumious game", parts())
        self.assertEqual(
            (self.server.requests, report["not_understood"]), ([], ["for my frumious game"])
        )
        self.assertTrue(self.ask("for my frumious game", parts())["model_used"])

    def test_a_model_has_no_say_over_what_was_read(self):
        report = self.ask(
            "no deserts. frumious bandersnatch",
            parts(part("frumious bandersnatch", "mostly desert")),
        )
        self.assertNotIn("desert", self.measure()["biomes"])
        self.assertEqual(report["not_understood"], ["frumious bandersnatch"])

    def test_a_model_is_held_to_what_the_words_can_bear(self):
        for words, plain in [
            ("frumious", "arctic"),
            ("frumious", "no plants"),
            ("frumious", "three temples"),
            ("frumious", "a temple in the north"),
            ("seven frumions", "two temples"),
            ("I hate frumions", "temples"),
        ]:
            with self.subTest(words=words, plain=plain):
                report = self.ask(f"a swamp. {words}", parts(part(words, plain)))
                self.assertEqual(self.claims(report)[1:], [(words, "", "not understood")])

    def test_a_model_may_give_a_place_to_what_was_read(self):
        words = "on its verge"
        report = self.ask(f"a loch and four huts {words}", parts(part(words, "huts near the lake")))
        self.assertIn((f"four huts {words}", "4 huts near loch", "met"), self.claims(report))
        self.assertEqual(report["not_understood"], [])

    def test_a_phrase_that_loses_a_thing_is_still_named(self):
        self.prompt("top-down plains with camps")
        words = "evict the camps for two temples"
        answer = parts(part(words, "add two temples"))
        report = self.ask(words, answer, options=["--edit", "world.json"])
        self.assertEqual(
            self.claims(report), [(words, "2 temples", "met"), (words, "", "not understood")]
        )

    def test_words_that_run_on_are_limited_and_dropped(self):
        report = self.ask("a swamp. frumious", parts(part("frumious", "a temple, " * 50)))
        self.assertEqual(report["not_understood"], ["frumious"])
        self.assertIn("{0,150}$", str(self.server.requests[0].body["response_format"]))

    def test_a_reply_with_no_parts_is_sent_back(self):
        report = self.ask("frumious", {"parts": 1}, parts())
        self.assertEqual(report["rounds"], 2)
        self.assertIn("no list", self.server.requests[1].last_message)

    def test_the_start_of_the_conversation_never_varies(self):
        starts = []
        for request in ["frumious", "hills and a bandersnatch"]:
            self.ask(request, {"parts": []})
            starts.append(self.server.requests[0].body["messages"][:-1])
        self.assertEqual(starts[0], starts[1])

    def test_hostile_text_stays_text(self):
        answer = parts(part("x", HOSTILE))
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
        self.assertRegex(self.error("prompt", "brrr", "--endpoint", url), r"^[^\x00-\x1f\x85]*\n\Z")

    def test_the_models_changes_edit_a_recipe(self):
        self.prompt("top-down forest and swamp")
        answer = parts(7, part("beautify the bogs", "remove swamp, add meadow"))
        self.ask("beautify the bogs", answer, options=["--edit", "world.json"])
        shares = self.measure()["biomes"]
        self.assertEqual(shares.get("swamp", 0), 0)
        self.assertGreater(shares["meadow"], 0.03)

    def test_a_model_adds_structures_in_an_edit(self):
        self.prompt("top-down island")
        answer = parts(part("two holies", "add two temples"))
        report = self.ask("two holies", answer, options=["--edit", "world.json"])
        self.assertEqual(self.claims(report), [("two holies", "2 temples", "met")])


class ModelEditTest(PromptTest):
    def edit(self, original, request, plain, status=0):
        self.server = self.serve(completion(parts(part(request.split(".")[0], plain))))
        command = ["prompt", "--edit", original, request, "-o", "new.json"]
        return self.farwold(*command, "--endpoint", self.server.url, status=status)

    def setUp(self):
        super().setUp()
        self.prompt("top-down forest, plains and desert")

    def test_a_change_that_does_nothing_is_not_kept(self):
        biomes = {"name": "forest", "when": "x < 0", "height": 0}, {"name": "plains", "height": 1}
        original = self.write(recipe(*biomes, sea_level=-20, amplitude=1))
        result = self.edit(original, "elevate the plains", "make the plains taller", status=1)
        self.assertIn(b'"elevate the plains" as plains: found no number', result.stderr)

    @skip_if_brief
    def test_a_change_that_wipes_out_another_biome_is_cut_short(self):
        self.edit("survival@1", "nurture the woods", "more forest")
        before, after = (self.measure(name)["biomes"] for name in ["survival@1", "new.json"])
        self.assertGreater(after["mountains"], 0.5 * before["mountains"])
        self.assertGreater(after["oak_forest"], before["oak_forest"])

    def test_a_model_cannot_drop_a_place_or_a_number_or_guess_what_to_remove(self):
        for request in ["remove the forest in the north", "raze 7 forests", "tidier"]:
            with self.subTest(request):
                self.edit("world.json", request, "remove forest", status=1)

    def test_what_is_to_be_kept_is_kept(self):
        plain = "remove forest, remove desert"
        self.edit("world.json", "raze the sandy bits. Don't remove the forest.", plain)
        self.assertTrue(self.server.requests[0].last_message.endswith("- raze the sandy bits"))
        before, after = (self.measure(name)["biomes"] for name in ["world.json", "new.json"])
        self.assertEqual(after.get("desert", 0), 0)
        self.assertAlmostEqual(after["forest"], before["forest"], delta=0.03)

    def test_no_model_is_asked_about_what_was_understood(self):
        self.edit("world.json", "too much forest", "more forest")
        self.assertEqual(self.server.requests, [])


class RetrievalTest(PromptTest):
    def shown(self, request, *options):
        server = self.serve(Reply())
        self.error("prompt", request, "--endpoint", server.url, *options)
        return server.requests[0].last_message

    def test_pieces_that_fit_are_shown_unless_retrieval_is_off(self):
        self.assertIn("glacier", self.shown("crevasses"))
        self.assertNotIn("glacier", self.shown("crevasses", "--no-retrieval"))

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
        self.assertNotIn("glacier", self.shown("brrr"))
        self.assertIn("glacier", self.shown("brrr", *options))
        (request,) = server.requests
        self.assertEqual((request.path, request.body["model"]), ("/v1/embeddings", "e"))

    def test_missing_embeddings_are_named(self):
        for data in [[], [{"index": 10**6, "embedding": [1]}], [{"embedding": "AAAA"}], 7]:
            url = self.serve(Reply({"data": data})).url
            message = self.error("prompt", "brrr", "--endpoint", url, "--embedding-model", "e")
            self.assertIn("an embedding for each", message)
