"""Running one function over many arguments, on whatever scheduler is current."""

import uuid
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from dask.base import compute
from dask.delayed import delayed

from farwold import __version__
from farwold._errors import FarwoldError
from farwold._world import World

Argument = TypeVar("Argument")
Result = TypeVar("Result")

# dask.compute ignores a keyword that it does not know, which would hide a misspelt one of ours.
_COMPUTE_OPTIONS = (
    "allow_other_workers",
    "num_workers",
    "priority",
    "resources",
    "retries",
    "scheduler",
    "workers",
)


def check_compute_options(options: dict[str, Any]) -> None:
    for name in options:
        if name not in _COMPUTE_OPTIONS:
            known = ", ".join(_COMPUTE_OPTIONS)
            raise TypeError(f"unknown keyword {name!r}; those that go to Dask are {known}")


def check_world(world: World) -> None:
    if not isinstance(world, World):
        raise TypeError(f"expected a farwold.World(recipe, seed), not {world!r}")


def check_version(expected: str, found: str = __version__, of: str = "package") -> None:
    """A release may correct a world and keep its fingerprint, so its parts would not meet."""
    if found != expected:
        raise FarwoldError(
            f"a worker's farwold {of} is version {found}, but the job is for {expected}; "
            "install one version everywhere"
        )


def run_each(
    label: str,
    function: Callable[[Argument], Result],
    arguments: Iterable[Argument],
    options: dict[str, Any],
) -> list[Result]:
    # As a node of its own, the function and all that it holds travel once.
    shared = delayed(function, traverse=False)
    name = f"farwold-{label}-{uuid.uuid4().hex}"
    tasks = [
        delayed(_apply)(__version__, shared, argument, dask_key_name=(name, index))
        for index, argument in enumerate(arguments)
    ]
    return list(compute(*tasks, **options))


def _apply(version: str, function: Callable[[Argument], Result], argument: Argument) -> Result:
    check_version(version)
    return function(argument)
