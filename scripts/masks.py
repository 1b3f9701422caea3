"""Sets of a grid's cells, each held as the bits of an integer, for measure_world.py."""

from collections.abc import Callable, Iterable, Iterator
from statistics import fmean


class Grid:
    """Cell (i, j) is bit j * columns + i."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self.all = (1 << columns * rows) - 1
        self.first = sum(1 << j * columns for j in range(rows))
        self.last = self.first << columns - 1
        row = (1 << columns) - 1
        self.edge = self.first | self.last | row | row << (rows - 1) * columns

    def where(self, test: Callable[[float, float], bool]) -> int:
        """The cells that pass a test of x and y, which run from -1 to 1."""
        xs = [(2 * i + 1) / self.columns - 1 for i in range(self.columns)]
        return mask(test(x, (2 * j + 1) / self.rows - 1) for j in range(self.rows) for x in xs)

    def grow(self, cells: int, steps: int = 1) -> int:
        for step in range(steps):
            wide = cells | (cells & ~self.last) << 1 | (cells & ~self.first) >> 1
            tall = cells if step % 2 else wide
            cells = (wide | tall << self.columns | tall >> self.columns) & self.all
        return cells

    def shrink(self, cells: int, steps: int) -> int:
        return self.all & ~self.grow(self.all & ~cells, steps)

    def patches(self, cells: int, least: int = 1) -> list[int]:
        """The groups of at least so many cells that join by sides or corners, largest first."""
        found = []
        while cells:
            patch = cells & -cells
            while (grown := self.grow(patch) & cells) != patch:
                patch = grown
            cells ^= patch
            if patch.bit_count() >= least:
                found.append(patch)
        return sorted(found, key=int.bit_count, reverse=True)

    def points(self, cells: int) -> list[complex]:
        return [complex(cell % self.columns, cell // self.columns) for cell in members(cells)]

    def middle(self, cells: int) -> complex:
        points = self.points(cells)
        return complex(fmean(p.real for p in points), fmean(p.imag for p in points))

    def length(self, cells: int) -> float:
        """About the furthest that two of the cells are apart."""
        points = self.points(cells)
        end = max(points, key=lambda point: abs(point - points[0]))
        return 1 + max(abs(point - end) for point in points)

    def cell(self, point: complex) -> int | None:
        i, j = round(point.real), round(point.imag)
        return j * self.columns + i if 0 <= i < self.columns and 0 <= j < self.rows else None

    def slide(self, values: list[float], pick: Callable[..., float], radius: int) -> list[float]:
        """The `max` or `min` of the square round each cell."""
        lines = [values[j * self.columns : (j + 1) * self.columns] for j in range(self.rows)]
        for _ in range(2):
            lines = [
                list(map(pick, lines[j], *lines[max(0, j - radius) : j + radius + 1]))
                for j in range(len(lines))
            ]
            lines = [list(line) for line in zip(*lines, strict=True)]
        return [value for line in lines for value in line]


def mask(flags: Iterable[bool]) -> int:
    return int("".join(["1" if flag else "0" for flag in flags])[::-1], 2)


def members(cells: int) -> Iterator[int]:
    bits = bin(cells)[:1:-1]
    cell = -1
    while (cell := bits.find("1", cell + 1)) >= 0:
        yield cell


def union(masks: Iterable[int]) -> int:
    cells = 0
    for each in masks:
        cells |= each
    return cells
