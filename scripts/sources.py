"""Fetches the source of libraries from the system's distribution, for a build that has no binaries.

Usage: sources.py FOLDER PACKAGE...
Each is unpacked as FOLDER/PACKAGE, unless it is there already. They are the release's own versions,
which stay in the archive while an update comes and goes. That suits only sandboxed code.
"""

import platform
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path


def run(*command: str | Path, folder: Path | None = None) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode != 0:
        words = " ".join(map(str, command))
        sys.exit(f"{done.stdout}{done.stderr}this failed: {words}")
    return done.stdout


def fetch(folder: Path, names: Sequence[str], suffix: str) -> None:
    """By lists of apt's that are kept in the folder, so that it needs no root."""
    if not shutil.which("apt-get"):
        sys.exit(f"Unpack the source of each of {', '.join(names)} as {folder}/NAME, and run again")
    (folder / "lists/partial").mkdir(parents=True, exist_ok=True)
    line = "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)"
    system = run("dpkg-vendor", "--query", "Vendor").strip()
    known = run(
        "apt-get", "indextargets", "--format", line, "Identifier: Packages", f"Origin: {system}"
    )
    if not known:
        sys.exit("apt has no lists of packages; run apt-get update")
    (folder / "sources.list").write_text("\n".join(sorted(set(known.splitlines()))))
    apt = [
        "apt-get",
        "-qq",
        f"-oDir::Etc::SourceList={folder}/sources.list",
        "-oDir::Etc::SourceParts=-",
        f"-oDir::State::Lists={folder}/lists",
        f"-oDir::Cache={folder}",
    ]
    run(*apt, "update")
    run(*apt, "source", *(name + suffix for name in names), folder=folder)
    for name in names:
        next(folder.glob(f"{name}-*/debian")).parent.rename(folder / name)


def install_sources(folder: Path, names: Sequence[str], suffix: str = "") -> list[Path]:
    """The newest of each, with its security updates, unless `suffix` tells apt of another."""
    if missing := [name for name in names if not (folder / name).is_dir()]:
        fetch(folder, missing, suffix)
    return [folder / name for name in names]


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    release = platform.freedesktop_os_release().get("VERSION_CODENAME", "")
    install_sources(Path(sys.argv[1]).resolve(), sys.argv[2:], release and f"/{release}")
