"""Maps, drawn by the same code as `farwold map`."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from farwold._calls import call, create
from farwold._instance import Instance
from farwold._native import Pointer, chars_of, ffi, lib, text_of
from farwold._sampling import Area, Array, Grid, fill_grid, numbers_of

# An overview is about four of the recipe's largest features across, and a power of two.
_OVERVIEW_SCALES = 4
_PLAIN_OVERVIEW = 1024
SLICE_OVERVIEW = (-256, -256, 512, 512)
_RING_SAMPLES = 4096
_UNROLLED_SHAPE = 5 / 16
# Ctrl-C is heard between calls.
_ROWS_AT_ONCE = 64


def overview(instance: Instance) -> Area:
    """For a ring, in the plane around its centre."""
    info = instance.info
    if info.circumference:
        reach = ffi.new("double *")
        with instance.borrow() as context:
            call(lib.render_globe_reach, instance.world, context, reach)
        side = 2 * reach[0]
    elif info.largest_scale:
        side = 2.0 ** round(math.log2(info.largest_scale * _OVERVIEW_SCALES))
    else:
        side = _PLAIN_OVERVIEW
    return -side / 2, -side / 2, side, side


def unrolled(instance: Instance) -> Area:
    """A ring's whole lap, with its ground in the middle."""
    length = instance.info.circumference
    ends = ffi.new("double[2]")
    with instance.borrow() as context:
        call(lib.render_ring_extremes, instance.world, context, chars_of("height"), 0, length, ends)
    height = length * _UNROLLED_SHAPE
    return 0, round((ends[0] + ends[1] - height) / 2), length, height


def frame_section(
    instance: Instance,
    line: list[float],
    heights: Sequence[float] | None,
    step: float | None,
    size: int,
) -> tuple[Grid, dict[str, object]]:
    """The pixels of a cross-section, and the members of its view."""
    x, y, end_x, end_y = line
    length = math.hypot(end_x - x, end_y - y)
    if length == 0:
        raise ValueError("a section needs two different ends")
    if heights is None:
        found = ffi.new("double[2]")
        with instance.borrow() as context:
            call(lib.render_section_heights, instance.world, context, line, found)
        heights = list(found)
    ends = numbers_of(heights, 2)
    if ends is None or ends[0] >= ends[1]:
        raise ValueError(f"heights are the lowest z and then the highest, not {heights!r}")
    low, high = ends
    step = max(length, high - low) / size if step is None else step
    grid = replace(Grid.over((0, 0, length, high - low), step, 0, False, False), x=x, y=y)
    direction = [(end_x - x) / length, (end_y - y) / length]
    return grid, {"cut": lib.RENDER_SECTION, "z": low, "direction": direction}


def _canvas(pixels: Array) -> Pointer:
    rows, columns, _ = pixels.shape
    data = ffi.cast("uint8_t *", pixels.ctypes.data)
    members = {"columns": columns, "rows": rows, "row_stride": pixels.strides[0], "pixels": data}
    return ffi.new("render_canvas *", members)


def _count(instance: Instance, channel: str, kind: int, grid: Grid) -> Pointer:
    indices = np.empty((grid.rows, grid.columns), np.uint16)
    fill_grid(instance, grid, {channel: indices})
    counts = np.bincount(indices.ravel(), minlength=len(instance.entries(kind)))
    return ffi.new("uint64_t[]", counts.tolist())


def _with_legend(pixels: Array, members: dict[str, object]) -> Array:
    rows, columns, _ = pixels.shape
    width = max(columns, lib.RENDER_LEGEND_MIN_COLUMNS)
    legend = ffi.new("render_legend *", {**members, "columns": width})
    whole = np.empty((rows + lib.render_legend_rows(legend), width, 3), np.uint8)
    lib.render_background(_canvas(whole))
    lib.render_legend_draw(legend, _canvas(whole[rows:]))
    whole[:rows, (width - columns) // 2 :][:, :columns] = pixels
    return whole


def draw(
    instance: Instance,
    grid: Grid,
    channel: str | None,
    more: Mapping[str, object],
    title: str | None,
) -> Image.Image:
    """`more` has further members of the view. There is a legend if there is a title."""
    chars = ffi.NULL if channel is None else chars_of(channel)
    place = {name: getattr(grid, name) for name in ("x", "y", "step", "columns", "rows", "level")}
    view = ffi.new("render_view *", {**place, **more, "world": instance.world, "channel": chars})
    view.grid_flags = grid.flags
    pixels = np.empty((grid.rows, grid.columns, 3), np.uint8)
    kinds = lib.FWL_KIND_BIOME, lib.FWL_KIND_TILE
    counts = ffi.new("uint64_t[]", max(len(instance.entries(kind)) for kind in kinds))
    scratch = ffi.new("double[]", lib.render_scratch_bytes() // ffi.sizeof("double") + 1)
    with instance.borrow() as context:
        styled = create("render_map", lib.render_map_create, view, context, parent=instance.world)
        room = ffi.cast("render_scratch *", scratch)
        for row in range(0, grid.rows, _ROWS_AT_ONCE):
            band = _canvas(pixels[row : row + _ROWS_AT_ONCE])
            band.row = row
            call(lib.render_map_draw, styled, context, room, band, counts)
    if title is None:
        return Image.fromarray(pixels)
    if view.is_globe:
        samples = min(_RING_SAMPLES, math.ceil(instance.info.circumference))
        lap = Grid(0, 0, instance.info.circumference / samples, samples, 1, 0, 0)
        counts = _count(instance, "biome", lib.FWL_KIND_BIOME, lap)
    members = {"map": styled, "title": chars_of(title), "biome_counts": counts}
    members["seed"] = chars_of(str(instance.info.seed))
    if view.cut:
        members["tile_counts"] = counts
    elif tiles := lib.render_map_tile_channel(styled):
        members["tile_counts"] = _count(instance, text_of(tiles), lib.FWL_KIND_TILE, grid)
    return Image.fromarray(_with_legend(pixels, members))
