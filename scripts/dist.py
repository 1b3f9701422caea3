"""Cross-builds the core, and packs the Unreal plugin, the Godot add-on and the Unity package.

Usage: dist.py OUTPUT_FOLDER
OUTPUT_FOLDER/work keeps Zig and what it built, so a second run reuses them.
"""

import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from amalgamate import HEADER, ROOT, amalgamate
from assemble_godot import assemble_godot
from assemble_unreal import assemble_unreal

ZIG = "ziglang==0.15.1"
COMMON_FLAGS = ["-std=c11", "-O3", "-fno-math-errno", "-fvisibility=hidden", "-shared", "-s"]
VISIBLE = '-DFWL_API=__attribute__((visibility("default")))'
LINUX_FLAGS = [VISIBLE, "-Wl,-soname,libfarwold.so"]
# The padding leaves room for a game's own signature.
MAC_FLAGS = [VISIBLE, "-Wl,-install_name,@rpath/libfarwold.dylib", "-Wl,-headerpad,0x1000"]
# GCC spills wide vectors with aligned moves to a stack that Windows aligns to only 16 bytes.
WINDOWS_FLAGS = ["-DFWL_API=__declspec(dllexport)", "-Wa,-muse-unaligned-vector-move"]


def run(*command: str | Path) -> None:
    if subprocess.run(command).returncode != 0:
        sys.exit(f"dist: this failed: {' '.join(map(str, command))}")


def install_zig(work: Path) -> list[str]:
    """Returns the command of its C compiler."""
    python = work / "zig/bin/python"
    if not (work / "zig/bin/pip").exists():
        run(sys.executable, "-m", "venv", work / "zig")
    run(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", ZIG)
    os.environ["ZIG_GLOBAL_CACHE_DIR"] = os.environ["ZIG_LOCAL_CACHE_DIR"] = str(work / "cache")
    return [str(python), "-m", "ziglang", "cc"]


def llvm_tool(name: str) -> str:
    """Debian keeps some of them off the path."""
    return subprocess.check_output(["llvm-config", "--bindir"], text=True).strip() + "/" + name


def build_native(work: Path, native: Path) -> None:
    zig = install_zig(work)
    sources = amalgamate(work / "source")
    changed = max(path.stat().st_mtime for path in [*sources, Path(__file__)])

    def build(target: str, name: str, flags: list[str]) -> Path:
        library = work / target / name
        if not library.exists() or library.stat().st_mtime < changed:
            print(f"Building for {target}", flush=True)
            unfinished = work / "unfinished" / name
            for folder in (library.parent, unfinished.parent):
                folder.mkdir(exist_ok=True)
            # Zig would first build all of MinGW's runtime, which takes longer than all the rest.
            compiler = [f"{target}-gcc"] if "mingw" in target else [*zig, "-target", target]
            run(*compiler, *COMMON_FLAGS, *flags, *sources, "-o", unfinished)
            unfinished.replace(library)
        return library

    for folder in ("linux-x86_64", "linux-arm64", "windows-x86_64", "macos"):
        (native / folder).mkdir(parents=True)
    for processor, folder in (("x86_64", "linux-x86_64"), ("aarch64", "linux-arm64")):
        library = build(f"{processor}-linux-gnu.2.17", "libfarwold.so", LINUX_FLAGS)
        shutil.copy(library, native / folder)

    windows = native / "windows-x86_64"
    exports = work / "farwold.def"
    flags = [*WINDOWS_FLAGS, f"-Wl,--output-def,{exports}"]
    shutil.copy(build("x86_64-w64-mingw32", "farwold.dll", flags), windows)
    # LLVM writes import libraries in Microsoft's own format, and GNU's linker does not.
    dlltool = [llvm_tool("llvm-dlltool"), "-m", "i386:x86-64", "-D", "farwold.dll"]
    run(*dlltool, "-d", exports, "-l", windows / "farwold.lib")

    halves = [
        build(f"{processor}-macos.11.0", "libfarwold.dylib", MAC_FLAGS)
        for processor in ("x86_64", "aarch64")
    ]
    run(llvm_tool("llvm-lipo"), "-create", *halves, "-output", native / "macos/libfarwold.dylib")


def make_dist(output: Path) -> None:
    version = re.findall(r'FWL_VERSION "(.+)"', HEADER.read_text(encoding="utf-8"))[0]
    native, unreal, godot, unity = (output / n for n in ("native", "unreal", "godot", "unity"))
    for folder in (native, unreal, godot, unity):
        if folder.exists():
            shutil.rmtree(folder)
    build_native(output / "work", native)

    assemble_unreal(native, unreal / "Farwold")
    print(shutil.make_archive(str(output / f"farwold-unreal-{version}"), "zip", unreal))

    assemble_godot(native, godot / "addons/farwold")
    print(shutil.make_archive(str(output / f"farwold-godot-{version}"), "zip", godot))

    run(sys.executable, ROOT / "scripts/assemble_unity.py", native, unity)
    # Unity's package manager installs a tarball whose one folder has this name.
    with tarfile.open(output / f"farwold-unity-{version}.tgz", "w:gz") as archive:
        archive.add(unity, "package")
    print(archive.name)


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    make_dist(Path(sys.argv[1]).resolve())
