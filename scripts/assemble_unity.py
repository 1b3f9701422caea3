"""Assembles the Unity package, ready to drop into a project's Packages folder.

Usage: assemble_unity.py NATIVE OUTPUT_FOLDER
NATIVE holds the core's libraries, as `make dist` builds them. OUTPUT_FOLDER must be new or empty.
"""

import json
import re
import shutil
import subprocess
import sys
import uuid
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PLUGINS = "Runtime/Plugins"
# Each library's Unity platform, editor system and processor. Unity has no desktop player for
# Linux on Arm, so that library is left out.
LIBRARIES = {
    "windows-x86_64/farwold.dll": ("Win64", "Windows", "x86_64"),
    "macos/libfarwold.dylib": ("OSXUniversal", "OSX", "AnyCPU"),
    "linux-x86_64/libfarwold.so": ("Linux64", "Linux", "x86_64"),
}
DESKTOPS = ["Editor", "Win", "Win64", "OSXUniversal", "Linux64"]


def platform(key: str, enabled: bool, settings: dict[str, str]) -> str:
    lines = "".join(f"\n        {name}: {value}" for name, value in settings.items()) or " {}"
    second = f"      enabled: {enabled:d}\n      settings:{lines}\n"
    return f"  - first:\n      {key}\n    second:\n{second}"


def importer(name: str, is_folder: bool) -> str:
    """The part of a .meta file after the GUID. Unity fills in what is left out."""
    if is_folder:
        return "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n"
    if not name.startswith(PLUGINS):
        return ""
    text = "PluginImporter:\n  serializedVersion: 2\n  platformData:\n"
    library = LIBRARIES.get(name.removeprefix(PLUGINS + "/"))
    if library is None:
        # Source is for every platform but the desktops, so consoles need not be named.
        excluded = {f"Exclude {desktop}": "1" for desktop in DESKTOPS}
        return text + platform("'': Any", False, excluded) + platform("Any:", True, {})
    player, system, cpu = library
    editor = {"CPU": cpu, "DefaultValueInitialized": "true", "OS": system}
    text += platform("Any:", False, {}) + platform("Editor: Editor", True, editor)
    return text + platform(f"Standalone: {player}", True, {"CPU": cpu})


def write_metas(package: Path) -> None:
    """A GUID comes from the path alone, so scenes keep their references across releases."""
    for path in sorted(package.rglob("*")):
        name = path.relative_to(package).as_posix()
        if name != "Samples~":
            guid = uuid.uuid5(uuid.NAMESPACE_URL, f"com.farwold.farwold/{name}").hex
            text = f"fileFormatVersion: 2\nguid: {guid}\n{importer(name, path.is_dir())}"
            path.with_name(path.name + ".meta").write_text(text, encoding="utf-8")


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def assemble(native: Path, package: Path) -> None:
    for name in LIBRARIES:
        if not (native / name).is_file():
            sys.exit(f"{native / name} is missing; `make dist` builds it")
    if package.exists() and any(package.iterdir()):
        sys.exit(f"{package} is not empty; remove it or name another folder")
    shutil.copytree(ROOT / "bindings/unity", package, dirs_exist_ok=True)
    copy(ROOT / "LICENSE", package / "LICENSE.md")
    for source in (ROOT / "bindings/csharp").glob("*.cs"):
        copy(source, package / "Runtime/Wrapper" / source.name)
    shutil.copytree(ROOT / "bindings/csharp/Streaming", package / "Runtime/Wrapper/Streaming")
    for recipe in (ROOT / "recipes").glob("*.json"):
        copy(recipe, package / f"Samples~/Recipes/{recipe.stem}.farwold")
    for name in LIBRARIES:
        copy(native / name, package / PLUGINS / name)
    amalgamate = ROOT / "scripts/amalgamate.py"
    subprocess.run([sys.executable, amalgamate, package / PLUGINS / "Source"], check=True)
    header = (ROOT / "include/farwold/farwold.h").read_text(encoding="utf-8")
    manifest = json.loads((package / "package.json").read_text(encoding="utf-8"))
    manifest["version"] = re.findall(r'#define FWL_VERSION "(.+)"', header)[0]
    (package / "package.json").write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
    write_metas(package)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    assemble(Path(sys.argv[1]), Path(sys.argv[2]))
