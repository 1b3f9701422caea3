"""What picks one world of a recipe: its seed, its pinned traits and its rasters."""

import operator
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from farwold._native import Enumeration, Pointer, chars_of, ffi, lib, sized

SEED_COUNT = 1 << 64

_ISAS = Enumeration("FWL_ISA")


def seed_of(seed: int | str) -> int:
    if isinstance(seed, str):
        return int(lib.fwl_seed_from_text(chars_of(seed)))
    if not 0 <= operator.index(seed) < SEED_COUNT:
        raise ValueError(f"a seed is text, or a whole number from 0 to 2**64 - 1, not {seed}")
    return int(seed)


@dataclass(frozen=True)
class Raster:
    name: str
    rows: int
    columns: int
    values: bytes
    """float32, row by row from the lowest y."""


def _raster_of(name: str, pixels: ArrayLike) -> Raster:
    values = np.asarray(pixels)
    if values.ndim != 2:
        raise ValueError(f"input {name!r} needs rows and columns, not the shape {values.shape}")
    if values.dtype.kind == "u" and values.itemsize <= 2:
        values = values / np.iinfo(values.dtype).max
    return Raster(name, values.shape[0], values.shape[1], values.astype(np.float32).tobytes())


@dataclass(frozen=True)
class Options:
    traits: tuple[tuple[str, float], ...]
    rasters: tuple[Raster, ...]
    isa: str

    @staticmethod
    def of(
        traits: Mapping[str, float] | None, inputs: Mapping[str, ArrayLike] | None, isa: str
    ) -> "Options":
        return Options(
            tuple((name, float(value)) for name, value in (traits or {}).items()),
            tuple(_raster_of(name, pixels) for name, pixels in (inputs or {}).items()),
            isa,
        )


class NativeOptions:
    """A fwl_world_options, and all that it points to."""

    def __init__(self, options: Options) -> None:
        self._kept: list[Pointer] = []
        traits = [
            {"size": ffi.sizeof("fwl_trait"), "name": self._keep(chars_of(name)), "value": value}
            for name, value in options.traits
        ]
        rasters = [
            {
                "size": ffi.sizeof("fwl_raster"),
                "columns": raster.columns,
                "rows": raster.rows,
                "name": self._keep(chars_of(raster.name)),
                "values": self._keep(ffi.from_buffer("float[]", raster.values)),
            }
            for raster in options.rasters
        ]
        self.pointer = sized(
            "fwl_world_options",
            isa=_ISAS.number(options.isa),
            trait_count=len(traits),
            raster_count=len(rasters),
            traits=self._keep(ffi.new("fwl_trait[]", traits)),
            rasters=self._keep(ffi.new("fwl_raster[]", rasters)),
        )

    def _keep(self, pointer: Pointer) -> Pointer:
        self._kept.append(pointer)
        return pointer
