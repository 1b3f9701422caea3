"""Writes each fuzz target's first inputs and dictionary, from the project's recipes and pieces.

Usage: seeds.py FOLDER
"""

import gzip
import json
import re
import struct
import sys
import zlib
from base64 import b64encode
from collections.abc import Iterable
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RECIPES = (
    "recipes/*.json",
    "examples/*.json",
    *(f"tests/{folder}/*.json" for folder in ("recipes", "core", "fuzz")),
)
STRING = r'"((?:[^"\\\n]|\\.)*)"'
# Indices into REQUESTS in fuzz_reply.c.
CREATING, EMBEDDING, EDITING = range(4), 4, (5, 6)


def write(folder: Path, name: str, seeds: Iterable[str | bytes], words: Iterable[str]) -> None:
    (folder / name).mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (folder / name / f"seed-{number}").write_bytes(
            seed if isinstance(seed, bytes) else seed.encode()
        )
    lines = (
        '"' + "".join(f"\\x{byte:02x}" for byte in word.encode()) + '"\n'
        for word in sorted(set(words))
    )
    (folder / f"{name}.dict").write_text("".join(lines))


def json_seeds(recipes: list[str]) -> Iterable[str | bytes]:
    yield from recipes
    # Few changes to a long document leave it valid.
    yield from (
        '"\\ud83c\\udf0b"',
        '"\\u00e9\\n山"',
        "-1.25e-3",
        '{"a":[1,],"b":null}',
        "[true/**/]//",
    )
    for encoding in ("utf-8-sig", "utf-16", "utf-16-be"):
        yield min(recipes, key=len).replace("\n", "\r\n").encode(encoding)


def expression_seeds(recipes: list[str]) -> list[str]:
    """The recipes' expressions, over the names that fuzz_expression.c defines."""
    found = {
        text
        for recipe in recipes
        for text in re.findall(STRING, recipe)
        if re.search(r" [-+*/<>] |\w\(", text)
    }
    other_name = r"\b(?!(?:and|or|not|x|y|pi|b|tilt)\b)[a-z_]\w*\b(?!\()"
    renamed = sorted({re.sub(other_name, "a", text) for text in found})
    return [
        *(chr(number % 2) + text for number, text in enumerate(renamed)),
        "\2biome(low) and slope < height + water",
        "\3share(low) > 0.2 and count(gem) < tilt or distance(high) > 9",
    ]


def pieces() -> list[str]:
    texts = (path.read_text() for path in sorted(ROOT.glob("pieces/*.json")))
    return [name for text in texts for name in re.findall(r'"name": ' + STRING, text)]


def reply_seeds(names: list[str]) -> Iterable[str]:
    def completion(finish: str, **message: str) -> str:
        return "0" + json.dumps({"choices": [{"message": message, "finish_reason": finish}]})

    brief = ""
    for request in CREATING:
        chosen = [*names[request :: len(names) // 3], "odd"]
        brief = json.dumps({"parts": [{"words": "frumious", "plain": ", some ".join(chosen)}]})
        yield chr(request) + brief
    yield f"\0<think>{{}}</think>```json\n{brief}\n```"
    yield f"\0{completion('length', content=brief[:40])}\f{completion('stop', content=brief)}"
    yield "\0" + completion("content_filter", refusal="No.")
    yield (
        "\0" + '4{"error": {"message": "temperature"}}\f8{"error": {"code": "insufficient_quota"}}'
    )
    vectors = [{"embedding": [number % 7]} for number in range(len(names) + 1)]
    yield f"{chr(EMBEDDING)}0{json.dumps({'data': vectors}, separators=(',', ':'))}\f{brief}"
    for request, words in zip(EDITING, ("make it eerie", "add dread"), strict=True):
        for plain in ("less forest", "add swamp", "make the hills rougher"):
            yield chr(request) + json.dumps({"parts": [{"words": words, "plain": plain}]})


def edits_seeds() -> Iterable[bytes]:
    """fuzz_edits.c fills in each fingerprint and checksum, if the first byte asks it to."""

    def region(column: int, row: int, *types: int) -> bytes:
        x, y = column * 65536 + 900, row * 65536 + 700
        shapes = {
            1: (0, 0, 3.5, x, y, 0, 0, 0, 0, 512, 768),
            2: (0, 0, -2, x, y, 0, 300, 200, 0, 0, 0),
            3: (0, 0, 0, x, y, 2000, 0, 0, 0, 700, 0),
            4: (0, 1, 0, x, y, 2800, 128, 128, 128, 0, 0),
            5: (0, 1, 0, x, y, 0, 0, 0, 0, 0, 0),
            6: (0, 0, 0, x, y, 0, 512, 256, 0, 0, 0),
            7: (0, 1, 0, x, y, 0, 0, 0, 0, 256, 200000),
            8: (0, 0, 0, x // 256 * 256, y // 256 * 256, 77, 0, 0, 0, 0, 0),
        }
        records = b"".join(struct.pack("<BBHf3q5I", kind, *shapes[kind]) for kind in types)
        head = struct.pack("<4sIQQqq", b"FWED", 1, 44 + len(records), 0, column, row)
        return head + records + bytes(4)

    edge = 10**12 // 256
    yield from (b"\3" + region(0, 0, kind) for kind in range(1, 9))
    yield b"\3" + region(-1, 2, *range(1, 9))
    yield b"\3" + region(edge - 1, -edge, 1, 3) + region(-edge, edge - 1, 7)
    yield b"\3" + region(0, 0, 2) + region(1, 0, 5) + region(5, 5, 4) + region(0, 0)
    yield from (bytes([repairs]) + region(0, 0, 1) for repairs in range(3))


def words_in(pattern: str, *paths: str) -> list[str]:
    return [word for path in paths for word in re.findall(pattern, (ROOT / path).read_text())]


def tiled_seeds() -> Iterable[str]:
    """Tilesets and maps, in XML and JSON, with the names of the recipe in fuzz_tiled.c."""
    corners = [[0, a, 0, b, 0, b, 0, c] for a, b, c in product((1, 2), (1, 2), (0, 1, 3))]
    edges = [own[1:] + own[:1] for own in corners]
    sheet = {"name": "set", "tilewidth": 4, "tileheight": 4, "image": "set.png", "tilecount": 40}
    named = [{"id": i, "type": name} for i, name in enumerate(["boards", "brick", "chest"])]
    for kind, ids in [("corner", corners), ("edge", edges), ("mixed", corners + edges)]:
        tiles = [{"tileid": i, "wangid": own} for i, own in enumerate(ids)]
        wang = {"type": kind, "colors": [{"name": name} for name in "abc"], "wangtiles": tiles}
        turns = {"hflip": True, "rotate": kind == "edge"}
        yield json.dumps({**sheet, "tiles": named, "transformations": turns, "wangsets": [wang]})
    yield (ROOT / "examples/tiled/trees.tsx").read_text().replace("oak", "brick")
    tileset = (
        '<tileset firstgid="1" tilewidth="4" tileheight="4" margin="1" spacing="1">'
        '<tileoffset x="1" y="2"/><image source="a.png" trans="000000"/>'
        '<terraintypes><terrain name="a"/><terrain name="b"/></terraintypes>'
        '<tile id="0" type="brick" probability="0.5"/><tile id="1" terrain="0,,1,1"/>'
        '<wangsets><wangset type="edge"><wangcolor name="c"/>'
        '<wangtile tileid="2" wangid="1,0,1,0,0,0,0,0"/></wangset></wangsets></tileset>'
    )
    yield tileset
    gids = [1, 2, 0, 0x80000003]
    raw = struct.pack("<4I", *gids)
    zstd = bytes.fromhex("28b52ffd2010810000") + raw
    packed = {
        "": raw,
        "zlib": zlib.compress(raw),
        "gzip": gzip.compress(raw, mtime=0),
        "zstd": zstd,
    }
    datas = ['<data encoding="csv">1,2,0,3', "<data>" + '<tile gid="1"/>' * 4]
    datas += ['<data encoding="csv"><chunk x="-2" y="0" width="2" height="2">1,1,1,2</chunk>']
    for name, data in packed.items():
        datas.append(f'<data encoding="base64" compression="{name}">{b64encode(data).decode()}')
    for data in datas:
        yield (
            f'<map orientation="orthogonal" tilewidth="4" tileheight="4">{tileset}'
            f'<group offsetx="4"><layer width="2" height="2">{data}</data></layer></group>'
            '<objectgroup><object type="door" x="0" y="0" width="8" height="4"><properties>'
            '<property name="locked" value="true"/></properties></object></objectgroup></map>'
        )
    loot = [{"name": "loot", "value": "purse"}]
    chest = {"type": "container", "gid": 3, "x": 4, "y": 8, "rotation": 90, "properties": loot}
    layers = [
        {"type": "tilelayer", "width": 2, "height": 2, "data": gids},
        {"type": "objectgroup", "objects": [chest]},
    ]
    heading = {"orientation": "orthogonal", "tilewidth": 4, "tileheight": 4}
    tilesets = [{"firstgid": 1, **sheet, "tiles": named, "objectalignment": "center"}]
    yield json.dumps({**heading, "tilesets": tilesets, "layers": layers})


def main(folder: Path) -> None:
    recipes = [path.read_text() for pattern in RECIPES for path in sorted(ROOT.glob(pattern))]
    numbers = ["1e30", "1e-30", "1e308", "1e-320", "4294967296", "18446744073709551616", "-0", ".5"]
    marks = [
        "true",
        "false",
        "null",
        "/*",
        "*/",
        "//",
        "\\u0000",
        "\\ud83d\\ude00",
        "\ufeff",
        "“",
        "[" * 32,
    ]
    write(folder, "json", json_seeds(recipes), numbers + marks)

    vocabulary = words_in(r'\{"([^" ]+)",', "src/recipe/vocabulary.c")
    write(
        folder,
        "expression",
        expression_seeds(recipes),
        [*numbers, *vocabulary, "(" * 32, ", a", " + x"],
    )

    sources = (
        f"tools/prompt/{name}.c" for name in ("reading", "endpoint", "library", "edit/changes")
    )
    quoted = words_in(r'"\w+"', *sources) + [f'"{name}"' for name in pieces()]
    write(
        folder,
        "reply",
        reply_seeds(pieces()),
        [*numbers, *marks, *quoted, "\f", "</think>", "sk-0123456789"],
    )

    write(folder, "recipe", recipes, numbers + re.findall(r'"\w+"', "".join(recipes)))
    write(folder, "edits", edits_seeds(), ["FWED"])

    readers = (str(path) for path in ROOT.glob("tools/*/tile[ds]*/*.c"))
    write(folder, "tiled", tiled_seeds(), numbers + words_in(r'"(\w+)"', *readers))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
