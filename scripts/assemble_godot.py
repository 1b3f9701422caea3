"""Assembles the Godot add-on, the folder that a project keeps as addons/farwold."""

import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def assemble_godot(native: Path, addon: Path) -> None:
    """`native` holds the core's libraries, as `make dist` builds them."""
    shutil.copytree(ROOT / "bindings/godot", addon)
    shutil.copy(ROOT / "LICENSE", addon)
    shutil.copytree(ROOT / "recipes", addon / "recipes")
    not_source = shutil.ignore_patterns("*.csproj", "bin", "obj")
    shutil.copytree(ROOT / "bindings/csharp", addon / "wrapper", ignore=not_source)
    shutil.copytree(native, addon / "native", ignore=shutil.ignore_patterns("*.lib"))
    # The build copies the library, so Godot need not look at these.
    (addon / "native/.gdignore").touch()
