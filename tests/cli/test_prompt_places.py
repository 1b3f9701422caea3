"""Places, counts and formations: each is looked for in the world, apart from the report."""

import itertools
import math
import re
from collections import Counter

from stand_in import PromptTest
from support import recipe, skip_if_brief

SIDE = 40


class PlaceTest(PromptTest):
    def make(self, request, *options):
        report = self.prompt(request, *options)
        self.assertEqual({each["status"] for each in report["parts"]}, {"met"}, report["parts"])
        self.area = report["area"]
        return report

    def edit(self, request):
        return self.make(request, "--edit", "world.json")

    def grid(self, channel):
        """Returns the values by their places, from -1 to 1, on a seed that was not measured."""
        options = ["--area", ",".join(map(str, self.area)), "--step", self.area[2] / SIDE]
        text = self.read("world.json").decode()
        rows = self.sample(text, "--channel", channel, "--seed", 7, "--approximate", *options)
        return {
            (2 * column / SIDE - 1, 2 * row / SIDE - 1): value
            for row, values in enumerate(rows)
            for column, value in enumerate(values)
        }

    def places_of(self, name):
        content = self.written()
        names = [each["name"] for each in content["biomes"] + content.get("overlays", [])]
        return [place for place, index in self.grid("biome").items() if names[int(index)] == name]

    def features(self, kind, *options):
        area = ",".join(map(str, self.area))
        return self.json("features", "world.json", "--kind", kind, "--area", area, *options)


class NewWorldTest(PlaceTest):
    def test_each_way_to_name_a_side(self):
        for request, way in [
            ("snow in the north", (0, 1)),
            ("in the east, snow", (1, 0)),
            ("the south is snow", (0, -1)),
            ("western snow", (-1, 0)),
            ("snow (north), desert (south)", (0, 1)),
            ("from desert in the south to snow in the north", (0, 1)),
            ("snow and ice up north", (0, 1)),
        ]:
            with self.subTest(request):
                self.make(f"tiles. {request}")
                places = self.places_of("snowfield")
                self.assertGreater(len(places), (0.1 if "ice" in request else 0.3) * SIDE**2)
                self.assertGreater(min(x * way[0] + y * way[1] for x, y in places), -0.15)

    def test_one_island_has_sea_all_round(self):
        self.make("one island, with beaches and a forest inland")
        heights = self.grid("height")
        self.assertLess(max(h for place, h in heights.items() if math.hypot(*place) > 0.95), 0)
        self.assertGreater(min(h for place, h in heights.items() if math.hypot(*place) < 0.4), 0)
        self.assertLess(max(math.hypot(*place) for place in self.places_of("forest")), 0.8)

    def test_a_volcano_is_the_summit_and_jungle_lies_round_it(self):
        self.make("a volcano at the centre, with jungle round it")
        heights = self.grid("height")
        self.assertLess(math.hypot(*max(heights, key=heights.get)), 0.1)
        self.assertEqual(len({(x > 0, y > 0) for x, y in self.places_of("jungle")}), 4)

    def test_a_canyon_cuts_every_line_across_it(self):
        self.make("Mars, with one huge canyon and ice at the poles")
        heights = self.grid("height")
        for column in {x for x, _ in heights}:
            across = [h for (x, y), h in heights.items() if x == column and abs(y) < 0.6]
            self.assertGreater(min(across[0], across[-1]) - min(across), 250)
        self.assertGreater(min(abs(y) for _, y in self.places_of("glacier")), 0.45)

    def test_structures_are_counted_and_joined(self):
        self.make("tiles: five temples in the north, and roads")
        temples = self.features("structure", "--seed", 7)
        self.assertEqual([each["y"] > 0 for each in temples], [True] * 5)
        self.assertGreaterEqual(len(self.features("road", "--seed", 7)), 3)

    def test_a_ring_has_caves_and_ores(self):
        self.make("a side-view planet with caves and ores")
        self.farwold("locate", "world.json", "cave")
        ores = {each["tile"] for each in self.written()["caves"]["ores"]}
        self.assertEqual(ores, {"coal", "copper", "iron"})

    def test_a_ring_has_as_many_structures_as_are_asked_for(self):
        self.make("a side-view planet, 6000 tiles long, with five towers")
        self.assertEqual(self.written()["ring"]["circumference"], 6000)
        self.area = [0, -1000, 6000, 2000]
        self.assertEqual(len(self.features("structure", "--seed", 7)), 5)

    def test_a_structure_stands_on_the_island_in_a_lake(self):
        self.make("an island in a lake, with a tower on the island")
        (tower,) = self.features("structure", "--seed", 7)
        self.assertLess(math.hypot(tower["x"], tower["y"]), 500)

    def test_a_biome_may_cover_a_landform(self):
        self.make("tiles, desert mountains")
        heights = self.grid("height")
        places = self.places_of("desert_mountains")
        self.assertGreater(len(places), 0.5 * SIDE**2)
        self.assertGreater(max(map(heights.get, places)), 60)

    def test_a_world_has_plants_unless_they_are_ruled_out(self):
        for request, expected in [("plains", True), ("plains, no plants", False)]:
            self.make(request)
            self.area = [0, 0, 3000, 100]
            self.assertEqual(bool(self.features("resource")), expected)

    def test_what_the_world_lacks_is_never_met(self):
        for request, words in [
            ("a ring planet with a river delta", "with a river delta"),
            ("a ring planet with snow in the north", "with snow in the north"),
            ("tiles, 50 islands", "50 islands"),
            ("tiles, 300 towers", "300 towers"),
            ("tiles, three boulders", "three boulders"),
            ("tiles, three forests", "three forests"),
        ]:
            with self.subTest(request):
                found = self.prompt(request)["parts"]
                self.assertIn(
                    "missed", [each["status"] for each in found if each["words"] == words]
                )

    def test_a_name_is_no_proof(self):
        (self.folder / "mine").mkdir()
        fields = {"$": {"circle": {"at": [0, 0], "radius": 0}}}
        for piece, request in [
            ({"name": "pan", "like": "salt_flats", "height": 90}, "tiles, pan"),
            ({"name": "fells", "like": "highlands", "words": ["icy fell"]}, "icy fells"),
            ({"name": "tor", "like": "mountain", "rise": 200}, "tiles, a tor"),
            ({"name": "gulches", "like": "canyons"}, "a ring planet with gulches"),
            (
                {"name": "mere", "like": "lake", "recipe": {"fields": fields, "shore": "$in"}},
                "tiles, a mere surrounded by steppe",
            ),
        ]:
            with self.subTest(request):
                self.write(piece, "mine/piece.json")
                parts = self.prompt(request, "--pieces", "mine")["parts"]
                self.assertEqual(parts[-1]["status"], "missed", parts)

    def test_phrases_are_read_as_what_they_describe(self):
        for request, claim in [
            ("an inland sea surrounded by steppe", "steppe round sea"),
            ("dunes along the shore, savanna behind them", "savanna inland"),
            ("a river, and huts by the water", "huts near river"),
            ("plains strewn with boulders", "plains"),
            ("lake country", "lake"),
            ("a river, and four camps along it", "4 camps near river"),
            ("islands, seven of them", "7 islands"),
            ("Kilimanjaro in the east", "1 volcano in the east"),
            ("a delta, sea to the north", "1 delta in the north"),
            ("a beach along the bottom", "1 sea in the south"),
            ("ringed by swamp", "swamp at the edges"),
            ("six villages, all connected", "all connected"),
            ("an archipelago", "archipelago"),
            ("cold mountains, snow on the tops", "snow on high ground"),
            ("tundra up top, steppe at the bottom", "steppe in the south"),
            ("plains and desert. four towers, all of them in the desert", "4 towers in desert"),
            ("a crater, with a camp at the bottom", "1 camp in crater"),
            ("a lake with an island in the middle of it", "1 island in lake"),
            ("a wall of mountains", "1 wall of mountains"),
            ("a ring of standing stones", "1 ring of standing stones"),
            ("one monastary", "1 monastery"),
            ("sixteen obelisks", "16 obelisks"),
            ("snowy mountians", "snowy mountains"),
            ("pineforest", "pine forest"),
            ("forest on both sides of a river", "forest near river"),
            ("no forest, villages or roads", "no villages"),
            ("a crater, and a camp at the edge of the map", "1 camp at the edges"),
        ]:
            with self.subTest(request):
                parts = self.make(f"tiles. {request}")["parts"]
                self.assertIn(claim, [each["claim"] for each in parts])

    def test_a_side_in_a_name_is_no_place(self):
        parts = self.prompt("tiles. South Dakota badlands")["parts"]
        self.assertEqual([each["claim"] for each in parts if each["claim"]], ["tiles", "badlands"])

    def materials(self):
        names = [each["name"] for each in self.written()["materials"]]
        return {place: names[int(index)] for place, index in self.grid("material").items()}

    def test_ground_with_no_place_is_the_country(self):
        self.make("tiles. steppe, with mountains in the west")
        self.assertGreater(len(self.places_of("steppe")), 0.55 * SIDE**2)

    def test_one_thing_may_have_two_places(self):
        self.make("tiles. forest in the north, forest in the south, a fort west and a fort east")
        forests = self.places_of("forest") + self.places_of("more_forest")
        self.assertEqual({y > 0 for _, y in forests}, {True, False})
        forts = self.features("structure", "--seed", 7)
        self.assertEqual(sorted(each["x"] > 0 for each in forts), [False, True])

    def test_snow_on_a_volcano_shows(self):
        self.make("Mount Fuji in a forest")
        heights, materials = self.grid("height"), self.materials()
        summit = sorted(heights, key=heights.get)[-12:]
        self.assertGreater(sum("snow" in materials[place] for place in summit), 7)

    def test_winter_lies_on_the_ground_that_is_there(self):
        self.make("forest with a tower")
        self.edit("make it winter")
        self.assertGreater(Counter(self.materials().values())["snow_cover"], 0.8 * SIDE**2)
        self.assertGreater(len(self.places_of("forest")), 0.6 * SIDE**2)

    def test_a_chasm_in_ice_is_of_ice(self):
        self.make("an ice moon with a chasm")
        self.assertLessEqual(
            set(self.materials().values()), {"glacier", "snowfield", "craters", "cliff"}
        )

    def test_wrecks_bring_no_sea_to_a_desert(self):
        self.make("tiles. desert with three wrecks")
        self.assertEqual(max(self.grid("water").values()), 0)
        self.assertEqual(len(self.features("structure", "--seed", 7)), 3)

    def test_mountains_that_have_a_place_stay_tall_in_a_flat_world(self):
        self.make("flat, with mountains in the north")
        heights = self.grid("height")
        south = [height for (_, y), height in heights.items() if y < -0.3]
        self.assertLess(max(south) - min(south), 100)
        self.assertGreater(max(heights.values()), max(south) + 400)

    def test_what_surrounds_the_centre_leaves_room_for_a_side(self):
        self.make("tiles. a castle in the centre, forest all around, desert to the north")
        self.assertGreater(len(self.places_of("desert")), 0.2 * SIDE**2)
        self.assertEqual(len({(x > 0, y > 0) for x, y in self.places_of("forest")}), 4)

    def test_level_ground_stays_level_among_mountains(self):
        self.make("a salt flat with mountains all around it")
        heights = self.grid("height")
        salt = sorted(heights[place] for place in self.places_of("salt_flats"))
        self.assertLess(salt[-len(salt) // 10] - salt[len(salt) // 10], 50)

    def test_heights_and_hollows_in_the_plural(self):
        for request, relief in [("tiles, canyons", 50), ("tiles, highlands", 60)]:
            self.make(request)
            heights = [h for h in self.grid("height").values() if h > 0]
            self.assertGreater(max(heights) - min(heights), relief, request)

    def test_a_small_ring_with_lakes(self):
        self.make("a small ring planet with lakes")
        self.assertLess(self.written()["ring"]["circumference"], 10000)

    def test_a_formation_that_its_piece_does_not_make_is_missed(self):
        (self.folder / "mine").mkdir()
        fields = {"$": {"circle": {"at": [0, 0], "radius": 0}}}
        for land, status in [("$in", "missed"), ("$in + $h * smoothstep($r, 0, $)", "met")]:
            tor = {"name": "tor", "like": "mountain", "recipe": {"fields": fields, "land": land}}
            self.write(tor, "mine/tor.json")
            self.assertEqual(self.prompt("a tor", "--pieces", "mine")["parts"][0]["status"], status)


class EditTest(PlaceTest):
    def test_structures_come_change_in_number_and_go(self):
        self.make("top-down island")
        for request, count in [
            ("add four watchtowers", 4),
            ("add two more towers", 6),
            ("connect the towers with roads", 6),
            ("remove the towers", 0),
        ]:
            self.edit(request)
            self.assertEqual(len(self.features("structure")), count, request)

    def test_a_structure_that_the_recipe_needs_loses_its_sites(self):
        self.make("remove the villages", "--edit", "continents")
        self.area = [-10000, -10000, 20000, 20000]
        self.assertEqual(self.features("structure", "--name", "village"), [])

    def test_a_number_in_a_clause_that_is_not_read_adds_nothing(self):
        self.make("tiles, plains with six camps")
        request = "whittle it to three camps and join them with roads"
        self.prompt(request, "--edit", "world.json")
        self.assertEqual(len(self.features("structure")), 6)

    def test_roads_between_what_is_added(self):
        self.write(recipe({"name": "plains", "height": 20}))
        self.edit("add three towers with roads between them")
        self.assertGreaterEqual(len(self.features("road")), 2)

    def test_a_formation_and_placed_ground_fit_any_recipe(self):
        self.write(recipe({"name": "plains", "height": 20}))
        self.edit("put a volcano in the west and add a forest in the east")
        heights = self.grid("height")
        self.assertLess(max(heights, key=heights.get)[0], -0.3)
        self.assertGreater(min(x for x, _ in self.places_of("forest")), -0.15)
        self.edit("remove the volcano")
        self.assertEqual(max(self.grid("height").values()), 20)

    def test_caves_come_with_their_ore(self):
        self.write(recipe({"name": "plains", "height": 90}))
        self.edit("add caves with gold in them")
        self.assertEqual([each["tile"] for each in self.written()["caves"]["ores"]], ["gold"])

    def test_a_biome_gives_way_to_a_kind_of_itself(self):
        self.write(recipe({"name": "forest", "height": 20}, {"name": "plains", "height": 20}))
        self.edit("swap the forest for jungle")
        self.assertEqual(self.places_of("forest"), [])

    def test_a_material_retreats_with_its_biome(self):
        content = recipe({"name": "forest", "height": 20}, {"name": "plains", "height": 20})
        content["materials"] = [{"name": "grass"}, {"name": "forest_floor", "weight": "height > 0"}]
        self.write(content)
        self.edit("less forest")
        materials = list(self.grid("material").values())
        self.assertLess(materials.count(1), 0.45 * len(materials))

    def test_more_shows_on_the_one_ring_that_a_seed_gives(self):
        def water(name):
            options = ["--channel", "water", "--area", "0,0,10000,1", "--step", 10]
            row = self.farwold("sample", name, *options).stdout.decode()
            return sum(float(depth) > 0 for depth in row.split(","))

        self.make("more lakes", "--edit", "ring")
        self.assertGreater(water("world.json"), 1.15 * water("ring"))

    def test_a_ring_keeps_its_lakes_under_a_great_change(self):
        self.make("mostly snow", "--edit", "ring")
        (check,) = self.prompt("less water", "--edit", "world.json")["checks"]
        self.assertGreater(float(check["what"].split()[-1]), 8)
        self.assertIn("snowfield ground", [each["name"] for each in self.written()["tiles"]])

    def test_plants_grow_round_what_is_added(self):
        self.make("tiles, only forest, no sea")
        self.edit("add a lake")
        self.area = [330, -20, 60, 40]
        self.assertGreater(len(self.features("resource")), 50)

    def test_a_canyon_crosses_a_country_and_mountains_rise_from_a_flat_one(self):
        self.make("flat plains, no sea")
        self.edit("add mountains in the south")
        self.assertGreater(max(self.grid("height").values()), 320)
        self.edit("cut a canyon across it")
        self.area = [-14000, -14000, 28000, 28000]
        self.assertGreater(max(x for x, _ in self.places_of("canyon")), 0.8)

    def test_what_is_not_met_is_undone(self):
        before = self.read(self.write(recipe({"name": "sea", "height": -20})))
        self.assertIn("missed", self.error("prompt", "--edit", "world.json", "add two castles"))
        self.assertEqual(self.read("world.json"), before)

    def test_what_is_added_leaves_no_step_in_high_ground(self):
        for request in ["add a river", "add a lake"]:
            with self.subTest(request):
                self.write(recipe({"name": "lake", "height": 300}))
                self.edit(request)
                options = ["--area", "0,-4000,1,8000", "--step", 5]
                heights = [row[0] for row in self.sample(self.written(), *options)]
                self.assertLess(min(heights), 0)
                self.assertLess(max(abs(a - b) for a, b in itertools.pairwise(heights)), 15)


class ContentsTest(PlaceTest):
    """A recipe's own entries, under its own names."""

    def setUp(self):
        super().setUp()
        tiles = [{"name": "trunk", "sprite": "tree"}, {"name": "clump", "sprite": "bush"}]
        resources = [
            {"name": "birch", "tile": "trunk", "density": 0.004},
            {"name": "zinnia", "tile": "clump", "density": {"plains": 0.004, "hills": 0.004}},
        ]
        biomes = {"name": "plains", "height": 20}, {"name": "hills", "height": 20}
        self.write(recipe(*biomes, tiles=tiles, resources=resources))

    def counts(self):
        self.area = [0, 0, 500, 500]
        return Counter(each["name"] for each in self.features("resource", "--seed", 7))

    def test_a_resource_is_scaled_or_removed_alone(self):
        before = self.counts()
        self.edit("double the zinnias")
        self.assertAlmostEqual(self.counts()["zinnia"] / before["zinnia"], 2, delta=0.3)
        self.edit("cut down the trees")
        self.assertEqual(set(self.counts()), {"zinnia"})

    def test_a_structure_goes_by_another_of_its_names_and_leaves_its_roads(self):
        self.edit("add two castles and three towers with roads between them")
        area = self.area
        self.edit("lose the forts")
        self.area = area
        self.assertEqual([each["name"] for each in self.features("structure")], ["tower"] * 3)
        self.assertEqual(self.written()["roads"][0]["between"], ["tower"])

    def test_a_structure_outlasts_a_biome_that_it_is_named_after(self):
        self.edit("add a tower")
        self.write(self.read("world.json").decode().replace('"tower"', '"hills_tower"'))
        self.edit("remove the hills")
        self.assertEqual(self.written()["structures"][0]["name"], "hills_tower")

    def test_a_climate_that_is_kept_is_not_changed(self):
        self.assertIn("no change", self.error("prompt", "--edit", "highlands", "keep it cold"))

    def test_peaks_are_not_sunk_below_their_slopes(self):
        land = {"noise": "perlin", "scale": 900, "range": [10, 500], "spread": "even"}
        biomes = {"name": "peaks", "when": "land > 400"}, {"name": "meadow"}
        biomes = [{**each, "height": "land"} for each in biomes]
        self.write(recipe(*biomes, fields={"land": land}, blend={"radius": 32}))
        self.edit("make the peaks half as tall")
        self.assertAlmostEqual(max(self.grid("height").values()), 250, delta=30)

    def test_a_ring_changes_its_size(self):
        self.make("make the planet twice as big", "--edit", "ring")
        self.assertEqual(self.written()["ring"]["circumference"], 20000)

    @skip_if_brief
    def test_one_tree_takes_the_place_of_another(self):
        self.make("replace birch with oak", "--edit", "highlands")
        self.area = [0, 0, 600, 600]
        names = {each["name"] for each in self.features("resource")}
        self.assertEqual(names & {"birch", "oak"}, {"oak"})

    def test_a_climate_with_no_temperature_cools_from_the_usual_one(self):
        original = self.read(self.write(recipe({"name": "plains", "height": 1}, climate={})))
        self.edit("colder")
        options = ["--channel", "temperature", "--area", "0,0,1,90000", "--step", 9000]
        before, after = (
            self.sample(text.decode(), *options) for text in [original, self.read("world.json")]
        )
        for (was,), (now,) in zip(before, after, strict=True):
            self.assertAlmostEqual(was - now, 5, delta=0.01)

    def test_a_climate_cools_and_the_snow_line_falls(self):
        def snow(name):
            options = ["--area", "-8000,-8000,16000,16000", "--step", 400, "--approximate"]
            text = self.farwold("sample", name, "--channel", "material", *options).stdout.decode()
            names = [each["name"] for each in self.written()["materials"]]
            return re.findall(r"\d+", text).count(str(names.index("snow")))

        self.make("bring the snow line down", "--edit", "highlands")
        self.assertGreater(snow("world.json"), 1.2 * snow("highlands"))


class RevisionTest(PlaceTest):
    """Changes to the layout of a recipe that `prompt` wrote."""

    def test_a_lake_moves_grows_and_gains_another(self):
        def water():
            return [place for place, depth in self.grid("water").items() if depth > 0]

        self.make("tiles, a lake in the north")
        self.edit("move the lake to the south")
        moved = water()
        self.assertLess(max(y for _, y in moved), 0)
        self.edit("make the lake smaller")
        self.assertLess(len(water()), 0.85 * len(moved))
        self.assertIn("2 in the area", self.edit("add another lake")["parts"][0]["measured"])

    def test_ground_is_put_round_a_formation_that_is_there(self):
        self.make("tiles, a lake in the middle")
        self.edit("surround the lake with jungle")
        self.assertEqual(len({(x > 0, y > 0) for x, y in self.places_of("jungle")}), 4)

    def test_a_side_gives_way_and_the_users_own_changes_stay(self):
        self.make("tiles, snow in the north and desert in the south")
        text = self.read("world.json").decode().replace('"format": 1,', '"format": 1, // Mine.')
        self.write(text.replace('"smallest_patch": 25', '"smallest_patch": 9'))
        self.edit("turn the south into jungle")
        self.assertLess(max(y for _, y in self.places_of("jungle")), 0.15)
        self.assertEqual(self.places_of("desert"), [])
        self.assertEqual(self.written()["smallest_patch"], 9)
        self.assertIn(b"// Mine.", self.read("world.json"))

    def test_a_key_that_the_user_has_changed_is_never_overwritten(self):
        self.make("tiles, a lake")
        text = self.read("world.json").decode().replace('"fields": {', '"fields": { "mine": 1,')
        before = self.read(self.write(text))
        self.assertIn(
            "missed", self.error("prompt", "--edit", "world.json", "make the lake smaller")
        )
        self.assertEqual(self.read("world.json"), before)

    def test_a_count_falls_and_what_is_added_is_apart_from_what_was_there(self):
        self.make("tiles, five lakes")
        self.assertIn("3 in the area", self.edit("two fewer lakes")["parts"][0]["measured"])
        self.assertEqual(
            self.edit("add a lake in the north")["parts"][0]["claim"], "1 lake in the north"
        )
        fields = self.written()["fields"]
        self.assertEqual(
            sum("circle" in each for each in fields.values() if isinstance(each, dict)), 4
        )

    def test_what_would_lose_more_than_was_asked_is_refused(self):
        self.make("tiles, desert in the north, forest in the south, three lakes, ten temples")
        before = self.read("world.json")
        for request in [
            "add snow in the north, keep the desert",
            "replace a lake with a volcano",
            "replace two temples with castles",
            "the temples have ugly doors, remove them",
            "move the forest to the south",
        ]:
            with self.subTest(request):
                self.error("prompt", "--edit", "world.json", request)
                self.assertEqual(self.read("world.json"), before)
