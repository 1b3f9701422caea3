"""One world in the library, with a context for each thread that uses it."""

import copy
import functools
import threading

from farwold._calls import call, create
from farwold._entries import Entry, list_entries
from farwold._native import Pointer, chars_of, ffi, lib, sized
from farwold._options import NativeOptions, Options
from farwold._recipe import Recipe


class Instance:
    def __init__(self, recipe: Recipe, seed: int, options: Options) -> None:
        native = NativeOptions(options)
        arguments = (recipe._handle, seed, native.pointer)
        self.world = create("fwl_world", lib.fwl_world_create, *arguments, parent=recipe._handle)
        self.info = sized("fwl_world_info")
        call(lib.fwl_world_get_info, self.world, self.info)
        self._entries: dict[int, tuple[Entry, ...]] = {}
        self._own = threading.local()
        self._edits: Pointer = ffi.NULL

    def showing(self, edits: Pointer) -> "Instance":
        """The same world and contexts, with a set of edits that nothing will change."""
        other = copy.copy(self)
        other._edits = edits
        with other.borrow():
            return other

    def borrow(self) -> "ContextLease":
        return ContextLease(self.world, self._edits, self._own.__dict__.setdefault("idle", []))

    def entries(self, kind: int) -> tuple[Entry, ...]:
        if kind not in self._entries:
            self._entries[kind] = list_entries(self.world, kind)
        return self._entries[kind]

    def find(self, kind: int, name: str) -> Entry:
        index = ffi.new("uint32_t *")
        call(lib.fwl_world_find, self.world, kind, chars_of(name), index)
        return self.entries(kind)[int(index[0])]


class ContextLease:
    """A context for one call. A call made from its `progress` function gets another."""

    def __init__(self, world: Pointer, edits: Pointer, idle: list[Pointer]) -> None:
        self._idle = idle
        self._context = (
            idle.pop()
            if idle
            else create("fwl_context", lib.fwl_context_create, world, ffi.NULL, parent=world)
        )
        call(lib.fwl_context_set_edits, self._context, edits)

    def __enter__(self) -> Pointer:
        return self._context

    def __exit__(self, *_exception: object) -> None:
        self._idle.append(self._context)


@functools.lru_cache(maxsize=4)
def shared_instance(text: bytes, name: str, seed: int, options: Options) -> Instance:
    """For unpickling, so that a worker's tasks find their contexts' caches warm."""
    return Instance(Recipe(text, name), seed, options)
