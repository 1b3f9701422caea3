"""A channel as a lazy array."""

import functools
from typing import Any

import dask.array as da
import numpy as np
from dask.tokenize import tokenize
from numpy.typing import DTypeLike

from farwold import __version__
from farwold._sampling import Area, Array, Grid, dtype_of, fill_grid
from farwold._world import World
from farwold.dask._tasks import check_version, check_world


def _fill_block(
    version: str,
    world: World,
    channel: str,
    grid: Grid,
    dtype: np.dtype[Any],
    shape: tuple[int, int],
    block_id: tuple[int, int],
) -> Array:
    check_version(version)
    row, column = block_id[0] * shape[0], block_id[1] * shape[1]
    rows, columns = min(shape[0], grid.rows - row), min(shape[1], grid.columns - column)
    values = np.empty((rows, columns), dtype)
    fill_grid(world._instance, grid.part(column, row, columns, rows), {channel: values})
    return values


def array(
    world: World,
    channel: str,
    area: Area,
    step: float = 1,
    *,
    chunks: int | tuple[int, int] = 2048,
    dtype: DTypeLike | None = None,
    level: int = 0,
    approximate: bool = False,
    sketch: bool = False,
) -> da.Array:
    """What `world.grid` would give, computed a chunk at a time. `chunks` is rows and columns."""
    check_world(world)
    grid = Grid.over(area, step, level, approximate, sketch)
    shape = chunks if isinstance(chunks, tuple) else (chunks, chunks)
    if len(shape) != 2 or not all(
        isinstance(side, int | np.integer) and side > 0 for side in shape
    ):
        raise ValueError(f"chunks is a whole number above 0, or a pair of them, not {chunks!r}")
    chosen = dtype_of(world._instance, channel, dtype)
    # A fault in the corners, the step or the level shows now, and not in some later task.
    for column, row in ((0, 0), (grid.columns - 1, grid.rows - 1)):
        fill_grid(
            world._instance, grid.part(column, row, 1, 1), {channel: np.empty((1, 1), chosen)}
        )
    arguments = (channel, grid, chosen, shape)
    token = tokenize(__version__, world.fingerprint, world._saved_edits(), *arguments)
    lazy: da.Array = da.map_blocks(
        functools.partial(_fill_block, __version__, world, *arguments),
        name=f"farwold-{token}",
        chunks=da.core.normalize_chunks(shape, (grid.rows, grid.columns)),
        meta=np.empty((0, 0), chosen),
    )
    return lazy
