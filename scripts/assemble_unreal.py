"""Puts the Unreal plugin together from the bindings, the core's source and its libraries."""

import shutil
from pathlib import Path

from amalgamate import HEADERS, ROOT, amalgamate


def assemble_unreal(native: Path, plugin: Path) -> None:
    shutil.copytree(ROOT / "bindings/unreal", plugin, ignore=shutil.ignore_patterns(".*"))
    (plugin / "Recipes").mkdir()
    for recipe in (ROOT / "recipes").glob("*.json"):
        shutil.copy(recipe, plugin / "Recipes" / f"{recipe.stem.replace('@', '_')}.farwold")
    shutil.copy(ROOT / "LICENSE", plugin)
    core = plugin / "Source/FarwoldCore"
    shutil.copytree(native, core / "Libraries")
    shutil.copytree(ROOT / "bindings/cpp/farwold", core / "Public/farwold")
    amalgamate(core / "Private")
    for header in HEADERS:
        shutil.move(core / "Private" / header.name, core / "Public/farwold")
