"""Grids, points and volumes, written by the library straight into NumPy's memory."""

import math
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from farwold._calls import call
from farwold._instance import Instance
from farwold._native import Enumeration, Pointer, ffi, lib, sized

Array: TypeAlias = NDArray[Any]
Area: TypeAlias = Sequence[float]
"""x, y, width, height."""
Box: TypeAlias = Sequence[float]
"""The lowest x, y and z, then the size along each."""

_MAY_HOLD = Enumeration("FWL_MAY_HOLD")

_TYPES = {
    np.dtype(np.float32): lib.FWL_TYPE_F32,
    np.dtype(np.float64): lib.FWL_TYPE_F64,
    np.dtype(np.uint8): lib.FWL_TYPE_U8,
    np.dtype(np.uint16): lib.FWL_TYPE_U16,
    np.dtype(np.int32): lib.FWL_TYPE_I32,
}

# Ctrl-C is heard between calls.
_ROWS_AT_ONCE = 512
_POINTS_AT_ONCE = 1 << 16
_VOLUME_SAMPLES_AT_ONCE = 1 << 22


def numbers_of(given: object, count: int) -> list[float] | None:
    """None unless it is a row of that many finite numbers."""
    try:
        values = np.asarray(given, np.float64)
    except (TypeError, ValueError):
        return None
    return [*map(float, values)] if values.shape == (count,) and np.isfinite(values).all() else None


def check_area(area: Area) -> tuple[float, float, float, float]:
    values = numbers_of(area, 4)
    if values is None or min(values[2:]) <= 0:
        raise ValueError(f"an area is (x, y, width, height), with both sizes above 0, not {area!r}")
    x, y, width, height = values
    return x, y, width, height


def samples_along(length: float, step: float) -> int:
    # In floats 2.1 / 0.3 is just over 7, and must not count as 8.
    return max(1, math.ceil(length / step * (1 - 4 * sys.float_info.epsilon)))


@dataclass(frozen=True)
class Grid:
    x: float
    y: float
    step: float
    columns: int
    rows: int
    level: int
    flags: int
    first_column: int = 0
    first_row: int = 0

    @staticmethod
    def over(area: Area, step: float, level: int, approximate: bool, sketch: bool) -> "Grid":
        x, y, width, height = check_area(area)
        if not 0 < step < math.inf:
            raise ValueError(f"a step is a number above 0, not {step!r}")
        flags = lib.FWL_GRID_APPROXIMATE if approximate else 0
        flags |= lib.FWL_GRID_SKETCH if sketch else 0
        columns, rows = samples_along(width, step), samples_along(height, step)
        return Grid(x, y, float(step), columns, rows, check_level(level), flags)

    def part(self, column: int, row: int, columns: int, rows: int) -> "Grid":
        first = {"first_column": self.first_column + column, "first_row": self.first_row + row}
        return replace(self, columns=columns, rows=rows, **first)


@dataclass(frozen=True)
class Volume:
    x: float
    y: float
    z: float
    step: float
    columns: int
    rows: int
    slices: int
    first_slice: int = 0

    @staticmethod
    def over(box: Box, step: float) -> "Volume":
        values = numbers_of(box, 6)
        if values is None or min(values[3:]) <= 0:
            raise ValueError(f"a box is (x, y, z) and then three sizes above 0, not {box!r}")
        x, y, z, *sizes = values
        grid = Grid.over((x, y, *sizes[:2]), step, 0, False, False)
        return Volume(x, y, z, grid.step, grid.columns, grid.rows, samples_along(sizes[2], step))


def check_level(level: int) -> int:
    if not isinstance(level, int | np.integer) or not 0 <= level < 1 << 32:
        raise ValueError(f"a level is 0 for the surface, or from 1 for those under it, not {level}")
    return level


def dtype_of(instance: Instance, channel: str, dtype: DTypeLike | None) -> np.dtype[Any]:
    flags = instance.find(lib.FWL_KIND_CHANNEL, channel).flags
    holds_indices = flags & {"holds_biomes", "holds_materials", "holds_tiles"}
    usual = np.uint16 if holds_indices else np.float32
    chosen = np.dtype(usual if dtype is None else dtype)
    if chosen not in _TYPES:
        raise ValueError(f"a channel can be {', '.join(map(str, _TYPES))}, not {chosen}")
    return chosen


def _is_in_order(array: Array) -> bool:
    strides = [
        stride for stride, count in zip(array.strides, array.shape, strict=True) if count > 1
    ]
    return strides == sorted(strides, reverse=True) and all(stride > 0 for stride in strides)


def arrays_for(
    instance: Instance,
    channel: str | Sequence[str],
    shape: tuple[int, ...],
    dtype: DTypeLike | None,
    out: Array | Mapping[str, Array] | None,
) -> dict[str, Array]:
    """The arrays that were given, once checked, and new ones for the other channels."""
    channels = [channel] if isinstance(channel, str) else channel
    if isinstance(out, np.ndarray) and len(channels) != 1:
        raise ValueError("for several channels, out maps their names to arrays")
    given = {channels[0]: out} if isinstance(out, np.ndarray) else out or {}
    for name, array in given.items():
        if name not in channels:
            raise ValueError(f"out has an array for {name!r}, which is not among the channels")
        dtype_of(instance, name, array.dtype)
        if array.shape != shape:
            raise ValueError(f"the array for {name!r} has the shape {array.shape}, not {shape}")
        if not array.flags.writeable or not _is_in_order(array):
            raise ValueError(f"the array for {name!r} must be writeable, not reversed or turned")
    return {
        name: given[name] if name in given else np.empty(shape, dtype_of(instance, name, dtype))
        for name in channels
    }


def _output(instance: Instance, channel: str, rows: Array) -> dict[str, object]:
    strides = [stride * (count > 1) for stride, count in zip(rows.strides, rows.shape, strict=True)]
    last = sum(stride * (count - 1) for stride, count in zip(strides, rows.shape, strict=True))
    return {
        "size": ffi.sizeof("fwl_output"),
        "channel": instance.find(lib.FWL_KIND_CHANNEL, channel).index,
        "type": _TYPES[rows.dtype],
        "row_stride": strides[0],
        "sample_stride": strides[1],
        "capacity": last + rows.itemsize,
        "data": ffi.cast("void *", rows.ctypes.data),
    }


def _outputs(instance: Instance, arrays: Mapping[str, Array], part: Any) -> Pointer:
    described = [_output(instance, name, array[part]) for name, array in arrays.items()]
    return ffi.new("fwl_output[]", described)


def fill_grid(instance: Instance, grid: Grid, arrays: Mapping[str, Array]) -> None:
    with instance.borrow() as context:
        for row in range(0, grid.rows, _ROWS_AT_ONCE):
            band = grid.part(0, row, grid.columns, min(_ROWS_AT_ONCE, grid.rows - row))
            outputs = _outputs(instance, arrays, slice(row, row + band.rows))
            call(lib.fwl_fill_grid, context, sized("fwl_grid", **vars(band)), outputs, len(arrays))


def fill_volume(instance: Instance, volume: Volume, arrays: Mapping[str, Array]) -> None:
    for name, array in arrays.items():
        if min(array.shape[:2]) > 1 and array.strides[0] != volume.rows * array.strides[1]:
            raise ValueError(f"the array for {name!r} must have no gap between its slices")
    at_once = max(1, _VOLUME_SAMPLES_AT_ONCE // (volume.columns * volume.rows))
    # With no gaps, these are views.
    stacked = {name: array.reshape(-1, volume.columns) for name, array in arrays.items()}
    with instance.borrow() as context:
        for first in range(0, volume.slices, at_once):
            slab = replace(volume, first_slice=first, slices=min(at_once, volume.slices - first))
            rows = slice(first * slab.rows, (first + slab.slices) * slab.rows)
            outputs = _outputs(instance, stacked, rows)
            wanted = sized("fwl_volume", **vars(slab))
            call(lib.fwl_fill_volume, context, wanted, outputs, len(arrays))


def classify_volume(instance: Instance, volume: Volume) -> frozenset[str]:
    contents = ffi.new("uint32_t *")
    with instance.borrow() as context:
        call(lib.fwl_classify_volume, context, sized("fwl_volume", **vars(volume)), contents)
    return frozenset(name for name, bit in _MAY_HOLD.numbers.items() if contents[0] & bit)


def positions_of(xy: ArrayLike) -> Array:
    positions = np.asarray(xy, np.float64, order="C")
    if positions.shape[-1:] != (2,):
        raise ValueError(f"points have a last axis of x and y, not the shape {positions.shape}")
    return positions


def fill_points(instance: Instance, xy: Array, level: int, arrays: Mapping[str, Array]) -> None:
    """Each array has one axis."""
    with instance.borrow() as context:
        for first in range(0, len(xy), _POINTS_AT_ONCE):
            part = slice(first, first + _POINTS_AT_ONCE)
            pairs = ffi.from_buffer("double[]", xy[part])
            points = sized("fwl_points", count=len(pairs) // 2, xy=pairs, level=check_level(level))
            outputs = _outputs(instance, arrays, (np.newaxis, part))
            call(lib.fwl_fill_points, context, points, outputs, len(arrays))
