"""Tiled tilesets for tests. A tile is 3 x 3 pixels, and each outer pixel shows its slot."""

import itertools
import json

from formats import write_png
from support import recipe

TERRAINS = ["a", "b", "c", "d"]
COLORS = [(0, 0, 0, 0), (200, 0, 0, 255), (0, 200, 0, 255), (0, 0, 200, 255), (200, 200, 0, 255)]
UNUSED = (90, 90, 90, 255)
RGBA = 6
# The terrains that have tiles together, by their numbers. 0 is none.
STAR = [(1, 2), (1, 3), (1, 4)]
CHAIN = [(1, 2), (2, 3), (3, 4)]
OPEN = [(0, 1), (0, 2), (0, 3), (0, 4)]
# Clockwise from the top edge, as (right, down).
SLOTS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
USED = {"corner": range(1, 8, 2), "edge": range(0, 8, 2), "mixed": range(8)}

# Four biomes in blotches so small that every pair meets, in every way.
BLOTCHES = recipe(
    {"name": "b", "when": "n > 0.25"},
    {"name": "c", "when": "m > 0.2"},
    {"name": "d", "when": "n < -0.2"},
    {"name": "a"},
    fields={name: {"noise": "perlin", "scale": 6, "range": [-1, 1]} for name in "nm"},
    tileset="art/set.tsj",
)


def wang_ids(kind, pairs):
    """Every tile of two terrains, or for a mixed set those of a blob of the second."""
    found = []
    for low, high in pairs:
        for chosen in itertools.product((low, high), repeat=len(USED[kind])):
            own = [dict(zip(USED[kind], chosen, strict=True)).get(slot, 0) for slot in range(8)]
            loose = (own[i] == high and low in (own[i - 1], own[(i + 1) % 8]) for i in (1, 3, 5, 7))
            if any(own) and own not in found and not (kind == "mixed" and any(loose)):
                found.append(own)
    return found


def wang_tileset(kind, pairs, turns=False, keeps=any):
    """With `turns`, it has one of each four tiles that are turns of each other."""
    ids = [own for own in wang_ids(kind, pairs) if keeps(own)]
    ids = [own for own in ids if not turns or own == min(own[n:] + own[:n] for n in (0, 2, 4, 6))]
    tiles = [{"tileid": index, "wangid": own} for index, own in enumerate(ids)]
    colors = [{"name": name} for name in TERRAINS]
    return plain_tileset(
        len(ids),
        transformations={"rotate": turns},
        wangsets=[{"name": "all", "type": kind, "colors": colors, "wangtiles": tiles}],
    )


def plain_tileset(count, **keys):
    sizes = {"tilewidth": 3, "tileheight": 3, "imagewidth": 3 * count, "imageheight": 3}
    sheet = {"image": "set.png", "tilecount": count, "columns": count, "margin": 0, "spacing": 0}
    return {"type": "tileset", "name": "set", **sizes, **sheet, **keys}


def draw_sheet(tileset):
    rows = [[UNUSED] * tileset["imagewidth"] for _ in range(3)]
    for wang in tileset.get("wangsets", []):
        for tile in wang["wangtiles"]:
            for slot in USED[wang["type"]]:
                right, down = SLOTS[slot]
                rows[1 + down][3 * tile["tileid"] + 1 + right] = COLORS[tile["wangid"][slot]]
    return write_png(rows, color_type=RGBA)


def write_world(test, tileset, world=BLOTCHES):
    (test.folder / "art").mkdir(exist_ok=True)
    (test.folder / "art/set.png").write_bytes(draw_sheet(tileset))
    test.write(json.dumps(tileset), "art/set.tsj")
    return test.write(world)
