"""Recipes: where their text comes from, parsing it, and searching their seeds."""

import difflib
import functools
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from farwold._calls import Progress, call_list, check_count, create, or_default, progress_callback
from farwold._entries import list_entries, warn_of_missing_inputs
from farwold._errors import Finding, RecipeError, finding_of
from farwold._native import Pointer, chars_of, ffi, lib, sized
from farwold._options import SEED_COUNT, NativeOptions, Options

Source: TypeAlias = str | bytes | os.PathLike[str] | Mapping[str, object]

_MOST_MATCHES_AT_ONCE = 1 << 16


def _builtins() -> dict[str, Path]:
    """By NAME@VERSION, and the newest of each by its bare name."""
    paths = Path(__file__).with_name("recipes").glob("*@*.json")
    oldest_first = sorted(paths, key=lambda path: int(path.stem.partition("@")[2]))
    return {name: path for path in oldest_first for name in (path.stem, path.stem.split("@")[0])}


def builtin_names() -> list[str]:
    return sorted(name for name in _builtins() if "@" in name)


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"a recipe holds numbers, text, lists and dicts, not {value!r}")


def _read(source: Source) -> tuple[bytes, str]:
    if isinstance(source, Mapping):
        text = json.dumps(dict(source), indent=2, ensure_ascii=False, default=_plain)
        return text.encode(), "recipe"
    if isinstance(source, bytes):
        return source, "recipe"
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"a recipe is a built-in's name, a path, text or a dict, not {source!r}")
    if not isinstance(source, str) or os.path.isfile(source):
        return Path(source).read_bytes(), os.fspath(source)
    if "{" in source:
        return source.encode(), "recipe"
    builtins = _builtins()
    if source in builtins:
        return builtins[source].read_bytes(), builtins[source].stem
    near = difflib.get_close_matches(source, builtins, 1)
    hint = f"did you mean {near[0]!r}?" if near else f"there are {', '.join(builtin_names())}"
    raise FileNotFoundError(f"no file or built-in recipe is named {source!r}; {hint}")


@functools.lru_cache(maxsize=8)
def _parse(text: bytes, name: str) -> tuple[Pointer, tuple[Finding, ...]]:
    findings: list[Finding] = []
    report = ffi.callback(
        "void(void *, const fwl_error *)", lambda _user, error: findings.append(finding_of(error))
    )
    file_name = chars_of(name)
    options = sized("fwl_recipe_options", file_name=file_name, report=report)
    try:
        return create("fwl_recipe", lib.fwl_recipe_parse, text, len(text), options), tuple(findings)
    except RecipeError as first:
        raise RecipeError(findings or first.findings) from None


def check_seeds(seeds: range) -> int:
    """Returns how many there are, which len() cannot past 2**63."""
    if not isinstance(seeds, range) or seeds.step != 1:
        raise ValueError(f"seeds are a range with a step of 1, not {seeds!r}")
    if seeds.start < 0 or seeds.stop > SEED_COUNT:
        raise ValueError(f"seeds are from 0 to 2**64 - 1, and {seeds!r} is not")
    return max(seeds.stop - seeds.start, 0)


class Recipe:
    """A parsed recipe. It is immutable, and it pickles.

    `source` is a built-in's name, a path, JSON text or a dict. `name` starts each message.
    """

    def __init__(self, source: Source, name: str | None = None) -> None:
        self.text, own_name = _read(source)
        self.name = name or own_name
        self._handle, self.warnings = _parse(self.text, self.name)

    def __repr__(self) -> str:
        return f"<farwold.Recipe {self.name!r}>"

    def __reduce__(self) -> tuple[object, ...]:
        return Recipe, (self.text, self.name)

    def search(
        self,
        where: str,
        seeds: range,
        *,
        radius: float | None = None,
        limit: int | None = None,
        traits: Mapping[str, float] | None = None,
        inputs: Mapping[str, ArrayLike] | None = None,
        progress: Progress | None = None,
    ) -> list[int]:
        """The seeds whose worlds satisfy `where`, rising; at most the first `limit` of them."""
        count = check_seeds(seeds)
        check_count("limit", limit)
        options = NativeOptions(Options.of(traits, inputs, "best"))
        first = (self._handle, seeds.start % SEED_COUNT, options.pointer)
        world = create("fwl_world", lib.fwl_world_create, *first, parent=self._handle)
        warn_of_missing_inputs(list_entries(world, lib.FWL_KIND_INPUT))
        chars = chars_of(where)
        search = sized(
            "fwl_seed_search",
            where=chars,
            radius=or_default("radius", radius),
            world_options=options.pointer,
        )
        found: list[int] = []
        done = 0

        def report(share: float) -> None:
            if progress is not None:
                progress((done + share * search.seed_count) / max(count, 1))

        with progress_callback(progress and report) as proceed:
            search.proceed = proceed
            while True:
                # Batches start small, so that a low limit stops soon.
                search.seed_count = min(count - done, 16 + done // 4, _MOST_MATCHES_AT_ONCE)
                search.first_seed = (seeds.start + done) % SEED_COUNT
                room = search.seed_count
                found += call_list("uint64_t", lib.fwl_search, self._handle, search, capacity=room)
                done += room
                if done == count or (limit is not None and len(found) >= limit):
                    return found[:limit]
