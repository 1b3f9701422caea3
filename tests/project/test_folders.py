"""Which folder may include from which, and that no includes run in a circle."""

import graphlib
import re
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ORDERS = {
    "src": "base simd kernels noise edits topology recipe pipeline layers query api mesh".split(),
    "tools": ["platform", "render", "export", "common", "prompt", "cli", "wasi"],
}
# These see inside the core: tests of parts with no API.
INSIDERS = ("tests/fuzz/",)
WITHOUT_CIRCLES = {
    "src": ["."],
    "tools": ["platform", "render", "export", "common", "prompt", "cli", "wasi"],
    "bindings": ["cpp"],
}


def quoted_includes(folder):
    """Each C file, with each path that it includes in quotes."""
    for path in sorted(folder.rglob("*.*")):
        if path.suffix in (".c", ".h", ".inc", ".cpp", ".hpp") and "node_modules" not in path.parts:
            for included in re.findall(r'#include "(.+?)"', path.read_text(encoding="utf-8")):
                yield path, included


def includes_under(folder):
    """Each C file, with the first folder of each path that it includes in quotes."""
    for path, included in quoted_includes(ROOT / folder):
        if "/" in included:
            yield path.relative_to(ROOT).as_posix(), included.split("/")[0]


def find_circle(top, folder="."):
    """The modules on one circle of includes, or []. A source and its header are one module."""
    graph = graphlib.TopologicalSorter()
    for path, included in quoted_includes(top / folder):
        beside = (path.parent / included).resolve()
        header = beside if beside.exists() else top / included
        modules = [file.relative_to(top).with_suffix("").as_posix() for file in (header, path)]
        if modules[0] != modules[1]:
            graph.add(*modules)
    try:
        graph.prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return []


class FoldersTest(unittest.TestCase):
    def test_each_folder_includes_only_from_those_above_it(self):
        for top, order in ORDERS.items():
            self.assertCountEqual([p.name for p in (ROOT / top).iterdir() if p.is_dir()], order)
            for rank, folder in enumerate(order):
                found = list(includes_under(f"{top}/{folder}"))
                self.assertTrue(found, folder)
                self.assertEqual([own for own in found if own[1] not in order[: rank + 1]], [])

    def test_the_rest_sees_only_the_cores_public_header(self):
        for folder in ("bench", "bindings", "examples", "tests"):
            for path, included in includes_under(folder):
                if not path.startswith(INSIDERS):
                    self.assertNotIn(included, ORDERS["src"], path)

    def test_the_mesher_reaches_the_world_through_the_public_header_alone(self):
        folders = {included for _, included in includes_under("src/mesh")}
        self.assertEqual(folders, {"base", "simd", "api", "mesh"})

    def test_no_includes_run_in_a_circle(self):
        for top, folders in WITHOUT_CIRCLES.items():
            for folder in folders:
                self.assertTrue(list(quoted_includes(ROOT / top / folder)), folder)
                self.assertEqual(find_circle(ROOT / top, folder), [], "each includes the next")

    def test_a_circle_through_a_source_file_is_found(self):
        with tempfile.TemporaryDirectory() as name:
            top = Path(name).resolve()
            (top / "sub").mkdir()
            (top / "a.h").touch()
            (top / "a.c").write_text('#include "a.h"\n#include "sub/b.h"\n')
            (top / "sub/b.h").write_text('#include "c.h"\n')
            (top / "sub/c.h").touch()
            self.assertEqual(find_circle(top), [])
            (top / "sub/c.c").write_text('#include "a.h"\n')
            self.assertEqual(set(find_circle(top)), {"a", "sub/b", "sub/c"})
