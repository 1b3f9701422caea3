"""What a world lists: its channels, biomes, tiles, resources, items and so on."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass

from farwold._calls import call
from farwold._native import Enumeration, Pointer, lib, sized, text_of

_FLAGS = Enumeration("FWL_ENTRY")
_ROLES = Enumeration("FWL_ROLE")


@dataclass(frozen=True)
class Link:
    """How a craft or a resource refers to an item or a tile."""

    role: str
    name: str
    count: int


@dataclass(frozen=True)
class Entry:
    """The members are those of fwl_entry. `flags` holds words such as "solid" and "overlay"."""

    index: int
    name: str
    flags: frozenset[str]
    color: str
    value: float
    range: tuple[float, float]
    text: str
    properties: dict[str, float | str]
    links: tuple[Link, ...]


def _raw_entry(world: Pointer, kind: int, index: int) -> Pointer:
    entry = sized("fwl_entry")
    call(lib.fwl_world_get_entry, world, kind, index, entry)
    return entry


def _property(world: Pointer, kind: int, index: int, nth: int) -> tuple[str, float | str]:
    own = sized("fwl_property")
    call(lib.fwl_world_get_property, world, kind, index, nth, own)
    return text_of(own.name), text_of(own.text) if own.text else own.number


def _link(world: Pointer, kind: int, index: int, nth: int) -> Link:
    own = sized("fwl_link")
    call(lib.fwl_world_get_link, world, kind, index, nth, own)
    target = lib.FWL_KIND_TILE if own.role == lib.FWL_ROLE_TILE else lib.FWL_KIND_ITEM
    name = text_of(_raw_entry(world, target, own.index).name)
    return Link(_ROLES.names[own.role], name, own.count)


def _entry(world: Pointer, kind: int, index: int) -> Entry:
    own = _raw_entry(world, kind, index)
    return Entry(
        index=index,
        name=text_of(own.name),
        flags=frozenset(name for name, bit in _FLAGS.numbers.items() if own.flags & bit),
        color=f"#{own.color:06x}",
        value=own.value,
        range=(own.minimum, own.maximum),
        text=text_of(own.text),
        properties=dict(_property(world, kind, index, n) for n in range(own.property_count)),
        links=tuple(_link(world, kind, index, n) for n in range(own.link_count)),
    )


def list_entries(world: Pointer, kind: int) -> tuple[Entry, ...]:
    return tuple(_entry(world, kind, index) for index in range(lib.fwl_world_count(world, kind)))


def warn_of_missing_inputs(inputs: Iterable[Entry]) -> None:
    """Blames the line that called its caller."""
    for entry in inputs:
        if "supplied" not in entry.flags:
            warnings.warn(
                f"the input {entry.name!r} has no raster, so it is flat; "
                f"give it one with inputs={{{entry.name!r}: array}}",
                stacklevel=3,
            )
