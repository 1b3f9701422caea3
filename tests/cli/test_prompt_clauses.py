"""A clause is acted on as a whole, or else changes nothing and is named."""

from stand_in import PromptTest
from support import recipe

ROLLING = {"noise": "perlin", "scale": 300, "octaves": 3}

# Half of it is ocean, and each biome has a quarter of the land.
CONTINENT = recipe(
    {"name": "ocean", "when": "land < 0.5", "height": "land - 0.5"},
    {"name": "forest", "weight": 1, "height": {**ROLLING, "range": [0.1, 0.2]}},
    {"name": "plains", "weight": 1, "height": {**ROLLING, "range": [0.05, 0.1]}},
    {"name": "mountains", "weight": 1, "height": {**ROLLING, "range": [0.2, 1]}},
    {"name": "desert", "weight": 1, "height": {**ROLLING, "range": [0.05, 0.1]}},
    amplitude=400,
    fields={"land": {"noise": "perlin", "scale": 5000, "range": [0, 1], "spread": "even"}},
    clusters={"noise": "cellular", "scale": 900},
)

# Bounds on a measure, over what it was.
MORE, LESS, SAME, GONE = (1.15, 3), (0.2, 0.88), (0.88, 1.12), (0, 0)
HALF, DOUBLE = (0.4, 0.6), (1.75, 2.25)

EDITS = {
    "not enough forest": {"forest": MORE},
    "there aren't enough trees, and there's too much sand": {"forest": MORE, "desert": LESS},
    "remove everything except forest": {"forest": (3.5, 4.3)},
    "too many mountains": {"mountains": LESS},
    "too few mountains": {"mountains": MORE},
    "too much ocean": {"ocean": LESS},
    "the ocean is too small": {"ocean": MORE},
    "less flat": {"top": MORE},
    "it's too flat": {"top": MORE},
    "the mountains aren\u2019t tall enough": {"top": MORE, "mountains": SAME},
    "make the mountains less steep": {"top": LESS, "mountains": SAME},
    "reduce the height of the mountains": {"top": LESS, "mountains": SAME},
    "mountains up to 1000 m": {"top": (2.4, 3.4), "mountains": SAME},
    "flatter, but keep the mountains": {"top": SAME},
    "replace forest with desert": {"forest": GONE, "desert": DOUBLE, "plains": SAME},
    "turn the desert into forest": {"desert": GONE, "forest": DOUBLE, "plains": SAME},
    "plains instead of forest": {"forest": GONE, "plains": DOUBLE, "desert": SAME},
    "the forest is way too big, halve it": {"forest": HALF},
    "remove half the forest": {"forest": HALF},
    "remove some of the forest": {"forest": LESS},
    "reduce the forest by 50%": {"forest": HALF},
    "increase the forest to 50%": {"forest": DOUBLE},
    "less forest and desert": {"forest": LESS, "desert": LESS},
    "make the forest and the desert smaller": {"forest": LESS, "desert": LESS},
    "more forest less desert": {"forest": MORE, "desert": LESS},
    "forest: less": {"forest": LESS},
    "more forest without touching the desert": {"forest": MORE, "desert": SAME},
    "I don't want any desert": {"desert": GONE},
    "less land": {"ocean": MORE},
    "ditch the forest": {"forest": GONE},
    "drop the desert": {"desert": GONE},
    "drop the sea level": {"ocean": LESS},
    "turn it into desert": {"desert": (3.5, 4.3)},
    "no more forest": {"forest": GONE},
    "bring the mountains down": {"top": LESS, "mountains": SAME},
    "landlocked": {"ocean": GONE},
}

REFUSED = [
    "no lakes",
    "no coast",
    "don't remove the forest",
    "never remove the mountains",
    "the desert should not be removed",
    "don't make it flatter",
    "don't replace forest with desert",
    "don't flatten the mountains or remove the forest",
    "don't add desert, remove the forest or raise the sea",
    "stop removing forest",
    "there is no forest",
    "I love the forest",
    "more or less forest",
    "more forest than desert",
    "swap forest and desert",
    "make the forest a desert",
    "remove a mountain",
    "remove the tall mountains",
    "flatten some mountains",
    "flatten 30% of mountains",
    "flatter except the mountains",
    "raise the mountains by 100 m",
    "reduce the forest to 50%",
    "remove the forest in the north",
    "in the north, remove the forest",
    "remove the forest, but only near the coast",
    "Remove the forest. Only in the north",
    "remove the forest unless it is cold",
    "if it is cold, remove the forest",
    "remove the forest, in the north",
    "make the world bigger",
    "unwanted: forest",
    "remove:\nforest\ndesert",
    "forest -20%",
]


class EditTest(PromptTest):
    def measures(self, name):
        world = self.measure(name)
        return {**world["biomes"], "ocean": world["water"], "top": world["height"]["max"]}

    def test_each_edit_does_what_it_says_and_spares_the_ocean(self):
        before = self.measures(self.write(CONTINENT))
        for n, (request, expected) in enumerate(EDITS.items()):
            with self.subTest(request):
                report = self.json("prompt", "--edit", "world.json", request, "-o", f"{n}.json")
                self.assertEqual((report["not_understood"], report["not_done"]), ([], []))
                after = self.measures(f"{n}.json")
                for name, (least, most) in {"ocean": SAME, **expected}.items():
                    ratio = after.get(name, 0) / before[name]
                    self.assertTrue(least <= ratio <= most, f"{name} is {ratio:.2f} of what it was")

    def test_what_is_not_understood_whole_or_cannot_be_done_is_named(self):
        for request in REFUSED:
            with self.subTest(request):
                original = self.read(self.write(CONTINENT))
                message = self.error("prompt", "--edit", "world.json", request)
                self.assertIn(request.replace("\n", "?"), message)
                self.assertEqual(self.read("world.json"), original)

    def test_one_order_is_carried_out_though_another_is_not(self):
        request = "more desert, remove the frumious forest and plains. No lakes!"
        report = self.json("prompt", "--edit", self.write(CONTINENT), request)
        self.assertEqual(report["not_understood"], ["remove the frumious forest and plains"])
        self.assertRegex(report["not_done"][0], '^"No lakes": ')
        edited = self.written()
        self.assertGreater(edited["biomes"][4]["weight"], 1.5)
        edited["biomes"][4]["weight"] = 1
        self.assertEqual(edited, CONTINENT)

    def test_an_aside_or_a_reason_holds_up_no_order(self):
        for request, aside in [
            ("superb work, more forest", "superb work"),
            ("more forest for the wolves", "for the wolves"),
        ]:
            with self.subTest(request):
                report = self.json("prompt", "--edit", self.write(CONTINENT), request)
                self.assertEqual(report["not_understood"], [aside])
                self.assertGreater(self.written()["biomes"][1]["weight"], 1.5)

    def test_a_pronoun_is_the_thing_of_a_complaint(self):
        request = "testers loathe the forest, get rid of it"
        self.farwold("prompt", "--edit", self.write(CONTINENT), request)
        self.assertEqual(self.measures("world.json").get("forest", 0), 0)

    def test_a_removal_does_not_run_on_into_what_is_counted(self):
        for request in ["remove the forest, two towers", "remove the forest. And two towers"]:
            with self.subTest(request):
                self.farwold("prompt", "--edit", self.write(CONTINENT), request)
                self.assertEqual(self.written()["structures"][0]["count"], 2)

    def test_a_denial_survives_the_sentence_after_it(self):
        for aside in ["Where walruses live", "For zorbing"]:
            report = self.json(
                "prompt",
                f"no deserts. {aside}",
                "--no-model",
                "-o",
                "-".join(aside.split()) + ".json",
            )
            said = {part["words"]: part["status"] for part in report["parts"]}
            self.assertEqual(said["no deserts"], "met")
            self.assertEqual(report["not_understood"], [aside])

    def test_a_later_clause_cannot_undo_an_earlier(self):
        request = "more forest, less forest"
        report = self.json("prompt", "--edit", self.write(CONTINENT), request)
        self.assertRegex(report["not_done"][0], '^"less forest": ')
        self.assertGreater(self.written()["biomes"][1]["weight"], 1.5)

    def test_more_forest_leaves_survival_its_other_biomes(self):
        self.farwold("prompt", "--edit", "survival@1", "more forest", "-o", "new.json")
        before, after = self.measures("survival@1"), self.measures("new.json")
        forests = [name for name in before if "forest" in name]
        self.assertGreater(sum(map(after.get, forests)), 1.15 * sum(map(before.get, forests)))
        for name in ["mountains", "desert", "plains", "swamp", "tundra", "ocean"]:
            self.assertGreater(after.get(name, 0), 0.5 * before[name], name)

    def test_what_cannot_be_measured_is_not_changed(self):
        message = self.error("prompt", "--edit", "survival@1", "double the deep ocean")
        self.assertRegex(message, 'missed +"double the deep ocean"')

    def test_a_thing_takes_in_its_other_names(self):
        self.farwold("prompt", "--edit", "highlands@1", "no forest", "-o", "new.json")
        self.assertEqual({"woodland", "pine_forest"} & set(self.measures("new.json")), set())


class NewWorldTest(PromptTest):
    def shares(self, request):
        self.report = self.prompt(request)
        plan = self.report["brief"]
        return {"sea": plan["sea"], **{each["name"]: each["share"] for each in plan["biomes"]}}

    def test_an_amount_is_read_whole(self):
        self.prompt("mountains but not too many")
        world = self.measure()
        self.assertTrue(0.02 < world["biomes"]["mountains"] / (1 - world["water"]) < 0.2)
        for request, name, least, most in [
            ("forest, but not too much", "forest", 2, 20),
            ("hills and less water", "sea", 1, 15),
            ("mostly forest and hills", "hills", 30, 50),
            ("anything but forest", "forest", 0, 0),
            ("a forest-less land", "forest", 0, 0),
            ("a forest-free island", "sea", 60, 100),
            ("forest and hills are not wanted", "forest", 0, 0),
            ("desert instead of forest", "forest", 0, 0),
            ("mostly ocean, about 85%", "sea", 84, 86),
            ("a sea of grass, no sea", "plains", 60, 100),
            ("heathland", "moor", 60, 100),
            ("prairie, no lakes", "sea", 0, 0),
            ("no pine trees, some forest", "forest", 9, 60),
        ]:
            with self.subTest(request):
                self.assertTrue(least <= self.shares(request).get(name, 0) <= most)
                self.assertEqual(self.report["not_understood"], [])

    def test_a_clause_that_is_not_understood_is_left_out_of_the_world(self):
        for clause in [
            "ban deserts, swamps and jungles",
            "I hate deserts",
            "banned: deserts",
            "deserts and swamps stink",
        ]:
            with self.subTest(clause):
                shares = self.shares(f"Mostly tundra. {clause}")
                self.assertEqual(self.report["not_understood"], [clause])
                self.assertEqual({"desert", "swamp", "jungle"} & set(shares), set())
                self.assertGreater(shares["tundra"], 60)

    def test_an_unknown_adjective_costs_only_itself(self):
        for request, word in [("a glum swamp", "glum"), ("spooky swamp", "spooky")]:
            self.assertGreater(self.shares(request)["swamp"], 60)
            self.assertEqual(self.report["not_understood"], [word])

    def test_a_clause_that_is_partly_read_gives_its_things_and_is_named(self):
        self.assertGreater(self.shares("long narrow swamps")["swamp"], 60)
        self.assertEqual(self.report["not_understood"], ["long narrow swamps"])

    def test_a_participle_or_a_genre_gives_no_order(self):
        for request, names in [
            ("tiles, a destroyed castle", ["castle"]),
            ("tiles for a city builder, one tower", ["tower"]),
            ("tiles, no buildings except one tower", ["tower"]),
        ]:
            with self.subTest(request):
                self.prompt(request)
                self.assertEqual([each["name"] for each in self.written()["structures"]], names)

    def test_what_a_world_cannot_hold_is_named(self):
        for request in ["60% craters", "a ring planet with rivers"]:
            self.assertIn(request.split(" ", 3)[-1], str(self.prompt(request)["not_done"]))
