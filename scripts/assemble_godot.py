"""Assembles the Godot add-on, the folder that a project keeps as addons/farwold."""

import re
import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def isolate(source: Path) -> None:
    """The file is compiled as part of a game, whose settings must not reach it.

    Directives inside the namespace come before a game's `global using Godot`, which has its own
    Vector3 and Environment.
    """
    text = source.read_text(encoding="utf-8")
    text = re.sub(r"(?m)^((?:using .+\n)+)\n(namespace .+\n\{\n)", r"\2\1\n", text)
    source.write_text("#nullable disable\n" + text, encoding="utf-8")


def assemble_godot(native: Path, addon: Path) -> None:
    """`native` holds the core's libraries, as `make dist` builds them."""
    shutil.copytree(ROOT / "bindings/godot", addon)
    shutil.copy(ROOT / "LICENSE", addon)
    shutil.copytree(ROOT / "recipes", addon / "recipes")
    not_source = shutil.ignore_patterns("*.csproj", "bin", "obj")
    shutil.copytree(ROOT / "bindings/csharp", addon / "wrapper", ignore=not_source)
    for source in addon.rglob("*.cs"):
        isolate(source)
    shutil.copytree(native, addon / "native", ignore=shutil.ignore_patterns("*.lib"))
    # The build copies the library, so Godot need not look at these.
    (addon / "native/.gdignore").touch()
