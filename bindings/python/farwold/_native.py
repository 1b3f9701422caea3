"""Loads the library. Its declarations come from its own headers, so no layout is written twice.

cffi releases the GIL during every call.
"""

import re
from pathlib import Path
from typing import Any, TypeAlias

from cffi import FFI

Pointer: TypeAlias = Any

_FOLDER = Path(__file__).with_name("native")


def _declarations(header: str) -> str:
    text = (_FOLDER / header).read_text(encoding="utf-8")
    unreadable = r"^#ifdef __cplusplus.*?^#endif|^static inline .*?^}|^#[^\n]*|FWL_API"
    return re.sub(unreadable, "", text, flags=re.MULTILINE | re.DOTALL)


ffi: Any = FFI()
ffi.cdef(_declarations("farwold.h") + _declarations("render.h"))
lib: Any = ffi.dlopen(str(_FOLDER / "farwold.library"))


def sized(struct: str, **members: object) -> Pointer:
    """A struct that starts with its size. The caller keeps what its members point to alive."""
    return ffi.new(f"{struct} *", {"size": ffi.sizeof(struct), **members})


def text_of(chars: Pointer) -> str:
    return str(ffi.string(chars), "utf-8", "replace")


def chars_of(text: str) -> Pointer:
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {text!r}")
    if "\0" in text:
        raise ValueError(f"{text!r} holds a null character")
    return ffi.new("char[]", text.encode("utf-8", "surrogateescape"))


class Enumeration:
    """The members of one of the header's enumerations, by their names in lower case."""

    def __init__(self, prefix: str) -> None:
        self._subject = prefix.removeprefix("FWL_").lower()
        self.numbers: dict[str, int] = {
            name.removeprefix(f"{prefix}_").lower(): getattr(lib, name)
            for name in dir(lib)
            if name.startswith(f"{prefix}_")
        }
        self.names = {number: name for name, number in self.numbers.items()}

    def number(self, name: str) -> int:
        if name not in self.numbers:
            choices = ", ".join(self.numbers)
            raise ValueError(f"unknown {self._subject} {name!r}; the choices are {choices}")
        return self.numbers[name]


KINDS = Enumeration("FWL_KIND")
