"""Cross-builds farwold.exe with MinGW, and packs it in a zip that needs nothing installed.

Usage: dist_windows.py OUTPUT_FOLDER
OUTPUT_FOLDER/work/windows keeps the libraries and the build, so a second run reuses them.
"""

import json
import os
import re
import shutil
import sys
from pathlib import Path

from amalgamate import HEADER, ROOT
from sources import install_sources, run

TARGET = "x86_64-w64-mingw32"
# Later builds of it need all of ICU too.
CURL = "libcurl=8.18.0"
PACKAGES = (CURL, "expat", "zstd")
# The files that ship, by their conda package. The universal C runtime is part of Windows 10.
DLLS = {
    "libcurl": "libcurl.dll",
    "libexpat": "libexpat.dll",
    "libssh2": "libssh2.dll",
    "libzlib": "zlib.dll",
    "openssl": "libcrypto-3-x64.dll",
    "vc14_runtime": "vcruntime140.dll",
    "zstd": "zstd.dll",
}
# What is linked in statically, by the Debian package that has its terms.
RUNTIMES = {"mingw-w64": "mingw-w64-common", "gcc-runtime": "gcc-mingw-w64-base"}
SOURCES = ("jansson", "libspng")


def install_dlls(prefix: Path) -> None:
    if all((prefix / "Library/bin" / dll).exists() for dll in DLLS.values()):
        return
    conda = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    if not conda:
        sys.exit("dist: this needs micromamba, mamba or conda, to install libraries for Windows")
    os.environ |= {"CONDA_SUBDIR": "win-64", "CONDA_OVERRIDE_WIN": "10"}
    channel = ["--override-channels", "-c", "conda-forge"]
    shutil.rmtree(prefix, ignore_errors=True)
    run(conda, "create", "-y", "-q", "-p", prefix, "--platform", "win-64", *channel, *PACKAGES)


def delay_loading(dll: Path, prefix: str, folder: Path) -> Path:
    """An import library that loads the DLL at the first call, which most commands never make."""
    library = folder / f"{dll.stem}.a"
    if not library.exists():
        names = re.findall(rf"\] ({prefix}_\w+)", run(f"{TARGET}-objdump", "-p", dll))
        exports = library.with_suffix(".def")
        exports.write_text("\n".join([f"LIBRARY {dll.name}", "EXPORTS", *names, ""]))
        run(f"{TARGET}-dlltool", "-d", exports, "-y", library, folder=library.parent)
    return library


def build_program(build: Path, conda: Path, jansson: Path, spng: Path) -> Path:
    settings = {
        "CMAKE_SYSTEM_NAME": "Windows",
        "CMAKE_C_COMPILER": f"{TARGET}-gcc",
        "CMAKE_CXX_COMPILER": f"{TARGET}-g++",
        "CMAKE_EXE_LINKER_FLAGS": "-s",
        "CMAKE_RULE_MESSAGES": "OFF",
        "CMAKE_DISABLE_FIND_PACKAGE_PkgConfig": "ON",
        "CURL_NO_CURL_CMAKE": "ON",
        "CURL_INCLUDE_DIR": conda / "Library/include",
        "CURL_LIBRARY": delay_loading(conda / "Library/bin/libcurl.dll", "curl", build.parent),
        "EXPAT_INCLUDE_DIR": conda / "Library/include",
        "EXPAT_LIBRARY": delay_loading(conda / "Library/bin/libexpat.dll", "XML", build.parent),
        "ZSTD_INCLUDE_DIR": conda / "Library/include",
        "ZSTD_LIBRARY": delay_loading(conda / "Library/bin/zstd.dll", "ZSTD", build.parent),
        "ZLIB_INCLUDE_DIR": f"/usr/{TARGET}/include",
        "ZLIB_LIBRARY": f"/usr/{TARGET}/lib/libz.a",
        "FARWOLD_JANSSON_SOURCE": jansson,
        "FARWOLD_SPNG_SOURCE": spng,
        "FARWOLD_WERROR": "ON",
    }
    run("cmake", "-S", ROOT, "-B", build, *(f"-D{key}={value}" for key, value in settings.items()))
    run("cmake", "--build", build, "-j", str(os.cpu_count()), "--target", "farwold_cli")
    return build / "farwold.exe"


def copy_dlls(conda: Path, package: Path) -> None:
    for name, dll in DLLS.items():
        shutil.copy(conda / "Library/bin" / dll, package)
        record = json.loads(next(conda.glob(f"conda-meta/{name}-[0-9]*.json")).read_bytes())
        terms = Path(record["extracted_package_dir"]) / "info/licenses"
        shutil.copytree(terms, package / "licenses" / name)


def make_zip(output: Path) -> None:
    work = output / "work/windows"
    install_dlls(work / "conda")
    sources = install_sources(work / "sources", SOURCES)
    print("Building farwold.exe", flush=True)
    program = build_program(work / "build", work / "conda", *sources)

    version = re.findall(r'FWL_VERSION "(.+)"', HEADER.read_text(encoding="utf-8"))[0]
    package = output / "windows" / f"farwold-{version}"
    shutil.rmtree(package.parent, ignore_errors=True)
    package.mkdir(parents=True)
    shutil.copy(program, package)
    copy_dlls(work / "conda", package)
    terms = {name: source / "LICENSE" for name, source in zip(SOURCES, sources, strict=True)}
    terms |= {name: Path("/usr/share/doc", deb, "copyright") for name, deb in RUNTIMES.items()}
    for name, path in terms.items():
        (package / "licenses" / name).mkdir()
        shutil.copy(path, package / "licenses" / name / "LICENSE")
    for name in ("README.md", "CHANGELOG.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, package)
    for name in ("docs", "examples", "recipes"):
        shutil.copytree(
            ROOT / name, package / name, ignore=shutil.ignore_patterns("CMakeLists.txt")
        )
    archive = output / f"farwold-{version}-windows-x86_64"
    print(shutil.make_archive(str(archive), "zip", package.parent))


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    make_zip(Path(sys.argv[1]).resolve())
