"""Records the release that is built in a folder, as tests/released/VERSION.

Usage: release.py BUILD

The latter must hold game.c: a program that calls every function that the release's headers add.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import abi
import headers

ROOT = Path(__file__).resolve().parents[1]
SUMS = "SHA256SUMS"

# Run in the release's folder. What they print may gain keys later, and nothing else.
ANSWERED = [
    "sample highlands@1 --seed 42 --area -3,5,4,2 --step 0.5",
    "sample ../1.0.0/recipes/drained.json --channel water --area 0,0,900,60 --step 30",
    "stats survival@1 --seed 7 --area -64,-64,128,128 --step 8 --json",
    "features survival@1 --seed 7 --area 0,0,12,12 --json",
    "features ../1.0.0/recipes/drained.json --kind river --area 0,0,90,90 --anchored --json",
    "locate survival@1 warehouse --seed 7 --from spawn --json",
    "inspect survival@1 encampment --seed 7 --json",
    "inspect survival@1 history --seed 7 --json",
    "survey ring@1 --radius 100 --json",
    "search continents@1 --seeds 1..20 --where ocean<0.4 --json",
    "check ../1.0.0/recipes/narrow.json --json",
    "sample caverns@1 --edits saved.fwed --channel density --z 40 --area -4,-4,8,8 --step 2",
    "features continents@2 --kind road --area 0,0,600,600 --json",
    "inspect ring@2 tower --json",
]
EXPORT = "export highlands@1 --seed 42 --to unity --size 33 --step 16 -o export"


def output(*command: str | Path, folder: Path = ROOT) -> str:
    return subprocess.check_output(command, cwd=folder, text=True)


def options_of(program: Path) -> dict[str, list[str]]:
    """For each command, its options, each with the name of its value."""
    commands = re.findall(r"^  (\w+)  ", output(program, "--help"), re.MULTILINE)
    pages = {name: output(program, name, "--help").split("Options:")[1] for name in commands}
    option = re.compile(r"^  ((?:-\w, )?--[\w-]+(?: [A-Z]\S*)?)", re.MULTILINE)
    return {name: option.findall(page) for name, page in pages.items()}


def sums_of(folder: Path) -> str:
    names = sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()
    )
    sums = {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in names}
    return "".join(f"{own}  {name}\n" for name, own in sums.items() if name != SUMS)


def record_headers(folder: Path) -> None:
    for header in headers.in_folder():
        shutil.copy(header, folder)
    (folder / "abi.txt").write_text("\n".join(abi.record(folder)) + "\n")


def record_worlds(build: Path, folder: Path) -> None:
    game = build / "released-game"
    compiler = os.environ.get("CC", "cc")
    output(compiler, folder / "game.c", build / "src/libfarwold.a", "-lm", "-o", game)
    for name in ("recipes", "worlds"):
        (folder / name).mkdir(exist_ok=True)
    for place in ("recipes", "tests/recipes", "examples"):
        for recipe in (ROOT / place).glob("*.json"):
            earlier = folder.parent.glob(f"*/recipes/{recipe.name}")
            if recipe.read_bytes() not in map(Path.read_bytes, earlier):
                shutil.copy(recipe, folder / "recipes")
                (folder / f"worlds/{recipe.stem}.txt").write_text(output(game, recipe))
    output(game, "--save", ROOT / "recipes/caverns@1.json", folder / "saved.fwed")


def main(build: Path) -> None:
    program = build / "farwold"
    folder = ROOT / "tests/released" / output(program, "--version").split()[1]
    if (folder / SUMS).exists():
        sys.exit(f"{folder} is released already; raise FWL_VERSION")
    if not (folder / "game.c").exists():
        sys.exit(f"write {folder / 'game.c'} first")
    record_headers(folder)
    record_worlds(build, folder)
    answers = {line: output(program, *line.split(), folder=folder) for line in ANSWERED}
    commands = {"options": options_of(program), "answers": answers}
    (folder / "commands.json").write_text(json.dumps(commands, indent=1) + "\n")
    output(program, *EXPORT.split(), folder=folder)
    (folder / SUMS).write_text(sums_of(folder))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
