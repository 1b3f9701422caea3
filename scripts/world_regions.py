"""Finds the regions of a generated world that an expectation names, for measure_world.py.

| region                   | is                                                                 |
|--------------------------|--------------------------------------------------------------------|
| a key of names.json      | where the biome, or on land the heaviest material, has such a name |
| all, land, water         | the frame, and its dry and wet parts                               |
| sea, lake                | broad water that reaches the frame's edge, and water that does not |
| island                   | land that does not reach the frame's edge                          |
| lagoon                   | water that land encloses but for narrow gaps                       |
| inlet                    | long, narrow water that opens into the sea                         |
| river                    | the reaches of rivers, and long, narrow water                      |
| coast, inland            | the land beside the sea, and the half of it that is furthest away  |
| north, south, east, west | halves of the frame                                                |
| poles, equator           | its top and bottom quarters, and its middle third                  |
| centre, rim              | within 0.4 of the way from its middle to its edge, and past 0.6    |
| high, low                | the upper and lower halves of the land                             |
| mountains                | high, steep ground, and hilly ground of such a name                |
| peak, volcano            | round a summit that stands alone; one that has volcanic ground     |
| canyon, crater           | a long, deep cut in level ground; a round hollow                   |
| red, white, dark, purple | land of that colour                                                |
| by:R, far:R, not:R       | within 1/16 of the frame of R, further than that, and outside R    |
| R+S                      | in both                                                            |
"""

import cmath
import colorsys
import json
import math
import operator
import re
import subprocess
import sys
from array import array
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from statistics import median
from typing import Any

from masks import Grid, mask, members, union

Json = dict[str, Any]

SIDE = 160
RING_COLUMNS = 2048
RING_DEPTH = 1000
DEFAULT_WIDTH = {"terrain": 24000, "tiles": 8000}
NAMES: dict[str, str] = json.loads(
    (Path(__file__).parent.parent / "evaluation/names.json").read_text("utf-8")
)
COMPASS = [cmath.rect(1, math.tau * n / 12) for n in range(12)]
PLACES: dict[str, Callable[[float, float], bool]] = {
    "all": lambda x, y: True,
    "north": lambda x, y: y > 0,
    "south": lambda x, y: y < 0,
    "east": lambda x, y: x > 0,
    "west": lambda x, y: x < 0,
    "poles": lambda x, y: abs(y) > 0.5,
    "equator": lambda x, y: abs(y) < 1 / 3,
    "centre": lambda x, y: math.hypot(x, y) < 0.4,
    "rim": lambda x, y: math.hypot(x, y) > 0.6,
}
# Of hue, saturation and value.
COLOURS: dict[str, Callable[[float, float, float], bool]] = {
    "red": lambda h, s, v: (h < 0.085 or h > 0.95) and s > 0.3,
    "white": lambda h, s, v: s < 0.2 and v > 0.8,
    "dark": lambda h, s, v: v < 0.4,
    "purple": lambda h, s, v: 0.69 < h < 0.92 and s > 0.15,
}


class CommandError(Exception):
    """A command failed; the text is the last thing that it said."""


def run(*command: str) -> bytes:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode != 0:
        lines = done.stderr.decode(errors="replace").strip().splitlines() or ["no message"]
        raise CommandError(f"{command[1]} exited with {done.returncode}: {lines[-1]}")
    return done.stdout


def read_recipe(program: str, recipe: str) -> Json:
    """Reads a file or a built-in, for the names and colours that its indices stand for."""
    path = Path(recipe)
    text = path.read_text("utf-8") if path.is_file() else run(program, "new", recipe).decode()
    for extra in (r"//[^\n]*|/\*.*?\*/", r",(?=\s*[]}])"):
        text = re.sub(rf'("(?:\\.|[^"\\])*")|{extra}', r"\1", text, flags=re.DOTALL)
    content: Json = json.loads(text)
    return content


def is_named(name: str, key: str) -> bool:
    return bool(re.search(NAMES[key], re.sub(r"[\W_]+", " ", name.lower())))


def has_colour(entry: Json, colour: str) -> bool:
    digits = entry.get("color", "#888")[1:]
    channels = bytes.fromhex(digits if len(digits) == 6 else "".join(2 * d for d in digits))
    return COLOURS[colour](*colorsys.rgb_to_hsv(*(channel / 255 for channel in channels)))


class World:
    """A frame of a recipe's world, sampled only as far as what is asked of it needs."""

    def __init__(self, program: str, path: str, seed: str, area: list[float] | None) -> None:
        self.program, self.path, self.seed = program, path, seed
        self.recipe = read_recipe(program, path)
        tiled = any("tile" in biome for biome in self.recipe["biomes"])
        self.kind = "ring" if "ring" in self.recipe else "tiles" if tiled else "terrain"
        if self.kind == "ring":
            area = [0, 0, self.recipe["ring"]["circumference"], 1]
        elif not area:
            width = DEFAULT_WIDTH[self.kind]
            area = [-width / 2, -width / 2, width, width]
        self.corner = complex(round(area[0]), round(area[1]))
        self.step = math.ceil(max(area[2:]) / (RING_COLUMNS if self.kind == "ring" else SIDE))
        self.grid = Grid(math.ceil(area[2] / self.step), math.ceil(area[3] / self.step))
        self.size = complex(self.grid.columns, self.grid.rows) * self.step
        self.channels: dict[str, list[float]] = {}
        self.regions: dict[str, int] = {}

    def ask(self, command: str, *options: str) -> bytes:
        return run(self.program, command, self.path, f"--seed={self.seed}", *options)

    def sample(self, channel: str, corner: complex, size: complex, *options: str) -> list[float]:
        values = array("f")
        options += (f"--channel={channel}", area_option(corner, size), "--threads=1")
        values.frombytes(self.ask("sample", "--format=f32", *options))
        if sys.byteorder == "big":
            values.byteswap()
        return values.tolist()

    def features(self, kind: str, corner: complex, size: complex, *options: str) -> list[Json]:
        if self.kind == "ring":
            corner, size = complex(corner.real, -RING_DEPTH), complex(size.real, 2 * RING_DEPTH)
        options += (f"--kind={kind}", area_option(corner, size))
        found: list[Json] = json.loads(self.ask("features", "--json", *options))
        return found

    def channel(self, name: str) -> list[float]:
        if name not in self.channels:
            options = (f"--step={self.step}", "--approximate")
            self.channels[name] = self.sample(name, self.corner, self.size, *options)
        return self.channels[name]

    def values(self, name: str, cells: int) -> list[float]:
        channel = self.channel(name)
        return [channel[cell] for cell in members(cells)]

    def position(self, cell: int) -> complex:
        return self.corner + self.step * complex(*divmod(cell, self.grid.columns)[::-1])

    def cell(self, x: float, y: float) -> int | None:
        return self.grid.cell((complex(x, y * (self.kind != "ring")) - self.corner) / self.step)

    def region(self, name: str) -> int:
        if name not in self.regions:
            self.regions[name] = self.find(name) & self.grid.all
        return self.regions[name]

    def find(self, name: str) -> int:
        first, _, rest = name.partition("+")
        if rest:
            return self.region(first) & self.region(rest)
        first, _, rest = name.partition(":")
        if rest:
            reach = {"by": SIDE // 16, "far": SIDE // 16, "not": 0}[first]
            cells = self.grid.grow(self.region(rest), reach)
            return cells if first == "by" else ~cells
        if name in PLACES:
            return self.grid.where(PLACES[name])
        if name in COLOURS:
            layer = "material" if "materials" in self.recipe else "biome"
            return self.cover(layer, lambda entry: has_colour(entry, name)) & self.region("land")
        if finder := getattr(self, f"find_{name}", None):
            return int(finder())
        return self.named(name)

    def cover(self, layer: str, test: Callable[[Json], bool]) -> int:
        keys = ["materials"] if layer == "material" else ["biomes", "overlays"]
        entries = [entry for key in keys for entry in self.recipe.get(key, [])]
        wanted = {index for index, entry in enumerate(entries) if test(entry)}
        return mask(index in wanted for index in self.channel(layer)) if wanted else 0

    def named(self, key: str) -> int:
        def test(entry: Json) -> bool:
            return is_named(entry["name"], key)

        return self.cover("biome", test) | self.cover("material", test) & self.region("land")

    def find_water(self) -> int:
        return mask(depth > 0 for depth in self.channel("water"))

    def find_land(self) -> int:
        return ~self.region("water")

    def find_sea(self) -> int:
        bodies = self.grid.patches(self.region("water"), self.grid.all.bit_count() // 40)
        return union(body for body in bodies if body & self.grid.edge)

    def find_lake(self) -> int:
        bodies = self.grid.patches(self.region("water+not:sea"), 2)
        return union(body for body in bodies if self.grid.shrink(body, 1) or not self.is_long(body))

    def find_island(self) -> int:
        lands = self.grid.patches(self.region("land"), 3)
        return union(land for land in lands if not land & self.grid.edge)

    def find_lagoon(self) -> int:
        pools = self.grid.patches(self.grid.shrink(self.region("water"), 2), 4)
        return self.grid.grow(union(pool for pool in pools if not pool & self.grid.edge), 2)

    def is_long(self, cells: int) -> bool:
        length = self.grid.length(cells)
        return length >= 10 and length**2 >= 2.5 * cells.bit_count()

    @cached_property
    def open_water(self) -> int:
        return self.grid.grow(self.grid.shrink(self.region("water"), 5), 6)

    @cached_property
    def narrows(self) -> list[int]:
        strips = self.grid.patches(self.region("water") & ~self.open_water, 10)
        return [strip for strip in strips if self.is_long(strip)]

    def find_inlet(self) -> int:
        shore = self.grid.grow(self.open_water & self.region("sea"))
        return union(strip for strip in self.narrows if strip & shore)

    @cached_property
    def reaches(self) -> list[Json]:
        return self.features("river", self.corner, self.size) if "rivers" in self.recipe else []

    def find_river(self) -> int:
        cells = {self.cell(x, y) for reach in self.reaches for x, y, _ in reach["points"]}
        drawn = union(strip for strip in self.narrows if self.grid.length(strip) > SIDE / 3)
        return union(1 << cell for cell in cells if cell is not None) | drawn

    def find_coast(self) -> int:
        return self.grid.grow(self.region("sea")) & self.region("land")

    def find_inland(self) -> int:
        inland = land = self.region("land")
        reached = self.region("sea")
        while reached and 2 * inland.bit_count() > land.bit_count():
            reached = self.grid.grow(reached)
            inland &= ~reached
        return inland

    @cached_property
    def land_heights(self) -> list[float]:
        return sorted(self.values("height", self.region("land"))) or [0]

    def above(self, level: float) -> int:
        return mask(height > level for height in self.channel("height")) & self.region("land")

    def find_high(self) -> int:
        return self.above(median(self.land_heights))

    def find_low(self) -> int:
        return self.region("land+not:high")

    def find_mountains(self) -> int:
        if self.kind != "terrain":
            return self.named("mountains")
        foot = self.land_heights[len(self.land_heights) // 20]
        steep = self.grid.grow(mask(slope > 0.3 for slope in self.channel("slope")), 2)
        return self.above(foot + 300) & steep | self.above(foot + 100) & self.named("mountains")

    def find_peak(self) -> int:
        heights = self.channel("height")
        least = 0.3 * (self.land_heights[-1] - self.land_heights[0])

        def stands_alone(cell: int, radius: int) -> bool:
            summit = self.grid.middle(1 << cell)
            ring = [self.grid.cell(summit + radius * way) for way in COMPASS]
            drops = [heights[cell] - heights[each] for each in ring if each is not None]
            return len(drops) >= 9 and min(drops) > max(least, 0.5 * max(drops))

        tops = self.grid.slide(heights, max, 10)
        summits = mask(h == top for h, top in zip(heights, tops, strict=True))
        summits &= self.above(self.land_heights[0] + least)
        cells = [next(members(patch)) for patch in self.grid.patches(summits)]
        alone = [cell for cell in cells if any(stands_alone(cell, r) for r in (8, 16, 28, 44))]
        return self.grid.grow(union(1 << cell for cell in alone), 5)

    def find_volcano(self) -> int:
        peaks = self.grid.patches(self.region("peak"))
        return union(peak for peak in peaks if peak & self.region("volcanic"))

    @cached_property
    def hollow(self) -> list[float]:
        """How far the ground, or its water, lies under a square lid half as wide as the frame."""
        heights = list(map(operator.add, self.channel("height"), self.channel("water")))
        lid = self.grid.slide(self.grid.slide(heights, max, SIDE // 4), min, SIDE // 4)
        return [top - height for top, height in zip(lid, heights, strict=True)]

    def hollows(self, share: float) -> list[int]:
        level = max(2, share * max(self.hollow))
        return self.grid.patches(mask(depth > level for depth in self.hollow), 9)

    def find_canyon(self) -> int:
        def is_canyon(cut: int) -> bool:
            beside = self.grid.grow(cut, 24) & ~self.grid.grow(cut, 4)
            if not beside or not self.is_long(cut) or self.grid.length(cut) < SIDE / 5:
                return False
            # Beside a valley among hills, the ground is far under the lid too.
            rim, floor = (median(self.hollow[c] for c in members(cells)) for cells in (beside, cut))
            return rim < 0.25 * floor

        return union(filter(is_canyon, self.hollows(0.4)))

    def find_crater(self) -> int:
        def is_round(bowl: int) -> bool:
            return self.grid.length(bowl) ** 2 * math.pi / 4 < 1.3 * bowl.bit_count() + 4

        bowls = [bowl for share in (0.15, 0.3, 0.5, 0.7) for bowl in self.hollows(share)]
        sunken = mask(depth > 2 for depth in self.hollow)
        return union(filter(is_round, bowls)) | self.named("crater") & sunken


def area_option(corner: complex, size: complex) -> str:
    return f"--area={corner.real:.0f},{corner.imag:.0f},{size.real:.0f},{size.imag:.0f}"
