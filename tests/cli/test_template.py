"""`farwold template`: a building drawn in Tiled becomes a structure."""

import base64
import gzip
import json
import struct
import zlib

from support import HUT_ROWS, VILLAGE, ProgramTest, area_of, tile
from tilesets import plain_tileset, wang_tileset

GIDS = {" ": 0, ".": 1, "#": 2, "+": 3, "c": 4}
KEY = {"#": "brick", "+": "gate", ".": "boards", "c": "chest"}
CLASSES = [{"id": gid - 1, "type": KEY[symbol]} for symbol, gid in GIDS.items() if gid]
TILESET = plain_tileset(6, tiles=CLASSES)
TILESET_XML = (
    '<tileset {} name="set" tilewidth="3" tileheight="3"><image source="set.png"/>{}</tileset>'
)
TILES_XML = "".join(f'<tile id="{each["id"]}" type="{each["type"]}"/>' for each in CLASSES)
PLAN = ["####  ", "#c.###", "#....+", "######"]
ROOM = ["#####", "#...#", "#...#", "#####"]
FLIPS = [0, 0x80000000, 0x60000000, 0xF0000000]
LOCKED = {**VILLAGE, "tiles": [*VILLAGE["tiles"], tile("vault", "door", "#303030", locked=True)]}


def gids_of(rows):
    return [GIDS[symbol] | FLIPS[i % 4] * (symbol != " ") for i, symbol in enumerate("".join(rows))]


def zstd(data):
    """A frame of one raw block, as RFC 8878 has it."""
    header = struct.pack("<IBI", 0xFD2FB528, 0xA0, len(data))
    return header + (len(data) << 3 | 1).to_bytes(3, "little") + data


PACKERS = {"": bytes, "gzip": gzip.compress, "zlib": zlib.compress, "zstd": zstd}


def packed(gids, method):
    return base64.b64encode(PACKERS[method](struct.pack(f"<{len(gids)}I", *gids))).decode()


def layer(rows, **keys):
    size = {"width": len(rows[0]), "height": len(rows)}
    return {"type": "tilelayer", "name": "walls", **size, "data": gids_of(rows), **keys}


def objects(*listed):
    return {"type": "objectgroup", "name": "things", "objects": listed}


def thing(column, row, kind, values=None, **keys):
    listed = [{"name": name, "value": value} for name, value in (values or {}).items()]
    place = {"x": 3 * column, "y": 3 * row, "width": 3, "height": 3}
    return {"type": kind, **place, "properties": listed, **keys}


def tmj(*layers, **keys):
    heading = {"orientation": "orthogonal", "tilewidth": 3, "tileheight": 3}
    return {**heading, "tilesets": [{"firstgid": 1, **TILESET}], "layers": layers, **keys}


def tmx(body, infinite=0, tileset=None):
    tileset = tileset or TILESET_XML.format('firstgid="1"', TILES_XML)
    heading = f'orientation="orthogonal" tilewidth="3" tileheight="3" infinite="{infinite}"'
    return f'<?xml version="1.0"?>\n<map {heading}>\n{tileset}\n{body}\n</map>\n'


class TemplateTest(ProgramTest):
    def convert(self, drawn, world=VILLAGE):
        return json.loads(self.text("template", self.write(world), self.write(drawn, "inn.tmx")))

    def plan(self, drawn, world=VILLAGE):
        """Returns the rows, in the characters of KEY."""
        (part,) = self.convert(drawn, world)["parts"]
        symbols = {name: symbol for symbol, name in KEY.items()} | {"vault": "V", None: " "}
        return ["".join(symbols[part["key"].get(own)] for own in row) for row in part["rows"]]

    def refusal(self, drawn, world=VILLAGE):
        return self.error("template", self.write(world), self.write(drawn, "inn.tmx"))

    def test_every_encoding_finite_or_in_chunks(self):
        halves = [(-3, [row[:3] for row in PLAN]), (0, [row[3:] for row in PLAN])]
        encodings = [
            ("", lambda gids: "".join(f'<tile gid="{g}"/>' if g else "<tile/>" for g in gids)),
            ('encoding="csv"', lambda gids: "\n" + ",\r\n".join(map(str, gids)) + "\n"),
        ]
        for method in PACKERS:
            keys = {"encoding": "base64", "compression": method}
            whole = layer(PLAN, **keys, data=packed(gids_of(PLAN), method))
            chunks = [
                layer(rows, x=x, y=-2, data=packed(gids_of(rows), method)) for x, rows in halves
            ]
            self.assertEqual(self.plan(tmj(whole)), PLAN)
            self.assertEqual(self.plan(tmj({"type": "tilelayer", **keys, "chunks": chunks})), PLAN)
            attributes = f'encoding="base64" compression="{method}"'
            encodings.append((attributes, lambda gids, own=method: f"\n   {packed(gids, own)}\n  "))
        self.assertEqual(self.plan(tmj(layer(PLAN))), PLAN)
        for attributes, encode in encodings:
            frame = f'<layer width="6" height="4"><data {attributes}>{{}}</data></layer>'
            chunks = "\n".join(
                f'<chunk x="{x}" y="-2" width="3" height="4">{encode(gids_of(rows))}</chunk>'
                for x, rows in halves
            )
            self.assertEqual(self.plan(tmx(frame.format(encode(gids_of(PLAN))))), PLAN, attributes)
            self.assertEqual(self.plan(tmx(frame.format(chunks), infinite=1)), PLAN, attributes)

    def test_groups_offsets_hidden_layers_and_the_floor(self):
        inner = {"type": "group", "offsety": 3, "layers": [layer(["c"], offsetx=3)]}
        hidden = {"type": "group", "visible": False, "layers": [layer(["++"])]}
        drawn = tmj(
            layer(["     ", " ... ", " ... "]),
            {"type": "group", "offsetx": 3, "layers": [inner, hidden]},
        )
        self.assertEqual(self.plan(drawn), [".c.", "..."])
        self.assertEqual(self.convert(drawn)["parts"][0]["floor"], "boards")

    def test_several_tilesets_in_files_or_in_the_map_by_class_terrain_or_mapping(self):
        (self.folder / "art").mkdir()
        self.write(TILESET_XML.format("", TILES_XML), "art/set.tsx")
        wang = {**wang_tileset("mixed", [(0, 2)]), "name": "blob"}
        self.write(wang, "art/blob.tsj")
        tilesets = [
            {"firstgid": 1, "source": "art/set.tsx"},
            {"firstgid": 7, "source": "art/blob.tsj"},
            {"firstgid": 100, **plain_tileset(9), "name": "extra"},
        ]
        world = {**VILLAGE, "tileset": {"tiles": {"brick": "b", "gate": "extra#8", "oak": "elm"}}}
        drawn = tmj(layer(["...."], data=[4, 7, 30, 108]), tilesets=tilesets)
        self.assertEqual(self.plan(drawn, world), ["c##+"])

    def test_objects_are_containers_and_doors(self):
        drawn = tmj(
            objects(thing(1, 1, "container", {"loot": "purse"})),
            layer(ROOM),
            layer([" ", "c"], offsetx=3),
            objects(
                thing(1, 3, "door", width=6),
                thing(4, 1, "Door", {"locked": True}),
                thing(3, 3, "", gid=4 | FLIPS[1], height=6),
                thing(3, 0, "", gid=3, rotation=90),
                thing(2.5, 1.5, "", {"tile": "brick"}, width=0, height=0),
                thing(0, 0, "trigger", name="chest"),
            ),
        )
        self.assertEqual(self.plan(drawn, LOCKED), ["###+#", "#c#.V", "#..c#", "#++##"])
        self.assertEqual(self.convert(drawn, LOCKED)["containers"], {"chest": "purse"})

    def test_loot_from_an_object_template_or_from_the_tileset(self):
        loot = '<properties><property name="loot" value="purse"/></properties>'
        self.write(TILESET_XML.format("", TILES_XML), "set.tsx")
        model = f'<object gid="4" width="3" height="3">{loot}</object>'
        self.write(f'<template><tileset firstgid="1" source="set.tsx"/>{model}</template>', "c.tx")
        by_template = tmx(
            '<objectgroup><object template="c.tx" x="3" y="3"/></objectgroup>',
            tileset='<tileset firstgid="50" source="set.tsx"/>',
        )
        tileset = TILESET_XML.format('firstgid="1"', f'<tile id="0" type="chest">{loot}</tile>')
        by_tile = tmx(
            '<layer width="1" height="1"><data encoding="csv">1</data></layer>', 0, tileset
        )
        for drawn in (by_template, by_tile):
            self.assertEqual(self.plan(drawn), ["c"])
            self.assertEqual(self.convert(drawn)["containers"], {"chest": "purse"})

    def test_the_world_has_the_building_and_the_recipe_keeps_its_comments(self):
        rows = [row.replace("#", "##", 3)[:10].ljust(10, "#") for row in HUT_ROWS]
        self.write(tmj(layer(rows), objects(thing(2, 1, "container", {"loot": "purse"}))), "a.tmj")
        text = json.dumps(VILLAGE, indent=2).replace('"turn"', '// Mine.\n"turn"')
        for encoding in ("utf-16", "utf-8"):
            before = text.replace("\n", "\r\n").encode(encoding)
            (self.folder / "world.json").write_bytes(before)
            said = self.farwold("template", "world.json", "a.tmj", "--name=hut", "-o", "world.json")
            self.assertIn(b"size of 11 is raised to 12", said.stderr)
            after = self.read("world.json").decode(encoding)
            self.assertIn('// Mine.\r\n"turn": false', after)
            self.assertNotIn("\n", after.replace("\r\n", ""))
        self.assertEqual(self.read("world.json.2.bak"), before)
        bounds = [34, 34, 12, 12]
        cells = self.text("sample", "world.json", "--channel=tile", *area_of(bounds)).split()
        symbols = {1: ".", 2: "#", 3: "+", 4: "c"}
        found = ["".join(symbols.get(int(v), "") for v in row.split(",")) for row in cells[::-1]]
        self.assertEqual([row for row in found if row], rows)

    def test_a_recipe_with_no_structures_gets_one_and_no_file_is_lost(self):
        world = self.write({key: VILLAGE[key] for key in ("format", "biomes", "tiles")})
        command = ["template", world, self.write(tmj(layer(PLAN)), "inn.tmj"), "-o"]
        self.farwold(*command, "new.json")
        self.assertEqual(self.json("locate", "new.json", "inn")["name"], "inn")
        self.assertIn("--force", self.error(*command, "new.json"))
        self.write(tmj(layer(PLAN)), "inn.json")
        self.assertIn(
            "it is the input",
            self.error("template", world, "inn.json", "-o", "inn.json", "--force"),
        )

    def test_faults_are_named(self):
        room = layer(ROOM)
        bomb = layer(PLAN, encoding="base64", compression="zlib", data=packed([1] * 99999, "zlib"))
        chests = [thing(x, 1, "container", {"tile": "chest", "loot": str(x)}) for x in (1, 2)]
        misnamed = plain_tileset(1, firstgid=1, tiles=[{"id": 0, "type": "bricks"}])
        for drawn, cause in [
            (TILESET, "is not a Tiled map"),
            (tmj(room, orientation="isometric"), "is isometric"),
            (tmj(), "has no tiles"),
            (tmj(room, layer(ROOM, type="TileLayer")), "is not tilelayer"),
            (tmj(objects(*[thing(0, 0, "brick", width=378, height=378)] * 600)), "cover over"),
            (tmj(layer(["."], data=[6])), 'layer "walls" at 0,0: set#5 has no class'),
            (tmj(layer(["."]), tilesets=[misnamed]), 'no such tile; did you mean "brick"?'),
            (tmj(room, tilesets=[]), "which is in no tileset"),
            (tmj(room, tilesets=[{"firstgid": 1, "source": "a.tsx"}]), "cannot read a.tsx, which"),
            (tmj(layer(ROOM, width=4)), "one tile for each"),
            (tmj(layer(["."], data=[-1])), "not a tile's number"),
            (tmj(layer(["."], encoding="base64", data="!")), "not base64"),
            (tmj(layer(["."], encoding="base64", compression="lz4", data="")), "not gzip, zlib"),
            (tmj(bomb), "compressed data is damaged"),
            (tmj(layer(ROOM, width=1e6, height=1e6)), "crop the map"),
            (tmj(layer(["#" * 127])), "over 126 tiles"),
            (tmj(room, objects(*chests)), "one loot table for each tile"),
            (tmj(room, objects(chests[0])), "structures[3].containers.chest: unknown loot"),
            (tmj(room, objects(thing(1, 1, "container", {"tile": "chest"}))), "has no loot table"),
            (tmj(room, objects(thing(1, 1, "container", {"loot": "purse"}))), "needs a tile"),
            (tmj(room, objects(thing(0, 1, "door", {"locked": True}))), 'no tile that is "locked"'),
        ]:
            self.assertIn(cause, self.refusal(drawn))
