"""A recipe's Tiled tileset, in `export`, `map` and `check`."""

import collections
import json
import shutil

from exports import ExportTest, read_gids, read_layer
from formats import read_png
from support import RECIPES, VILLAGE, recipe, tile
from tilesets import (
    BLOTCHES,
    CHAIN,
    COLORS,
    OPEN,
    SLOTS,
    STAR,
    USED,
    plain_tileset,
    wang_tileset,
    write_world,
)

SIDE = 40
AREA = f"--area=0,0,{SIDE},{SIDE}"
# By the biome's index in BLOTCHES.
TERRAIN_OF = [2, 3, 4, 1]
LAWN = recipe({"name": "lawn"}, tileset="art/set.tsj")


def cells(margin=0):
    return [(x, y) for y in range(margin, SIDE - margin) for x in range(margin, SIDE - margin)]


class TilesetTest(ExportTest):
    def lay(self, tileset, *arguments, world=BLOTCHES, folder="out"):
        """Returns the notes, and the map if there is only one."""
        command = ["export", write_world(self, tileset, world), "--to=tiled", "--force"]
        notes = self.farwold(*command, "-o", folder, *(arguments or [AREA])).stderr.decode()
        path = self.folder / folder / "map.tmj"
        return notes, path.exists() and json.loads(path.read_bytes())

    def wang_ids(self, tileset, tmj):
        ids = {tile["tileid"] + 1: tile["wangid"] for tile in tileset["wangsets"][0]["wangtiles"]}
        return [[ids[gid] for gid in row] for row in read_gids(tmj, "ground")]

    def terrains(self):
        rows = self.sample(BLOTCHES, "--channel=biome", AREA)
        return [[TERRAIN_OF[int(value)] for value in row] for row in reversed(rows)]

    def assert_matched(self, ids):
        for x, y in cells(1):
            own, east, south = ids[y][x], ids[y][x + 1], ids[y + 1][x]
            self.assertEqual(own[1:4], [east[7], east[6], east[5]], (x, y))
            self.assertEqual(own[3:6], [south[1], south[0], south[7]], (x, y))


class BordersTest(TilesetTest):
    def test_a_slot_is_the_highest_terrain_at_a_corner_and_otherwise_the_lowest(self):
        two = {**BLOTCHES, "tileset": {"file": "art/set.tsj", "tiles": {"c": "b", "d": "a"}}}
        terrains = [[{3: 2, 4: 1}.get(own, own) for own in row] for row in self.terrains()]
        for kind, pick in [("corner", max), ("edge", min), ("mixed", min)]:
            tileset = wang_tileset(kind, [(1, 2)])
            notes, tmj = self.lay(tileset, world=two)
            ids = self.wang_ids(tileset, tmj)
            self.assertEqual(notes, "")
            for x, y in cells(1):
                for slot in USED[kind]:
                    right, down = SLOTS[slot]
                    around = [terrains[y + j][x + i] for i in {0, right} for j in {0, down}]
                    self.assertEqual(ids[y][x][slot], pick(around), (kind, x, y, slot))

    def test_order_turns_that_round(self):
        tiles = {"c": "b", "d": "a"}
        world = {**BLOTCHES, "tileset": {"file": "art/set.tsj", "tiles": tiles, "order": ["b"]}}
        tileset = wang_tileset("corner", [(1, 2)])
        ids, terrains = self.wang_ids(tileset, self.lay(tileset, world=world)[1]), self.terrains()
        own = {tuple(ids[y][x]) for x, y in cells() if terrains[y][x] in (1, 4)}
        self.assertEqual(own, {(0, 1) * 4})

    def test_missing_transitions_are_named_and_borders_still_match(self):
        def is_no_diagonal(own):
            return not own[1] == own[5] != own[3] == own[7]

        for kind, pairs, keeps, named in [
            ("corner", STAR, is_no_diagonal, '"b" and "c"'),
            ("corner", CHAIN, any, '"a" and "c"'),
            ("edge", STAR, any, '"b" and "c"'),
            ("mixed", STAR, any, '"b" and "c"'),
        ]:
            with self.subTest(kind=kind, pairs=pairs):
                tileset = wang_tileset(kind, pairs, keeps=keeps)
                notes, tmj = self.lay(tileset)
                self.assertIn(f"of {named}, so borders were moved", notes)
                self.assertNotIn("do not match", notes)
                ids = self.wang_ids(tileset, tmj)
                self.assert_matched(ids)
                self.assertLessEqual({1, 2, 3, 4}, {v for x, y in cells() for v in ids[y][x]})

    def test_what_cannot_be_matched_is_said(self):
        notes, _ = self.lay(wang_tileset("corner", [(1, 2), (3, 4)]))
        self.assertIn('of "a" and "c", so some borders do not match', notes)
        tileset = {**wang_tileset("corner", [(1, 2), (1, 3)]), "tiles": [{"id": 0, "type": "d"}]}
        self.assertIn('no terrain set has both "d" and "a"', self.lay(tileset)[0])

    def test_a_cell_is_the_same_in_any_area_and_cut(self):
        tileset = wang_tileset("corner", CHAIN, turns=True)
        tileset["transformations"]["preferuntransformed"] = False
        whole = read_gids(self.lay(tileset, "--area=-20,-90,30,140")[1], "ground")
        self.assertGreater(len({gid >> 29 for row in whole for gid in row}), 3)
        self.lay(tileset, "--area=-13,-80,21,70", "--tile=7", "--threads=2")
        for across in range(3):
            for along in range(10):
                part = read_gids(json.loads(self.read(f"out/map_{across}_{along}.tmj")), "ground")
                rows = whole[60 + 7 * along :][:7]
                self.assertEqual(part, [row[7 + 7 * across :][:7] for row in rows])

    def test_open_terrains_are_stacked_so_that_the_highest_shows(self):
        notes, tmj = self.lay(wang_tileset("corner", OPEN))
        self.assertEqual(notes, "")
        self.assertIn("ground_3", [layer["name"] for layer in tmj["layers"]])
        drawn = self.bare_map(BLOTCHES, AREA, "--zoom=3", "--no-marks")
        terrains = self.terrains()
        for x, y in cells(1):
            highest = max(terrains[y + j][x + i] for i in (0, 1) for j in (0, 1))
            self.assertEqual(drawn[3 * y + 2][3 * x + 2], COLORS[highest][:3], (x, y))

    def test_open_blobs_lie_on_the_ground_beside_them(self):
        tileset = wang_tileset("mixed", [(0, 2)])
        tileset["tiles"] = [{"id": 46, "type": "lawn"}, {"id": 47, "type": "b"}]
        tileset |= {"tilecount": 48, "imagewidth": 144}
        pond = {"name": "b", "when": "x >= 2 and x < 5 and y >= 2 and y < 5 or x == 7 and y == 3"}
        _, tmj = self.lay(
            tileset, "--area=0,3,9,1", world=recipe(pond, {"name": "lawn"}, tileset="art/set.tsj")
        )
        ids = [each["wangid"] for each in tileset["wangsets"][0]["wangtiles"]]
        west, full, east = (
            1 + ids.index(own) for own in ([2] * 5 + [0] * 3, [2] * 8, [2, 0, 0, 0, 2, 2, 2, 2])
        )
        self.assertEqual(read_gids(tmj, "ground"), [[47, 47, 47, full, 47, 47, 47, 47, 47]])
        self.assertEqual(read_gids(tmj, "ground_2"), [[0, 0, west, 0, east, 0, 0, 48, 0]])

    def test_borders_go_on_under_an_open_path(self):
        tileset = wang_tileset("corner", [(1, 2)])
        paths = [{"tileid": 16, "wangid": [0, 0, 1, 0, 0, 0, 1, 0]}]
        tileset["wangsets"] += [{"type": "edge", "colors": [{"name": "lane"}], "wangtiles": paths}]
        tileset |= {"tilecount": 17, "imagewidth": 51}
        biomes = [{"name": "lane", "when": "y == 9"}, {"name": "b", "when": "x > y"}, {"name": "a"}]
        notes, tmj = self.lay(tileset, world=recipe(*biomes, tileset="art/set.tsj"))
        self.assertEqual((notes, read_gids(tmj, "ground_2")[SIDE - 10]), ("", [17] * SIDE))
        self.assert_matched(self.wang_ids(tileset, tmj))

    def test_a_floor_of_a_terrain_gets_its_borders_in_the_ground(self):
        tiles = {"turf": "a", "boards": "b"}
        world = {**VILLAGE, "tileset": {"file": "art/set.tsj", "tiles": tiles}}
        tileset = wang_tileset("corner", [(1, 2)])
        ids = self.wang_ids(tileset, self.lay(tileset, "--area=35,35,11,11", world=world)[1])
        self.assertEqual(ids[5][5], [0, 2] * 4)
        self.assertEqual(ids[5][2], [0, 2, 0, 2, 0, 1, 0, 1])

    def test_a_ring_s_ground_ends_at_the_air(self):
        world = recipe(
            {"name": "hill", "height": 4},
            ring={"circumference": 40, "segment_length": 20},
            tileset={"file": "art/set.tsj", "tiles": {"grass": "a", "soil": "a"}},
        )
        tileset = wang_tileset("corner", [(0, 1)])
        ids = [each["wangid"] for each in tileset["wangsets"][0]["wangtiles"]]
        rows = read_gids(self.lay(tileset, "--area=-2,2,4,3", world=world)[1], "ground")
        top, full = (1 + ids.index(own) for own in ([0, 0, 0, 1, 0, 1, 0, 0], [0, 1] * 4))
        self.assertEqual(rows, [[0] * 4, [top] * 4, [full] * 4])
        drawn = self.bare_map(world, "--area=-2,2,4,3", "--zoom=3", "--no-marks")
        self.assertEqual((drawn[3][0], drawn[5][0]), ((0x9C, 0xC8, 0xEE), COLORS[1][:3]))


class TilesTest(TilesetTest):
    def test_variants_follow_their_probabilities_and_the_seed(self):
        weights = [1, 0.25, 0, 0.75]
        tiles = [{"id": i, "type": "Lawn", "probability": own} for i, own in enumerate(weights)]
        first, second = (
            read_gids(
                self.lay(plain_tileset(5, tiles=tiles), "--size=100", seed, world=LAWN)[1], "ground"
            )
            for seed in ("--seed=1", "--seed=2")
        )
        self.assertNotEqual(first, second)
        counts = collections.Counter(gid for row in first for gid in row)
        self.assertEqual(set(counts), {1, 2, 4})
        for gid, count in counts.items():
            self.assertAlmostEqual(count, 5000 * weights[gid - 1], delta=200)

    def test_each_way_of_naming_a_tile(self):
        named = {"id": 2, "properties": [{"name": "name", "value": " Dry grass "}]}
        tileset = plain_tileset(5, tiles=[{"id": 1, "class": "turf"}, named])
        for art, gids in [
            ("turf", {2}),
            ("dry_grass", {3}),
            ("set#4", {5}),
            (["turf", "set#0"], {1, 2}),
            ("", {0}),
        ]:
            world = {**LAWN, "tileset": {"file": "art/set.tsj", "tiles": {"lawn": art}}}
            notes, tmj = self.lay(tileset, "--size=8", world=world)
            self.assertEqual({gid for row in read_gids(tmj, "ground") for gid in row}, gids)
            self.assertEqual(notes, "")

    def test_a_tile_with_no_art_is_named_and_has_a_placeholder(self):
        tileset = plain_tileset(2, tiles=[{"id": 0, "type": "turf"}, {"id": 1, "type": "brick"}])
        world = {**VILLAGE, "tileset": "art/set.tsj"}
        notes, tmj = self.lay(tileset, "--area=37,38,7,5", world=world)
        self.assertIn("placeholders: boards, gate, chest\n", notes)
        self.assertEqual(read_layer(tmj, "top")[1][:3], [2, "chest", "boards"])
        self.assertEqual((tmj["tilewidth"], tmj["tilesets"][0]["source"]), (3, "../art/set.tsj"))
        warnings = self.json("check", "world.json")["warnings"]
        self.assertEqual(sum("has no art" in each["cause"] for each in warnings), 10)

    def test_ids_stay_when_tiles_are_added_anywhere(self):
        added = [tile(f"new{i}", "wall", "#123456") for i in range(40)]
        old = VILLAGE["tiles"]
        more = {**VILLAGE, "tiles": [*added[:20], *old[:3], *added[20:], *old[3:]]}
        art = plain_tileset(2, tiles=[{"id": 1, "type": "turf"}])
        for keys in ({}, {"tileset": "art/set.tsj"}):
            maps = [
                self.lay(art, "--area=30,30,20,20", world=own | keys)[1] for own in (VILLAGE, more)
            ]
            for layer in ("ground", "water", "top"):
                self.assertEqual(*(read_gids(tmj, layer) for tmj in maps))
            self.assertGreater(len({gid for row in read_gids(maps[0], "top") for gid in row}), 8)

    def test_an_id_follows_from_the_name_and_a_clash_is_said(self):
        def slot(name):
            value = 0x811C9DC5
            for byte in name.encode():
                value = (value ^ byte) * 0x01000193 % 2**32
            return 1 + value % (2**18 - 1)

        seen = {}
        second = next(
            name for i in range(9999) if seen.setdefault(slot(name := f"t{i}"), name) != name
        )
        first = seen[slot(second)]
        world = self.write(recipe({"name": first}, tiles=[{"name": first}, {"name": second}]))
        result = self.farwold("export", world, "--to=tiled", "--dry-run", "--json")
        ids = [each["id"] for each in json.loads(result.stdout)["placeholders"]]
        self.assertEqual(ids, [16 * slot(first), 16 * slot(first) + 16, 0])
        self.assertIn(f'"{second}" gives the id of an earlier tile', result.stderr.decode())

    def test_the_key_changes_no_fingerprint(self):
        bare = {key: value for key, value in BLOTCHES.items() if key != "tileset"}
        prints = [
            self.export(own, "png16", "--size=2", "--force")["fingerprint"]
            for own in (bare, BLOTCHES)
        ]
        self.assertEqual(*prints)


class FilesTest(TilesetTest):
    def test_xml_of_any_age_is_read_as_json_is(self):
        tileset = wang_tileset("corner", [(1, 2), (1, 3), (1, 4)])
        wanted = read_gids(self.lay(tileset)[1], "ground")
        tiles = tileset["wangsets"][0]["wangtiles"]
        new = '<wangsets><wangset name="all" type="corner">{}{}</wangset></wangsets>'.format(
            "".join(f'<wangcolor name="{name}"/>' for name in "abcd"),
            "".join(
                f'<wangtile tileid="{t["tileid"]}" wangid="{str(t["wangid"])[1:-1]}"/>'
                for t in tiles
            ),
        )
        old = "<terraintypes>{}</terraintypes>".format(
            "".join(f'<terrain name="{name}"/>' for name in "abcd")
        )
        for each in tiles:
            corners = ",".join(str(each["wangid"][slot] - 1) for slot in (7, 1, 5, 3))
            old += f'<tile id="{each["tileid"]}" terrain="{corners}"/>'
        for body, encoding in [(new, "utf-8"), (new, "utf-16"), (old, "utf-8-sig")]:
            head = '<tileset tilewidth="3" tileheight="3">\r\n<image source="set.png"/>'
            text = f"{head}{body}</tileset>"
            (self.folder / "art/set.tsx").write_bytes(text.encode(encoding))
            self.assertEqual(
                read_gids(self.lay(tileset, AREA, "--tileset=art/set.tsx")[1], "ground"), wanted
            )

    def test_a_sheet_s_margin_spacing_and_transparent_colour(self):
        tileset = wang_tileset("corner", [(1, 2)])
        write_world(self, tileset)
        # The second row of pixels is all unused, and the last has the tiles' south corners.
        keys = {"tilewidth": 1, "tileheight": 1, "margin": 2, "spacing": 2, "wangsets": []}
        for clear, shown in [("#00c800", COLORS[1][:3]), ("#c80000", (0x20, 0x24, 0x28))]:
            own = {
                **tileset,
                **keys,
                "transparentcolor": clear,
                "tiles": [{"id": 1, "type": "lawn"}],
            }
            self.write(own, "art/set.tsj")
            self.assertEqual(tileset["wangsets"][0]["wangtiles"][1]["wangid"][3], 1)
            self.assertEqual(self.bare_map(LAWN, "--area=5,5,1,1", "--no-marks"), [[shown]])

    def test_tiles_may_be_stretched_to_the_recipe_s_cell(self):
        tileset = {**wang_tileset("corner", STAR), "tilerendersize": "grid"}
        write_world(self, tileset)
        drawing = ("--area=0,0,9,9", "--zoom=6", "--no-marks")
        larger = {**BLOTCHES, "tileset": {"file": "art/set.tsj", "tile_size": 12}}
        self.assertEqual(self.bare_map(larger, *drawing), self.bare_map(BLOTCHES, *drawing))
        self.assertEqual(self.lay(tileset, world=larger)[1]["tilewidth"], 12)

    def test_files_are_found_from_the_recipe_and_the_manifest_makes_the_same(self):
        shutil.copytree(RECIPES.parent / "examples/tiled", self.folder / "Zoë's 世界")
        command = ["export", "Zoë's 世界/world.json", "--to=tiled", "--size=24", "-o"]
        manifest = self.json(*command, "maps/a")
        sources = [own.get("source") for own in json.loads(self.read("maps/a/map.tmj"))["tilesets"]]
        self.assertEqual(
            sources, ["../../Zoë's 世界/terrain.tsx", "../../Zoë's 世界/trees.tsx", None]
        )
        top, self.folder = self.folder, self.folder / "maps/a"
        self.farwold(*manifest["arguments"], "-o", "../b")
        self.folder = top
        self.assertEqual(self.contents("maps/a"), self.contents("maps/b"))
        with (top / "Zoë's 世界/trees.tsx").open("a") as file:
            file.write("\n")
        self.assertIn('"tilesets" differs', self.error(*command, "maps/a"))

    def test_a_map_is_not_drawn_over_its_tileset_s_image(self):
        world = write_world(self, wang_tileset("edge", STAR))
        self.assertIn("it is the input", self.error("map", world, "--zoom=3", "-o", "art/set.png"))
        drawn = read_png(self.farwold("map", world, "--zoom=3", "--size=60", "-o", "-").stdout)
        self.assertIn(COLORS[2][:3], drawn[30])

    def test_placeholders_are_not_written_or_removed_through_a_link(self):
        self.export(VILLAGE, "tiled", "--size=4")
        (self.folder / "out/tiles").rename(self.folder / "mine")
        (self.folder / "out/tiles").symlink_to(self.folder / "mine")
        before = self.contents("mine")
        for target in ("tiled", "png16"):
            self.assertIn(
                "a link named tiles", self.refusal(VILLAGE, target, "--size=5", "--force")
            )
        self.assertEqual(self.contents("mine"), before)

    def test_faults_are_named(self):
        good = wang_tileset("corner", STAR)
        wang = good["wangsets"][0]

        def with_tile(**keys):
            return {
                "wangsets": [{**wang, "wangtiles": [{"tileid": 0, "wangid": [0, 1] * 4, **keys}]}]
            }

        write_world(self, good)
        for change, cause in [
            ({"orientation": "orthogonal"}, "is a map, not a tileset"),
            ({"grid": {"orientation": "isometric"}}, "is isometric"),
            ({"tilewidth": 0}, '"tilewidth" must be a whole number'),
            ({"image": "gone.png"}, "gone.png, which art"),
            ({"image": "set.tsj"}, "as a PNG"),
            ({"tileheight": 4}, "lies outside set.png"),
            ({"tiles": [{"id": 0, "probability": -1}]}, "probability of tile 0"),
            ({"tiles": [{"id": 70000}]}, "from 0 to 65535"),
            ({"wangsets": [{"cornercolors": []}]}, "before Tiled 1.5"),
            (with_tile(wangid=[1]), "must be 8 numbers"),
            (with_tile(wangid=[9] * 8), "that its set does not list"),
            (with_tile(tileid=999), "no image for tile 999"),
            ("<tileset><image></tileset>", "set.tsj:1:19: this is not Tiled's XML"),
            ('{"tilewidth": 3,\n}', "set.tsj:2:1: this is not valid JSON"),
            ("<a>" * 99, "nested over 64"),
            ("", "no element found"),
        ]:
            self.write(change if isinstance(change, str) else {**good, **change}, "art/set.tsj")
            self.assertIn(cause, self.error("map", "world.json", "--zoom=3", "-o", "a.png"))
        write_world(self, {**good, "tiles": [{"id": 0, "type": "grass"}]})
        for keys, cause in [
            ({"file": "set.tsj"}, "cannot read set.tsj, which world.json names"),
            ({"tiles": {"a": "grasss"}}, 'terrain "grasss"; did you mean "grass"?'),
            ({"tiles": {"lava": "a"}}, 'unknown tile "lava"'),
            ({"tiles": {"a": ["a", "b"]}}, "cannot be one of several variants"),
            ({"order": ["sand"]}, 'has no terrain "sand"'),
        ]:
            world = {**BLOTCHES, "tileset": {"file": "art/set.tsj", **keys}}
            self.assertIn(cause, self.refusal(world, "tiled"))
        self.assertNotIn("out", self.files())
