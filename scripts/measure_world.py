"""Measures the world that a recipe makes, for evaluate_prompts.py.

| measure  | is                                                                        |
|----------|---------------------------------------------------------------------------|
| water    | the share of the world that is under water                                |
| land     | the share of dry land whose biome or overlay has a name that matches      |
| relief   | the highest ground above the lowest dry ground: the sea, if there is one  |
| slope    | the mean slope of dry land                                                |
| landmass | the largest landmass's share of the land                                  |

Shares and slopes pool the samples of every seed. Relief and landmass are means over the seeds.
"""

import json
import re
import subprocess
import sys
from array import array
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

SIDE = 200
# A ring has few segments, so it takes many seeds to show its shares. Its x wraps.
SEEDS = {"terrain": range(101, 104), "tiles": range(101, 104), "ring": range(101, 117)}
GRIDS = {
    "terrain": ["--area=-30000,-30000,60000,60000", f"--step={60000 // SIDE}", "--approximate"],
    "tiles": ["--area=-6000,-6000,12000,12000", f"--step={12000 // SIDE}", "--approximate"],
    "ring": ["--area=0,0,120000,1", "--step=23"],
}
# Slopes need exact heights, which cost more, so they are taken at fewer points.
SLOPE_GRIDS = {
    "terrain": ["--area=-30000,-30000,60000,60000", "--step=1931"],
    "tiles": ["--area=-6000,-6000,12000,12000", "--step=387"],
    "ring": ["--area=0,0,120000,1", "--step=113"],
}


class CommandError(Exception):
    """A command failed; the text is the last thing that it said."""


def run(*command: str) -> bytes:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode != 0:
        lines = done.stderr.decode(errors="replace").strip().splitlines() or ["no message"]
        raise CommandError(f"{command[1]} exited with {done.returncode}: {lines[-1]}")
    return done.stdout


def sample(program: str, recipe: str, channel: str, options: list[str]) -> list[float]:
    values = array("f")
    values.frombytes(
        run(program, "sample", recipe, f"--channel={channel}", "--format=f32", *options)
    )
    if sys.byteorder == "big":
        values.byteswap()
    return values.tolist()


def find_kind(program: str, recipe: str) -> str:
    """Tells `ring`, `tiles` and `terrain` apart."""
    try:
        sample(program, recipe, "tile_mask", ["--area=0,0,1,1"])
    except CommandError:
        pass
    else:
        return "ring"
    # Every world has a tile channel, and no command says whether the tiles are its own.
    path = Path(recipe)
    if path.is_file() and re.search(r'"tiles"\s*:\s*\[\s*[^\s\]]', path.read_text("utf-8")):
        return "tiles"
    resources = run(program, "features", recipe, "--kind=resource", "--json")
    return "tiles" if json.loads(resources) else "terrain"


def largest_landmass(dry: list[int]) -> int:
    """Counts the largest group of samples that join by their sides, in a grid SIDE wide."""
    unseen = set(dry)
    largest = 0
    while unseen:
        group = [unseen.pop()]
        for cell in group:
            west = cell - 1 if cell % SIDE else -1
            east = cell + 1 if (cell + 1) % SIDE else -1
            for neighbour in (west, east, cell - SIDE, cell + SIDE):
                if neighbour in unseen:
                    unseen.remove(neighbour)
                    group.append(neighbour)
        largest = max(largest, len(group))
    return largest


@dataclass
class World:
    """A recipe's world, sampled only as far as the measures asked of it need."""

    program: str
    recipe: str

    def __post_init__(self) -> None:
        self.kind = find_kind(self.program, self.recipe)
        self.cache: dict[tuple[str, ...], list[list[float]]] = {}

    def channel(self, name: str, grids: dict[str, list[str]] = GRIDS) -> list[list[float]]:
        """Gives a channel's samples for each seed."""
        grid = grids[self.kind]
        key = (name, *grid)
        if key not in self.cache:
            self.cache[key] = [
                sample(self.program, self.recipe, name, [*grid, f"--seed={seed}", "--threads=1"])
                for seed in SEEDS[self.kind]
            ]
        return self.cache[key]

    def on_land(self, name: str, grids: dict[str, list[str]] = GRIDS) -> list[list[float]]:
        return [
            [value for value, depth in zip(values, depths, strict=True) if depth <= 0]
            for values, depths in zip(
                self.channel(name, grids), self.channel("water", grids), strict=True
            )
        ]

    def water(self) -> float:
        return fmean(depth > 0 for depths in self.channel("water") for depth in depths)

    def land(self, pattern: str) -> float | None:
        """Names are matched in lower case, with spaces between their words."""
        stats = json.loads(run(self.program, "stats", self.recipe, "--area=0,0,1,1", "--json"))
        names = [re.sub(r"[\W_]+", " ", biome["name"].lower()) for biome in stats["biomes"]]
        counts = Counter(index for indices in self.on_land("biome") for index in indices)
        matching = sum(n for index, n in counts.items() if re.search(pattern, names[int(index)]))
        return matching / counts.total() if counts else None

    def relief(self) -> float | None:
        spans = [max(heights) - min(heights) for heights in self.on_land("height") if heights]
        return fmean(spans) if spans else None

    def slope(self) -> float | None:
        slopes = [slope for values in self.on_land("slope", SLOPE_GRIDS) for slope in values]
        return fmean(slopes) if slopes else None

    def landmass(self) -> float | None:
        if self.kind == "ring":
            return None
        lands = [
            [cell for cell, depth in enumerate(depths) if depth <= 0]
            for depths in self.channel("water")
        ]
        shares = [largest_landmass(dry) / len(dry) for dry in lands if dry]
        return fmean(shares) if shares else None
