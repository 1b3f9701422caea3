"""Writes the core as a few C files that need no include path and no compiler flag.

Usage: amalgamate.py OUTPUT_FOLDER
It writes the headers and farwold_*.c. Compile every .c file on its own, never in a unity build:
the core's files are joined only where their private names do not collide.
"""

import re
import sys
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CORE = ROOT / "src"
HEADER = ROOT / "include/farwold/farwold.h"
HEADERS = sorted(HEADER.parent.glob("*.h"))
BANNER = "// Part of Farwold's core, under the MIT licence. Written by scripts/amalgamate.py.\n"

INCLUDE = re.compile(r'^#include (?:"(.+)"|<farwold/(.+)>).*\n', re.M)
DIRECTIVE = re.compile(r"^[ \t]*#(?:.*\\\n)*.*", re.M)
NOT_CODE = re.compile(r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""", re.S)
NAME = r"\b[A-Za-z_]\w*"
LANGUAGE = re.compile(
    r"bool|char|const|double|enum|extern|float|inline|int|long|short|signed|sizeof|static|struct"
    r"|typedef|union|unsigned|void|volatile|va_list|size_t|u?int\w+_t|_Static_assert"
)


@cache
def text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8")


@cache
def code_of(path: Path) -> str:
    return NOT_CODE.sub(" ", text_of(path))


def target_of(include: re.Match[str]) -> Path:
    in_core = include[1] and include[1] != HEADER.name
    return CORE / include[1] if in_core else HEADER.parent / (include[1] or include[2])


@cache
def reach_of(path: Path) -> frozenset[Path]:
    """The file, and all that it includes."""
    included = (reach_of(target_of(include)) for include in INCLUDE.finditer(text_of(path)))
    return frozenset({path}).union(*included)


@cache
def words_of(path: Path) -> set[str]:
    return set(re.findall(NAME, code_of(path)))


@cache
def macros_of(path: Path) -> set[str]:
    return set(re.findall(r"^[ \t]*#\s*define (\w+)", code_of(path), re.M))


@cache
def outer_names_of(path: Path) -> set[str]:
    """At least every name that the file declares at file scope. One too many does no harm."""
    code = DIRECTIVE.sub("", code_of(path))
    enumerations = re.findall(r"\benum\b[\w\s]*\{([^}]*)\}", code)
    names = set(re.findall(NAME, " ".join(enumerations)))
    names.update(re.findall(r"\b(?:struct|union)\s+(\w+)\s*\{", code))
    names.update(re.findall(r"\bstatic FWL_SECTION\((\w+)", code))
    depth = 0
    for token in re.finditer(rf"\(\*+(?:const )?({NAME})|{NAME}|[(){{}}]", code):
        if depth == 0 and re.match(NAME, token[1] or token[0]):
            names.add(token[1] or token[0])
        depth += (token[0][0] in "({") - (token[0] in ")}")
    return {name for name in names if not LANGUAGE.fullmatch(name)}


@cache
def own_names_of(path: Path) -> set[str]:
    included = (outer_names_of(other) | macros_of(other) for other in reach_of(path) - {path})
    return outer_names_of(path).difference(*included)


@cache
def disturbs(first: Path, second: Path) -> bool:
    """Whether `first` could change the meaning of `second`, by coming before it."""
    return first not in reach_of(second) and bool(
        own_names_of(first) & own_names_of(second) or macros_of(first) & words_of(second)
    )


def can_follow(source: Path, earlier: list[Path]) -> bool:
    present = frozenset().union(*map(reach_of, earlier))
    return not any(disturbs(old, new) for new in reach_of(source) - present for old in present)


def group_sources() -> dict[str, list[Path]]:
    """A file that builds kernels stands alone: it may set an instruction set for all after it."""
    alone: dict[str, list[Path]] = {}
    groups: list[list[Path]] = []
    for source in sorted(CORE.rglob("*.c")):
        if any(path.suffix == ".inc" for path in reach_of(source)):
            alone["_".join(source.relative_to(CORE).parts)] = [source]
        elif group := next((group for group in groups if can_follow(source, group)), None):
            group.append(source)
        else:
            groups.append([source])
    return alone | {f"{number}.c": group for number, group in enumerate(groups, 1)}


def expand(path: Path, written: set[Path]) -> str:
    if path in written and path.suffix == ".h":
        return ""
    written.add(path)
    body = INCLUDE.sub(lambda include: expand(target_of(include), written), text_of(path))
    return f"// ---- {path.relative_to(ROOT).as_posix()}\n{body}"


def amalgamate(folder: Path) -> list[Path]:
    """Returns the .c files. One that has not changed keeps its date, and so is not rebuilt."""
    files = {folder / header.name: text_of(header) for header in HEADERS}
    for name, sources in group_sources().items():
        written: set[Path] = set()
        parts = [expand(path, written) for path in [CORE / "simd/any_build.h", *sources]]
        files[folder / f"farwold_{name}"] = BANNER + "\n".join(parts)
    folder.mkdir(parents=True, exist_ok=True)
    for path in set(folder.glob("farwold_*.c")) - set(files):
        if path.read_bytes().startswith(BANNER.encode()):
            path.unlink()
    for path, text in files.items():
        if not path.exists() or path.read_bytes() != text.encode():
            path.write_bytes(text.encode())
    return [path for path in files if path.suffix == ".c"]


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    amalgamate(Path(sys.argv[1]))
