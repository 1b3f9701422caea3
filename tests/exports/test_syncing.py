"""What a power cut would leave, judged from the program's system calls as strace sees them."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = str(Path(os.environ["FARWOLD"]).resolve())
EXPORT = ["export", "highlands@1", "--size=64", "--tile=33", "-o", "a/b"]


class SyncingTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()

    def assert_durable(self, *arguments):
        """Each file is synced before its rename, and each folder after its last change."""
        calls = "--trace=/^(write|fsync|rename|mkdir|unlink)"
        strace = ["strace", "--decode-fds=path", "--successful-only", "-s0", calls, "-o", "log"]
        subprocess.run(
            [*strace, PROGRAM, *arguments], cwd=self.folder, check=True, capture_output=True
        )
        synced, changes, renamed = set(), set(), []
        for line in (self.folder / "log").read_text().splitlines():
            paths = [self.folder / name for name in re.findall(r'"([^"]+)"', line)]
            if found := re.match(r"write\(\d+<(.*?)>", line):
                synced.discard(Path(found[1]))
            elif found := re.match(r"fsync\(\d+<(.*?)>", line):
                synced.add(Path(found[1]))
                changes = {path for path in changes if path.parent != Path(found[1])}
            elif line.startswith("rename"):
                self.assertIn(paths[0], synced, line)
                # A manifest must not overtake the removals before it, nor be overtaken by tiles,
                # and a recipe must not overtake its backup.
                waiting = {path.name for path in changes}
                if paths[1].name in ("manifest.json", "world.json") or "manifest.json" in waiting:
                    self.assertEqual(waiting, set(), line)
                changes.add(paths[1])
                renamed.append(paths[1].name)
            else:
                changes.update(paths)
        self.assertEqual(changes, set())
        return renamed

    def test_an_export_and_one_that_replaces_it(self):
        self.assertIn("height_1_1.raw", self.assert_durable(*EXPORT, "--to=unity"))
        self.assertIn("terrain_1_1.glb", self.assert_durable(*EXPORT, "--to=gltf", "--force"))
        self.assertIn("0.png", self.assert_durable(*EXPORT, "--to=tiled", "--force"))
        self.assertIn("height_1_1.raw", self.assert_durable(*EXPORT, "--to=unity", "--force"))

    def test_a_file_that_is_new_and_one_that_is_replaced(self):
        for _ in range(2):
            self.assertEqual(self.assert_durable("sample", "highlands@1", "-o", "h.npy"), ["h.npy"])

    def test_an_edit_in_place(self):
        self.assert_durable("new", "highlands@1", "-o", "world.json")
        renamed = self.assert_durable("prompt", "--no-model", "--edit=world.json", "twice as tall")
        self.assertEqual(renamed, ["world.json.1.bak", "world.json"])
