"""The conventions that the library's functions share: statuses, lists and cancellation."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from farwold._errors import exception_of
from farwold._native import Pointer, ffi, lib, sized

Function: TypeAlias = Callable[..., int]
Progress: TypeAlias = Callable[[float], object]

_FIRST_CAPACITY = 1 << 14


def or_default(name: str, value: float | None) -> float:
    """The library takes 0 for its default, so a caller's own 0 is refused."""
    if value is not None and not value > 0:
        raise ValueError(f"{name} is a number above 0, not {value!r}")
    return value or 0


def check_count(name: str, value: int | None) -> None:
    if value is not None and not (isinstance(value, int | np.integer) and value >= 1):
        raise ValueError(f"{name} is a whole number, at least 1, not {value!r}")


def call(function: Function, *arguments: object) -> None:
    error = ffi.new("fwl_error *")
    if function(*arguments, error) != lib.FWL_OK:
        raise exception_of(error)


def create(kind: str, function: Function, *arguments: object, parent: Pointer = None) -> Pointer:
    """Makes an object that is destroyed once it is unused, and always before its parent."""
    made = ffi.new(f"{kind} **")
    call(function, *arguments, made)
    destroy = getattr(lib, f"{kind}_destroy")
    return ffi.gc(made[0], lambda pointer, _parent=parent: destroy(pointer))


@dataclass(frozen=True)
class ListResult:
    """What a call listed. Each element is valid while this is kept."""

    elements: Pointer
    count: int

    def __iter__(self) -> Iterator[Pointer]:
        for index in range(self.count):
            yield self.elements[index]


def call_list(
    element: str, function: Function, *arguments: object, capacity: int = _FIRST_CAPACITY
) -> ListResult:
    while True:
        elements = ffi.new(f"{element}[]", capacity)
        size = ffi.sizeof(element)
        found = sized("fwl_list", element_size=size, elements=elements, capacity=capacity)
        call(function, *arguments, found)
        if found.count <= capacity:
            return ListResult(elements, found.count)
        capacity = found.count


@contextmanager
def progress_callback(progress: Progress | None) -> Iterator[Pointer]:
    """Gives a `proceed` function through which Ctrl-C, or what `progress` raises, ends a call."""
    if progress is None and threading.current_thread() is not threading.main_thread():
        yield ffi.NULL
        return
    raised: list[BaseException] = []

    def proceed(_user: Pointer, done: float) -> int:
        if progress is not None:
            progress(done)
        return 1

    def keep(_kind: type, exception: BaseException, _traceback: object) -> None:
        raised.append(exception)

    try:
        yield ffi.callback("fwl_proceed", proceed, error=0, onerror=keep)
    finally:
        if raised:
            raise raised[0] from None
