"""The world: the package's front door."""

import copy
import io
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike
from PIL import Image

from farwold import _picture
from farwold._calls import (
    Function,
    Progress,
    call,
    call_list,
    check_count,
    or_default,
    progress_callback,
)
from farwold._edits import Edits
from farwold._entries import Entry, warn_of_missing_inputs
from farwold._errors import FarwoldError, NotFoundError
from farwold._features import Description, Feature, Reach, Tally, describe, feature_of, tally_of
from farwold._instance import Instance, shared_instance
from farwold._native import KINDS, chars_of, ffi, lib, sized, text_of
from farwold._options import Options, Raster, seed_of
from farwold._rays import Hits, cast_rays
from farwold._recipe import Recipe, Source
from farwold._sampling import (
    Area,
    Array,
    Box,
    Grid,
    Volume,
    arrays_for,
    check_area,
    check_level,
    classify_volume,
    fill_grid,
    fill_points,
    fill_volume,
    numbers_of,
    positions_of,
)

_LISTED = ("structure", "resource", "segment", "river", "road", "cave")
_LOCATED = ("biome", "structure", "resource", "spawn", "river", "road", "cave")
_NOTEBOOK_SIZE = 512


@dataclass(frozen=True)
class Pose:
    """A place on a ring planet, and in the plane around its centre; see fwl_pose."""

    x: float
    altitude: float
    position: tuple[float, float]
    up: tuple[float, float]
    normal: tuple[float, float]
    height: float


class World:
    """One endless world. It is immutable: threads may share it, and it pickles.

    `recipe` is a Recipe, a built-in's name, a path, JSON text or a dict. A seed that is text is
    hashed. `traits` pins traits. `inputs` gives rasters, from the lowest y: floats from 0 to 1, or
    uint8 or uint16 over their whole range.
    """

    def __init__(
        self,
        recipe: Recipe | Source,
        seed: int | str = 1,
        *,
        traits: Mapping[str, float] | None = None,
        inputs: Mapping[str, ArrayLike] | None = None,
        isa: str = "best",
    ) -> None:
        self.recipe = recipe if isinstance(recipe, Recipe) else Recipe(recipe)
        self._options = Options.of(traits, inputs, isa)
        self._instance = Instance(self.recipe, seed_of(seed), self._options)
        self._edits: Edits | None = None
        warn_of_missing_inputs(self._instance.entries(lib.FWL_KIND_INPUT))

    def __repr__(self) -> str:
        return f"<farwold.World {self.name!r}, seed {self.seed}>"

    def __getstate__(self) -> dict[str, object]:
        rasters = [tuple(vars(raster).values()) for raster in self._options.rasters]
        return {
            "recipe": (self.recipe.text, self.recipe.name),
            "seed": self.seed,
            "traits": self._options.traits,
            "rasters": rasters,
            "fingerprint": self.fingerprint,
            "edits": self._saved_edits(),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        text, name = state["recipe"]
        self.recipe = Recipe(text, name)
        # The next machine may have other instruction sets.
        self._options = Options(
            state["traits"], tuple(Raster(*r) for r in state["rasters"]), "best"
        )
        self._instance = shared_instance(text, name, state["seed"], self._options)
        if self.fingerprint != state["fingerprint"]:
            raise FarwoldError("this Farwold makes another world than the one that was pickled")
        self._edits = None
        if state.get("edits"):
            vars(self).update(vars(self.with_edits(Edits(self, state["edits"]))))

    def _saved_edits(self) -> bytes:
        return b"" if self._edits is None else self._edits.save()

    def with_edits(self, edits: Edits | None) -> "World":
        """This world with those edits as they are now, in place of any others.

        It takes constant time, and shares this world's caches.
        """
        if edits is not None and not isinstance(edits, Edits):
            raise TypeError(f"expected farwold.Edits(world), not {type(edits).__name__}")
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        other._edits = copy.copy(edits)
        other._instance = self._instance.showing(other._edits._handle if other._edits else ffi.NULL)
        return other

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.picture(size=_NOTEBOOK_SIZE, approximate=True).save(file, "PNG")
        return file.getvalue()

    @property
    def name(self) -> str:
        return text_of(self._instance.info.name) or self.recipe.name

    @property
    def seed(self) -> int:
        return int(self._instance.info.seed)

    @property
    def fingerprint(self) -> str:
        """Sixteen hexadecimal digits that cover the recipe, seed, traits and inputs."""
        return f"{self._instance.info.fingerprint:016x}"

    @property
    def sea_level(self) -> float:
        return float(self._instance.info.sea_level)

    @property
    def levels(self) -> int:
        """How many lie underground."""
        return int(self._instance.info.levels)

    @property
    def circumference(self) -> float | None:
        """Of a ring planet."""
        return float(self._instance.info.circumference) or None

    @property
    def channels(self) -> list[str]:
        return [entry.name for entry in self.entries("channel")]

    @property
    def biomes(self) -> list[str]:
        """By their indices in the `biome` channel."""
        return [entry.name for entry in self.entries("biome")]

    @property
    def materials(self) -> list[str]:
        """By their indices in the `material` channel."""
        return [entry.name for entry in self.entries("material")]

    @property
    def tiles(self) -> list[str]:
        """By their indices in the `tile` and `block` channels."""
        return [entry.name for entry in self.entries("tile")]

    @property
    def traits(self) -> dict[str, float]:
        return {entry.name: entry.value for entry in self.entries("trait")}

    def entries(self, kind: str) -> tuple[Entry, ...]:
        """All of a kind, such as "biome", "tile", "resource", "structure", "item" or "event"."""
        return self._instance.entries(KINDS.number(kind))

    @overload
    def grid(
        self,
        channel: str,
        area: Area,
        step: float = ...,
        *,
        dtype: DTypeLike | None = ...,
        level: int = ...,
        approximate: bool = ...,
        sketch: bool = ...,
        out: Array | None = ...,
    ) -> Array: ...

    @overload
    def grid(
        self,
        channel: list[str] | tuple[str, ...],
        area: Area,
        step: float = ...,
        *,
        dtype: DTypeLike | None = ...,
        level: int = ...,
        approximate: bool = ...,
        sketch: bool = ...,
        out: Mapping[str, Array] | None = ...,
    ) -> dict[str, Array]: ...

    def grid(
        self,
        channel: str | Sequence[str],
        area: Area,
        step: float = 1,
        *,
        dtype: DTypeLike | None = None,
        level: int = 0,
        approximate: bool = False,
        sketch: bool = False,
        out: Array | Mapping[str, Array] | None = None,
    ) -> Array | dict[str, Array]:
        """A channel over (x, y, width, height): element [j, i] lies at x + i * step, y + j * step.

        Several channels share their work, and give a dict. `out` may be a strided view.
        """
        grid = Grid.over(area, step, level, approximate, sketch)
        arrays = arrays_for(self._instance, channel, (grid.rows, grid.columns), dtype, out)
        fill_grid(self._instance, grid, arrays)
        return arrays[channel] if isinstance(channel, str) else arrays

    @overload
    def points(
        self, channel: str, xy: ArrayLike, *, dtype: DTypeLike | None = ..., level: int = ...
    ) -> Array: ...

    @overload
    def points(
        self,
        channel: list[str] | tuple[str, ...],
        xy: ArrayLike,
        *,
        dtype: DTypeLike | None = ...,
        level: int = ...,
    ) -> dict[str, Array]: ...

    def points(
        self,
        channel: str | Sequence[str],
        xy: ArrayLike,
        *,
        dtype: DTypeLike | None = None,
        level: int = 0,
    ) -> Array | dict[str, Array]:
        """A channel at positions whose last axis is x and y. The result has their other axes."""
        positions = positions_of(xy)
        arrays = arrays_for(self._instance, channel, positions.shape[:-1], dtype, None)
        flat = {name: array.reshape(-1) for name, array in arrays.items()}
        fill_points(self._instance, positions.reshape(-1, 2), level, flat)
        return arrays[channel] if isinstance(channel, str) else arrays

    @overload
    def volume(
        self,
        channel: str,
        box: Box,
        step: float = ...,
        *,
        dtype: DTypeLike | None = ...,
        out: Array | None = ...,
    ) -> Array: ...

    @overload
    def volume(
        self,
        channel: list[str] | tuple[str, ...],
        box: Box,
        step: float = ...,
        *,
        dtype: DTypeLike | None = ...,
        out: Mapping[str, Array] | None = ...,
    ) -> dict[str, Array]: ...

    def volume(
        self,
        channel: str | Sequence[str],
        box: Box,
        step: float = 1,
        *,
        dtype: DTypeLike | None = None,
        out: Array | Mapping[str, Array] | None = None,
    ) -> Array | dict[str, Array]:
        """A channel in a box of (x, y, z) and three sizes, as `grid` gives one over an area.

        Element [k, j, i] lies at x + i * step, y + j * step, z + k * step.
        """
        volume = Volume.over(box, step)
        shape = (volume.slices, volume.rows, volume.columns)
        arrays = arrays_for(self._instance, channel, shape, dtype, out)
        fill_volume(self._instance, volume, arrays)
        return arrays[channel] if isinstance(channel, str) else arrays

    def classify(self, box: Box, step: float = 1) -> frozenset[str]:
        """Which of "rock", "air", "water" and "caves" a volume may hold, without sampling it."""
        return classify_volume(self._instance, Volume.over(box, step))

    def raycast(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        length: ArrayLike | None = None,
        *,
        through_water: bool = False,
    ) -> Hits:
        """Where rays first meet ground or water. The arrays broadcast; a vector is x, y, height."""
        return cast_rays(self._instance, origins, directions, length, through_water)

    def features(
        self,
        area: Area,
        kind: str | None = None,
        *,
        level: int = 0,
        anchored: bool = False,
        progress: Progress | None = None,
    ) -> list[Feature]:
        """All that touch the area, or are `anchored` in it. Rivers, roads and caves need `kind`."""
        place = dict(zip(("x", "y", "width", "height"), check_area(area), strict=True))
        if kind not in (None, *_LISTED):
            raise ValueError(f"a feature's kind is one of {', '.join(_LISTED)}, not {kind!r}")
        wanted = sized("fwl_area", kind=KINDS.number(kind) if kind else 0, **place)
        wanted.level = check_level(level)
        wanted.flags = lib.FWL_AREA_ANCHORED if anchored else 0
        with self._instance.borrow() as context, progress_callback(progress) as proceed:
            wanted.proceed = proceed
            found = call_list("fwl_feature", lib.fwl_list_features, context, wanted)
        return [feature_of(self._instance, own) for own in found]

    def describe(self, id: str | Feature) -> Description:
        """A structure's loot and notes, a resource's yield, a river's reach, or a road."""
        if isinstance(id, Feature) and id.id is None:
            raise ValueError(f"a {id.kind} is only a place, with no id and nothing to describe")
        return describe(self._instance, id.id if isinstance(id, Feature) else id)

    def rivers(self, area: Area, *, anchored: bool = False) -> list[Reach]:
        found = map(self.describe, self.features(area, "river", anchored=anchored))
        return [own.reach for own in found if own.reach]

    def locate(
        self,
        name: str,
        start: Sequence[float] | Feature | Literal["spawn"] = (0, 0),
        *,
        within: float | None = None,
        level: int | None = None,
        progress: Progress | None = None,
    ) -> Feature | None:
        """The nearest biome, structure or resource of that name, "river", "cave" or "spawn".

        Returns None if there is none `within` that distance. An unknown name is an error.
        """
        place = self._place_of(start)
        try:
            return self._nearest(name, place, within, level, progress)
        except NotFoundError:
            if any(entry.name == name for kind in _LOCATED for entry in self.entries(kind)):
                return None
            raise

    def _nearest(
        self,
        name: str,
        place: Sequence[float],
        within: float | None,
        level: int | None,
        progress: Progress | None,
    ) -> Feature:
        x, y = place
        chars = chars_of(name)
        quest = sized("fwl_quest", name=chars, x=x, y=y, within=or_default("within", within))
        if level is not None:
            quest.level, quest.flags = check_level(level), lib.FWL_QUEST_ONE_LEVEL
        found = sized("fwl_feature")
        with self._instance.borrow() as context, progress_callback(progress) as proceed:
            quest.proceed = proceed
            call(lib.fwl_locate, context, quest, found)
        return feature_of(self._instance, found)

    def _place_of(self, start: object, role: str = "start") -> list[float]:
        if isinstance(start, str) and start == "spawn":
            start = self._nearest("spawn", (0, 0), None, None, None)
        place = numbers_of((start.x, start.y) if isinstance(start, Feature) else start, 2)
        if place is None:
            raise ValueError(f'{role} is (x, y), a Feature or "spawn", not {start!r}')
        return place

    def survey(
        self, radius: float | None = None, *, progress: Progress | None = None
    ) -> list[Tally]:
        """Every resource, structure and item, with how much of it lies around the spawn."""
        with self._instance.borrow() as context, progress_callback(progress) as proceed:
            options = sized(
                "fwl_survey_options", radius=or_default("radius", radius), proceed=proceed
            )
            found = call_list("fwl_tally", lib.fwl_survey, context, options)
        return [tally_of(self._instance, own) for own in found]

    def picture(
        self,
        area: Area | None = None,
        step: float | None = None,
        *,
        size: int = 1024,
        channel: str | None = None,
        level: int = 0,
        approximate: bool = False,
        sketch: bool = False,
        z: float | None = None,
        legend: bool = True,
    ) -> Image.Image:
        """A map with north up; by default an overview, or a whole ring, unrolled for a `channel`.

        Without a `step`, the longer side has `size` pixels. With `z` it is a level slice.
        """
        if z is not None and (level or approximate or sketch):
            raise ValueError("a slice at z is exact, and has no level")
        if z is not None and area is None:
            area = _picture.SLICE_OVERVIEW
        if area is None and channel is not None and self.circumference is not None:
            area = _picture.unrolled(self._instance)
        is_globe = area is None and self.circumference is not None
        area = check_area(_picture.overview(self._instance) if area is None else area)
        check_count("size", size)
        step = max(area[2:]) / size if step is None else step
        grid = Grid.over(area, step, level, approximate, sketch)
        view: dict[str, Any] = (
            {"is_globe": is_globe} if z is None else {"cut": lib.RENDER_SLICE, "z": z}
        )
        return _picture.draw(self._instance, grid, channel, view, self.name if legend else None)

    def section(
        self,
        start: Sequence[float] | Feature | Literal["spawn"],
        end: Sequence[float] | Feature | Literal["spawn"],
        heights: Sequence[float] | None = None,
        step: float | None = None,
        *,
        size: int = 1024,
        channel: str | None = None,
        legend: bool = True,
    ) -> Image.Image:
        """A cross-section between two places, from the lower of `heights` to the higher.

        By default it holds the sky, the ground and the caves. The legend comes with axes.
        """
        line = [*self._place_of(start), *self._place_of(end, "end")]
        check_count("size", size)
        grid, view = _picture.frame_section(self._instance, line, heights, step, size)
        view["shows_axes"] = legend
        return _picture.draw(self._instance, grid, channel, view, self.name if legend else None)

    def ring_to_plane(self, x: float, altitude: float) -> Pose:
        return self._pose(lib.fwl_ring_to_plane, x, altitude)

    def ring_from_plane(self, plane_x: float, plane_y: float) -> Pose:
        return self._pose(lib.fwl_ring_from_plane, plane_x, plane_y)

    def ring_outline(
        self, x: float = 0, length: float | None = None, *, tolerance: float | None = None
    ) -> Array:
        """A line along a ring's surface: a row of x, altitude and the plane's x and y a vertex."""
        return self._ring_lines(x, length, tolerance, lib.FWL_STRETCH_SURFACE)[0]

    def ring_lines(
        self, x: float = 0, length: float | None = None, *, tolerance: float | None = None
    ) -> list[Array]:
        """The same with the walls of caves, structures and edits, as many lines."""
        return self._ring_lines(x, length, tolerance, 0)

    def _ring_lines(
        self, x: float, length: float | None, tolerance: float | None, flags: int
    ) -> list[Array]:
        stretch = sized(
            "fwl_stretch",
            flags=flags,
            x=x,
            length=or_default("length", length),
            tolerance=or_default("tolerance", tolerance),
        )
        with self._instance.borrow() as context, progress_callback(None) as proceed:
            stretch.proceed = proceed
            found = call_list("fwl_vertex", lib.fwl_ring_outline, context, stretch)
        return [
            np.array([(own.x, own.altitude, *own.position) for own in line])
            for _, line in itertools.groupby(found, lambda own: own.line)
        ]

    def _pose(self, function: Function, a: float, b: float) -> Pose:
        own = sized("fwl_pose")
        with self._instance.borrow() as context:
            call(function, context, a, b, own)
        position, up, normal = ((pair[0], pair[1]) for pair in (own.position, own.up, own.normal))
        return Pose(own.x, own.altitude, position, up, normal, own.height)
