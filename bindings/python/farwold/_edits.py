"""Changes on top of a world, and their saved bytes."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from farwold._calls import call, call_list, create
from farwold._features import Feature, id_of
from farwold._native import Pointer, ffi, lib, sized
from farwold._sampling import Area, check_level, numbers_of

if TYPE_CHECKING:
    from farwold._world import World

Region = tuple[int, int]


def _region_of(region: Region) -> Pointer:
    column, row = region
    return sized("fwl_edit_region", column=column, row=row)


def _shape_of(
    at: Sequence[float], radius: float, half_size: Sequence[float] | None, axes: str
) -> dict[str, object]:
    place = numbers_of(at, len(axes))
    halves = [] if half_size is None else numbers_of(half_size, len(axes))
    if place is None or halves is None:
        name, value = ("at", at) if place is None else ("half_size", half_size)
        raise ValueError(f"{name} is ({', '.join(axes)}), not {value!r}")
    return {**dict(zip(axes, place, strict=True)), "radius": radius, "half_size": halves}


class Edits:
    """What players change in a world, for `World.with_edits`. Threads may share it.

    A shape is all within `radius` of a box of `half_size`. Each change returns the area that it
    touched. `data` is what `save` gave.
    """

    def __init__(self, world: "World", data: bytes = b"") -> None:
        self._instance = world._instance
        self._lock = threading.Lock()
        self._handle = create("fwl_edits", lib.fwl_edits_create, self._instance.world, ffi.NULL)
        self.load(data)

    def copy(self) -> "Edits":
        """A snapshot, in constant time."""
        other = object.__new__(Edits)
        other._instance, other._lock = self._instance, threading.Lock()
        with self._lock:
            other._handle = create("fwl_edits", lib.fwl_edits_copy, self._handle)
        return other

    __copy__ = copy

    @property
    def _axes(self) -> str:
        """Those of a volume. A ring is seen from the side."""
        return "xy" if self._instance.info.circumference else "xyz"

    def raise_ground(
        self,
        at: Sequence[float],
        by: float,
        radius: float = 0,
        *,
        half_size: Sequence[float] | None = None,
        falloff: float = 0,
    ) -> Area:
        """A negative `by` lowers it."""
        shape = _shape_of(at, radius, half_size, "xy")
        return self._add(lib.FWL_EDIT_RAISE, height=by, falloff=falloff, **shape)

    def level(
        self,
        at: Sequence[float],
        height: float,
        radius: float = 0,
        *,
        half_size: Sequence[float] | None = None,
        falloff: float = 0,
    ) -> Area:
        shape = _shape_of(at, radius, half_size, "xy")
        return self._add(lib.FWL_EDIT_LEVEL, height=height, falloff=falloff, **shape)

    def dig(
        self, at: Sequence[float], radius: float = 0, *, half_size: Sequence[float] | None = None
    ) -> Area:
        return self._add(lib.FWL_EDIT_DIG, **_shape_of(at, radius, half_size, self._axes))

    def fill(
        self,
        at: Sequence[float],
        tile: str,
        radius: float = 0,
        *,
        half_size: Sequence[float] | None = None,
    ) -> Area:
        index = self._instance.find(lib.FWL_KIND_TILE, tile).index
        return self._add(
            lib.FWL_EDIT_FILL, index=index, **_shape_of(at, radius, half_size, self._axes)
        )

    def set_tile(
        self,
        at: Sequence[float],
        tile: str,
        radius: float = 0,
        *,
        half_size: Sequence[float] | None = None,
        level: int = 0,
        ground: bool = False,
    ) -> Area:
        """With `ground` it sets `ground_tile`, and `tile` only where nothing stands."""
        return self._add(
            lib.FWL_EDIT_GROUND_TILE if ground else lib.FWL_EDIT_TILE,
            index=self._instance.find(lib.FWL_KIND_TILE, tile).index,
            level=check_level(level),
            **_shape_of(at, radius, half_size, "xy"),
        )

    def paint(
        self,
        at: Sequence[float],
        material: str,
        radius: float = 0,
        *,
        half_size: Sequence[float] | None = None,
        falloff: float = 0,
    ) -> Area:
        index = self._instance.find(lib.FWL_KIND_MATERIAL, material).index
        shape = _shape_of(at, radius, half_size, "xy")
        return self._add(lib.FWL_EDIT_MATERIAL, index=index, falloff=falloff, **shape)

    def remove(self, id: str | Feature) -> Area:
        """A resource, a structure or a building."""
        found = id_of(id.id if isinstance(id, Feature) else id)
        with self._instance.borrow() as context:
            return self._add(lib.FWL_EDIT_REMOVE, context, id=found[0])

    def regions(self, since: "Edits | None" = None) -> list[Region]:
        """The columns and rows of those with edits, or of those changed `since` an earlier copy."""
        earlier = ffi.NULL if since is None else since.copy()._handle
        with self._lock:
            found = call_list("fwl_edit_region", lib.fwl_edits_list_regions, self._handle, earlier)
        return [(own.column, own.row) for own in found]

    def save(self, region: Region | None = None) -> bytes:
        """One region, or all of them end to end, as `farwold --edits` reads them."""
        wanted = ffi.NULL if region is None else _region_of(region)
        count = ffi.new("uint64_t *")
        with self._lock:
            call(lib.fwl_edits_save, self._handle, wanted, ffi.NULL, 0, count)
            buffer = ffi.new("char[]", count[0])
            call(lib.fwl_edits_save, self._handle, wanted, buffer, count[0], count)
        return bytes(ffi.buffer(buffer))

    def load(self, data: bytes) -> Area:
        """Each region in `data` replaces what it held. If any is refused, nothing changes."""
        buffer, changed = ffi.from_buffer(data), sized("fwl_area")
        with self._lock:
            call(lib.fwl_edits_load, self._handle, buffer, len(buffer), changed)
        return (changed.x, changed.y, changed.width, changed.height)

    def unload(self, region: Region) -> None:
        with self._lock:
            call(lib.fwl_edits_unload, self._handle, _region_of(region))

    def _add(self, type: int, context: Pointer = ffi.NULL, **members: object) -> Area:
        edit, changed = sized("fwl_edit", type=type, **members), sized("fwl_area")
        with self._lock:
            call(lib.fwl_edits_add, self._handle, context, edit, changed)
        return (changed.x, changed.y, changed.width, changed.height)
