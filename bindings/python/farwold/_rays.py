"""Casting arrays of rays."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from farwold._calls import call
from farwold._instance import Instance
from farwold._native import ffi, lib
from farwold._sampling import Array

# Ctrl-C waits for this many.
_RAYS_AT_ONCE = 64


@dataclass(frozen=True, eq=False)
class Hits:
    """Where each ray stopped, or else its end; see fwl_ray_hit."""

    hit: Array
    water: Array
    distance: Array
    position: Array
    normal: Array


def _structs(struct: str, shape: tuple[int, ...]) -> Array:
    """Zeroed but for their sizes. Each member is a uint32_t, a double, or three of those."""
    formats = {4: "u4", 8: "f8", 24: "3f8"}
    names, members = zip(*ffi.typeof(struct).fields, strict=True)
    layout = np.dtype(
        {
            "names": names,
            "formats": [formats[ffi.sizeof(member.type)] for member in members],
            "offsets": [member.offset for member in members],
            "itemsize": ffi.sizeof(struct),
        }
    )
    structs = np.zeros(shape, layout)
    structs["size"] = layout.itemsize
    return structs


def _vectors_of(name: str, given: ArrayLike) -> Array:
    vectors = np.asarray(given, np.float64)
    if vectors.shape[-1:] != (3,):
        raise ValueError(f"{name} have a last axis of x, y and z, not the shape {vectors.shape}")
    return vectors


def cast_rays(
    instance: Instance,
    origins: ArrayLike,
    directions: ArrayLike,
    length: ArrayLike | None,
    through_water: bool,
) -> Hits:
    starts, ways = _vectors_of("origins", origins), _vectors_of("directions", directions)
    lengths = np.asarray(0 if length is None else length, np.float64)
    if length is not None and not (lengths > 0).all():
        raise ValueError(f"a length is a number above 0, not {lengths.min()}")
    shape = np.broadcast_shapes(starts.shape[:-1], ways.shape[:-1], lengths.shape)
    rays, hits = _structs("fwl_ray", shape), _structs("fwl_ray_hit", shape)
    rays["origin"], rays["direction"], rays["length"] = starts, ways, lengths
    rays["flags"] = lib.FWL_RAY_THROUGH_WATER if through_water else 0
    given = ffi.from_buffer("fwl_ray[]", rays.reshape(-1))
    found = ffi.from_buffer("fwl_ray_hit[]", hits.reshape(-1))
    with instance.borrow() as context:
        for first in range(0, rays.size, _RAYS_AT_ONCE):
            count = min(_RAYS_AT_ONCE, rays.size - first)
            if lib.fwl_raycast(context, given + first, count, found + first, ffi.NULL):
                # This is refused before any is cast, and its message counts from the first ray.
                call(lib.fwl_raycast, context, given, first + count, found)
    kinds = hits["type"]
    return Hits(
        kinds != lib.FWL_HIT_NOTHING,
        kinds == lib.FWL_HIT_WATER,
        hits["distance"],
        hits["position"],
        hits["normal"],
    )
