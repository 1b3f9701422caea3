"""Follows each page as written: saves its files, and runs its commands, in an empty checkout."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

# Commands that build or install. Their targets must exist; other parts of CI run them.
ELSEWHERE = (
    "make",
    "cmake",
    "pip",
    "CMAKE_ARGS=",
    "npm",
    "cd bindings/wasm",
    "python3 scripts/",
    ".ci/",
)


def follow(page, folder):
    """Returns what each command printed."""
    for name in ("build", "examples", "include", "recipes"):
        (folder / name).symlink_to(ROOT / name)
    settings = {key: value for key, value in os.environ.items() if not key.startswith("FARWOLD")}
    settings["PATH"] = f"{ROOT / 'build'}{os.pathsep}{settings['PATH']}"
    printed = {}
    for language, block in re.findall(
        r"```(\w+)\n(.*?)```", page.read_text(encoding="utf-8"), re.S
    ):
        if named := re.match(r"// (\w+\.\w+)\n", block):
            (folder / named[1]).write_text(block)
        for line in map(str.strip, block.strip().splitlines()) if language == "sh" else []:
            if line.startswith("make"):
                subprocess.run(
                    f"make -n {line[4:]}",
                    shell=True,
                    cwd=ROOT,
                    check=True,
                    stdout=subprocess.DEVNULL,
                )
            if not line.startswith(ELSEWHERE):
                done = subprocess.run(
                    ["sh", "-c", line], cwd=folder, env=settings, capture_output=True, text=True
                )
                if done.returncode != 0:
                    raise AssertionError(f"{page.name}: {line}\n{done.stderr}")
                printed[line] = done.stdout
    return printed


class PagesTest(unittest.TestCase):
    def follow(self, page):
        with tempfile.TemporaryDirectory() as folder:
            return follow(page, Path(folder))

    def test_every_command_works(self):
        others = [page for page in PAGES if page.name != "tutorial.md"]
        self.assertGreater(sum(len(self.follow(page)) for page in others), 30)

    def test_the_tutorials_program_prints_the_height_that_it_says(self):
        *_, own, sampled = self.follow(ROOT / "docs/tutorial.md").values()
        self.assertNotEqual(float(own), 0)
        self.assertAlmostEqual(float(own) / float(sampled), 1, places=6)

    def test_a_broken_example_fails(self):
        with tempfile.NamedTemporaryFile("w", suffix=".md") as page:
            print("1. A step:\n   ```sh\n   farwold stats nowhere\n   ```", file=page, flush=True)
            with self.assertRaisesRegex(AssertionError, "nowhere"):
                self.follow(Path(page.name))
