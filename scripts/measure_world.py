"""Measures a generated world through `sample`, `features` and `locate`, for evaluate_prompts.py.

Each measure takes an expectation's `of` and `in`. Both are regions of world_regions.py, and `land`
by default, but the `of` of a structure, a resource or an ore is a key of names.json. A measure
gives None if there is nothing to measure, which meets no bound.
"""

import cmath
import math
import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from statistics import fmean, median

from masks import members
from world_regions import CommandError, Json, World, is_named


def share(world: World, of: str, within: str) -> float | None:
    """The share of `in` that is `of`."""
    whole = world.region(within)
    return (world.region(of) & whole).bit_count() / whole.bit_count() if whole else None


def patches(world: World, of: str, _: str) -> float:
    """How many separate pieces there are, but for those under a twentieth of the largest."""
    sizes = [patch.bit_count() for patch in world.grid.patches(world.region(of), 2)]
    return sum(20 * size >= sizes[0] for size in sizes)


def largest(world: World, of: str, _: str) -> float | None:
    """The largest piece's share of them all."""
    pieces = world.grid.patches(cells := world.region(of))
    return pieces[0].bit_count() / cells.bit_count() if pieces else None


def span(world: World, of: str, _: str) -> float:
    """The length of the longest piece, as a share of the frame's width."""
    pieces = world.grid.patches(world.grid.grow(world.region(of)))
    return max(map(world.grid.length, pieces), default=0) / world.grid.columns


def around(world: World, of: str, within: str) -> float | None:
    """The share of twelve directions from the largest piece of `in` that have `of` nearby."""
    pieces = world.grid.patches(world.region(within))
    if not pieces:
        return None
    middle = world.grid.middle(pieces[0])
    near = world.region(of) & world.grid.grow(pieces[0], 40) & ~pieces[0]
    ways = {cmath.phase(point - middle) * 12 // math.tau % 12 for point in world.grid.points(near)}
    return len(ways) / 12


def between(world: World, of: str, within: str) -> float | None:
    """The share of `of` that lies between the middles of the two regions in `in`, as in "A,B"."""
    ends = [world.region(name) for name in within.split(",")]
    if not (all(ends) and world.region(of)):
        return None
    start, end = map(world.grid.middle, ends)
    if abs(end - start) < world.grid.columns / 5:
        return 0
    points = world.grid.points(world.region(of))
    return fmean(0.1 < ((point - start) / (end - start)).real < 0.9 for point in points)


def relief(world: World, of: str, _: str) -> float | None:
    """The highest ground of a region above the lowest land."""
    heights = world.values("height", world.region(of))
    return max(heights) - world.land_heights[0] if heights else None


def height(world: World, of: str, _: str) -> float | None:
    """The median ground of a region above the lowest land."""
    heights = world.values("height", world.region(of))
    return median(heights) - world.land_heights[0] if heights else None


def slope(world: World, of: str, _: str) -> float | None:
    """The mean slope."""
    slopes = world.values("slope", world.region(of))
    return fmean(slopes) if slopes else None


def depth(world: World, of: str, _: str) -> float | None:
    """How far the deepest tenth of a hollow lies under the ground to each side."""
    depths = sorted(world.hollow[cell] for cell in members(world.region(of)))
    return depths[len(depths) * 9 // 10] if depths else None


def mouths(world: World, _: str, __: str) -> float:
    """The most mouths by which one river or inlet meets the sea."""
    shore = world.grid.grow(world.open_water & world.region("sea"))
    drawn = [len(world.grid.patches(strip & shore)) for strip in world.narrows]
    reaches = {reach["id"]: reach for reach in world.reaches}
    starts = Counter(tuple(reach["points"][0][:2]) for reach in reaches.values())
    # A distributary starts on another reach, and no reach flows into it.
    fed = {reach["into"] for reach in reaches.values()}
    on = {tuple(p[:2]): key for key, reach in reaches.items() for p in reach["points"][1:]}
    heads = [tuple(reach["points"][0][:2]) for key, reach in reaches.items() if key not in fed]
    branches = Counter(on[head] for head in heads if head in on)
    return max([0, *drawn, *starts.values(), *(1 + count for count in branches.values())])


def names(world: World, section: str, key: str) -> list[str]:
    """A `key` of `settlement` stands for every structure that is one."""
    return [
        entry["name"]
        for entry in world.recipe.get(section, [])
        if is_named(entry["name"], key) or key in entry
    ]


@lru_cache(maxsize=4)
def sites(world: World, key: str) -> list[Json]:
    return [
        site
        for name in names(world, "structures", key)
        for site in world.features("structure", world.corner, world.size, f"--name={name}")
    ]


def structures(world: World, of: str, _: str) -> float:
    """How many stand in the frame."""
    return len({site["id"] for site in sites(world, of)})


def placed(world: World, of: str, within: str) -> float | None:
    """The share of those structures that stand in `in`, or a cell from it."""
    region = world.grid.grow(world.region(within))
    cells = [world.cell(site["x"], site["y"]) for site in sites(world, of)]
    inside = [region >> cell & 1 for cell in cells if cell is not None]
    return fmean(inside) if inside else None


def joined(world: World, of: str, _: str) -> float | None:
    """The share of the four of them nearest to the frame's middle at which a road ends."""

    def has_road(site: Json) -> bool:
        x, y, width, length = site["bounds"]
        roads = world.features("road", complex(x - 40, y - 40), complex(width + 80, length + 80))
        return any(site["id"] in (road["from"], road["to"]) for road in roads)

    middle = world.corner + world.size / 2
    nearest = sorted(sites(world, of), key=lambda s: abs(complex(s["x"], s["y"]) - middle))[:4]
    return fmean(map(has_road, nearest)) if nearest else None


def probes(world: World, region: str, count: int) -> list[complex]:
    """Places that are spread over a region."""
    cells = list(members(world.region(region)))
    chosen = {cells[int((n + 0.5) * 0.618034 % 1 * len(cells))] for n in range(count) if cells}
    return [world.position(cell) for cell in sorted(chosen)]


def is_near(world: World, name: str, place: complex) -> bool:
    reach = world.size.real if world.kind == "ring" else min(500, max(100, 5 * world.step))
    try:
        world.ask("locate", name, f"--from={place.real:.0f},{place.imag:.0f}", f"--within={reach}")
    except CommandError as error:
        if not re.search("not within|is nowhere", str(error)):
            raise
        return False
    return True


def ores(world: World, key: str, places: list[complex]) -> set[str]:
    """The ores of such a name that are in the rock under some places."""
    listed = {ore["tile"] for ore in world.recipe.get("caves", {}).get("ores", [])}
    tiles = [tile["name"] for tile in world.recipe.get("tiles", [])]
    wanted = {name for name in listed if key == "ore" or is_named(name, key)}
    found: set[str] = set()
    for place in places:
        if found == wanted:
            break
        ground = world.sample("height", place, 1 + 1j)[0]
        if world.kind == "ring":
            blocks = world.sample("tile", complex(place.real, ground - 500), 200 + 500j)
        else:
            levels = [f"--z={ground - down:.0f}" for down in (12, 30, 55, 90, 150)]
            blocks = [b for z in levels for b in world.sample("block", place, 128 + 128j, z)]
        found |= wanted & {tiles[int(block)] for block in set(blocks) if block < len(tiles)}
    return found


def kinds(world: World, of: str, within: str) -> float:
    """How many resources and ores of such a name are found in `in`."""
    places = probes(world, within, 10)
    resources = names(world, "resources", of)
    found = {name for name in resources if any(is_near(world, name, at) for at in places)}
    return len(found | ores(world, of, places[::2]))


def amount(world: World, of: str, within: str) -> float | None:
    """How many such resources there are to a hectare, or on a ring to 100 columns."""
    wanted = names(world, "resources", of)
    places = probes(world, within, 60)
    counts = [
        sum(
            each["name"] in wanted for each in world.features("resource", at - 50 - 50j, 100 + 100j)
        )
        for at in places
        if wanted
    ]
    return sum(counts) / len(places) if places else None


def caves(world: World, _: str, within: str) -> float | None:
    """The share of places in `in` that have a cave's entrance nearby."""
    places = probes(world, within, 4)
    if "caves" not in world.recipe:
        return 0
    return fmean(is_near(world, "cave", place) for place in places) if places else None


def circumference(world: World, _: str, __: str) -> float | None:
    """The length of a ring's segments, together."""
    if world.kind != "ring":
        return None
    segments = world.features("segment", world.corner, world.size)
    return float(sum({each["id"]: each["bounds"][2] for each in segments}.values()))


MEASURES: dict[str, Callable[[World, str, str], float | None]] = {
    measure.__name__: measure
    for measure in (
        *(share, patches, largest, span, around, between, relief, height, slope, depth, mouths),
        *(structures, placed, joined, kinds, amount, caves, circumference),
    )
}
