"""Features, what they hold, and surveys of them, as plain records."""

import re
from dataclasses import dataclass

import numpy as np

from farwold._calls import ListResult, call_list
from farwold._instance import Instance
from farwold._native import KINDS, Enumeration, Pointer, ffi, lib, sized, text_of
from farwold._sampling import Array

_DETAILS = Enumeration("FWL_DETAIL")
_OUTLETS = Enumeration("FWL_OUTLET")
_RATINGS = Enumeration("FWL_RATING")

# The kind of entry that each type of detail's index counts.
_NAMED_BY = {
    "container": lib.FWL_KIND_TILE,
    "loot": lib.FWL_KIND_ITEM,
    "fragment": lib.FWL_KIND_EVENT,
    "bearing": lib.FWL_KIND_STRUCTURE,
    "door": lib.FWL_KIND_TILE,
}
_USUAL_DETAILS = 256
_NO_ITEM = 0xFFFFFFFF


@dataclass(frozen=True, slots=True)
class Feature:
    """The members are those of fwl_feature. A biome's point and the spawn have no id."""

    id: str | None
    kind: str
    name: str
    x: float
    y: float
    level: int
    bounds: tuple[float, float, float, float]
    height: float
    depth: float
    rotation: float
    scale: float
    variant: int
    template_rotation: float = 0
    template_mirrored: bool = False


@dataclass(frozen=True, slots=True)
class Detail:
    """Something in a structure, such as loot or a door. `name` is of the entry `index` counts."""

    type: str
    index: int
    name: str | None
    count: int
    x: float
    y: float
    target: str | None
    text: str
    degrees: float


@dataclass(frozen=True, eq=False)
class Reach:
    """A stretch of a river. `into` is the next one's id, "sea" or "lake"."""

    id: str
    points: Array
    """A row of x, y and the water's height for each point, from upstream."""
    widths: Array
    flow: float
    into: str


@dataclass(frozen=True, eq=False)
class Road:
    """`ends` are the ids of the structures that it joins, and `bridges` index its points."""

    points: Array
    """A row of x, y and height for each point."""
    width: float
    ends: tuple[str | None, ...]
    bridges: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Description:
    feature: Feature
    details: tuple[Detail, ...]
    reach: Reach | None
    road: Road | None = None


@dataclass(frozen=True)
class Tally:
    """One line of a survey; see fwl_tally."""

    kind: str
    name: str
    count: int
    rating: str | None
    within_reach: bool
    lacks: str | None


def _id_text(own: Pointer) -> str | None:
    return f"{own.high:016x}{own.low:016x}" if own.high or own.low else None


def feature_of(instance: Instance, own: Pointer) -> Feature:
    x, y, width, height = own.bounds
    return Feature(
        _id_text(own.id),
        KINDS.names[own.kind],
        instance.entries(own.kind)[own.index].name,
        own.x,
        own.y,
        own.level,
        (x, y, width, height),
        own.height,
        own.depth,
        own.rotation,
        own.scale,
        own.variant,
        own.template_rotation,
        bool(own.template_mirrored),
    )


def _detail_of(instance: Instance, own: Pointer) -> Detail:
    kind = _DETAILS.names[own.type]
    name = instance.entries(_NAMED_BY[kind])[own.index].name if kind in _NAMED_BY else None
    target, text = _id_text(own.target), text_of(own.text)
    return Detail(kind, own.index, name, own.count, own.x, own.y, target, text, own.degrees)


def _reach_of(id: str, details: ListResult) -> Reach:
    *points, outlet = details
    return Reach(
        id,
        np.array([(point.x, point.y, point.height) for point in points]),
        np.array([point.width for point in points]),
        outlet.flow,
        _id_text(outlet.target) or _OUTLETS.names[outlet.index],
    )


def _road_of(details: ListResult) -> Road:
    points = [own for own in details if own.type == lib.FWL_DETAIL_POINT]
    bridges = [own for own in details if own.type == lib.FWL_DETAIL_BRIDGE]
    return Road(
        np.array([(point.x, point.y, point.height) for point in points]),
        points[0].width,
        tuple(_id_text(own.target) for own in details if own.type == lib.FWL_DETAIL_END),
        tuple((own.index, own.index + own.count) for own in bridges),
    )


def id_of(id: str | None) -> Pointer:
    if not isinstance(id, str) or not re.fullmatch("[0-9a-fA-F]{32}", id):
        raise ValueError(f"an id is 32 hexadecimal digits, not {id!r}")
    return ffi.new("fwl_id *", [int(id[:16], 16), int(id[16:], 16)])


def describe(instance: Instance, id: str | None) -> Description:
    wanted = id_of(id)
    found = sized("fwl_feature")
    with instance.borrow() as context:
        arguments = (context, wanted, found)
        details = call_list("fwl_detail", lib.fwl_describe, *arguments, capacity=_USUAL_DETAILS)
        feature = feature_of(instance, found)
        if feature.kind == "river":
            return Description(feature, (), _reach_of(str(feature.id), details))
        if feature.kind == "road":
            return Description(feature, (), None, _road_of(details))
        return Description(feature, tuple(_detail_of(instance, own) for own in details), None)


def tally_of(instance: Instance, own: Pointer) -> Tally:
    items = instance.entries(lib.FWL_KIND_ITEM)
    return Tally(
        KINDS.names[own.kind],
        instance.entries(own.kind)[own.index].name,
        own.count,
        None if own.kind == lib.FWL_KIND_ITEM else _RATINGS.names[own.rating],
        bool(own.within_reach),
        None if own.lacks == _NO_ITEM else items[own.lacks].name,
    )
