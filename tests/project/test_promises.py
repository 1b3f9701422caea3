"""Every release's programs, commands, recipes, seeds and exports still work and mean the same."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))

import abi  # noqa: E402
import headers  # noqa: E402
import release  # noqa: E402

PROGRAM = Path(os.environ["FARWOLD"]).resolve()
RELEASES = sorted(path for path in (ROOT / "tests/released").iterdir() if path.is_dir())
CORRECTIONS = json.loads((ROOT / "tests/released/corrections.json").read_text())


def recorded_abi(folder):
    return (folder / "abi.txt").read_text().splitlines()


def corrected(folder, name, text):
    """What a release recorded, with the results that were wrong put right."""
    for correction in CORRECTIONS.get(folder.name, []):
        if correction["in"] == name:
            assert correction["why"] and text.count(correction["was"]) == 1, correction
            text = text.replace(correction["was"], correction["now"])
    return text


def play(folder, recipe, name):
    """What the release's game prints now, and what it printed then."""
    then = corrected(folder, name, (folder / f"worlds/{name}.txt").read_text()).splitlines()
    channels = dict.fromkeys(line[8:-17] for line in then if line.startswith("channel "))
    game = PROGRAM.parent / f"tests/released/game-{folder.name}"
    return release.output(game, recipe, *channels).splitlines(), then


def without_new_keys(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_new_keys(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_new_keys, now, then))
    return now


class PromisesTest(unittest.TestCase):
    def setUp(self):
        self.assertIn("1.0.0", [folder.name for folder in RELEASES])
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def test_no_release_has_been_edited(self):
        for folder in RELEASES:
            self.assertEqual(release.sums_of(folder), (folder / release.SUMS).read_text())

    def test_the_released_game_gets_the_released_worlds(self):
        calls = set()
        for folder in RELEASES:
            recipes = sorted((folder / "recipes").iterdir())
            self.assertGreaterEqual(len(recipes), 15)
            for recipe in recipes:
                self.assertEqual(*play(folder, recipe, recipe.stem), recipe.name)
            calls |= set(re.findall(r"(fwl_\w+)\(", (folder / "game.c").read_text()))
            self.assertEqual(calls, abi.function_names(recorded_abi(folder)))

    def test_a_released_builtin_keeps_its_world(self):
        for folder in RELEASES:
            for recipe in (folder / "recipes").glob("*@*.json"):
                own = self.folder / recipe.name
                own.write_text(release.output(PROGRAM, "new", recipe.stem))
                if own.read_bytes() != recipe.read_bytes():
                    self.assertEqual(*play(folder, own, recipe.stem), recipe.name)

    def test_a_moved_world_is_noticed(self):
        changed = self.folder / "changed.json"
        text = (RELEASES[0] / "recipes/oasis.json").read_text()
        changed.write_text(text.replace('"count": [2, 9]', '"count": [12, 19]'))
        now, then = play(RELEASES[0], changed, "oasis")
        self.assertIn("nearest inn", [line[:-17] for line in set(now) - set(then)])

    def test_the_headers_bear_out_every_release(self):
        for folder in RELEASES:
            self.assertEqual(abi.breaks(recorded_abi(folder), headers.PUBLIC), [])

    def assert_breaks(self, recorded, header, edits):
        """Each edit is the old text, the new, and what the break names, or None if it is none."""
        text = header.read_text()
        for old, new, named in edits:
            self.assertIn(old, text)
            (self.folder / header.name).write_text(text.replace(old, new))
            found = " ".join(abi.breaks(recorded, self.folder))
            self.assertTrue(named in found if named else found == "", (new, found))

    def test_each_kind_of_break_is_noticed_and_growth_is_not_one(self):
        edits = [
            ("} fwl_grid;", "double later;\n} fwl_grid;", None),
            ("} fwl_grid;", "uint32_t later;\n} fwl_grid;", "fwl_grid.later"),
            ("} fwl_id;", "double later;\n} fwl_id;", "struct fwl_id"),
            ("    int64_t first_row;", "    double first_row;", "fwl_grid.first_row"),
            ("    uint64_t first_seed;", "uint64_t more; uint64_t first_seed;", ".first_seed"),
            ("FWL_TYPE_U16 = 3", "FWL_TYPE_U16 = 9", "FWL_TYPE_U16"),
            ("FWL_API const char *fwl_version", "const char *fwl_version", "fwl_version"),
            ("char *buffer, uint64_t", "char *buffer, uint32_t", "fwl_recipe_schema"),
        ]
        self.assert_breaks(recorded_abi(RELEASES[0]), RELEASES[0] / "farwold.h", edits)

    def test_a_new_release_records_and_guards_the_mesh_header_too(self):
        release.record_headers(self.folder)
        recorded = recorded_abi(self.folder)
        functions = headers.public().named(headers.Function)
        self.assertEqual(abi.function_names(recorded), set(functions))
        edits = [
            ("} fwl_mesh;", "double later;\n} fwl_mesh;", None),
            ("    int64_t first_row;", "    double first_row;", "fwl_chunk.first_row"),
            ("uint32_t *indices;", "uint16_t *indices;", "fwl_mesh.indices"),
            ("float morph[4];", "uint32_t morph[4];", "fwl_chunk.morph"),
            ("FWL_AXES_UNITY = 3", "FWL_AXES_UNITY = 9", "FWL_AXES_UNITY"),
            ("uint32_t slot, uint64_t", "uint32_t slot, uint32_t", "fwl_planner_finish"),
        ]
        self.assert_breaks(recorded, self.folder / "farwold_mesh.h", edits)

    def test_the_library_exports_the_released_functions_and_only_those_of_the_headers(self):
        # A build without the shared library, as under the sanitizers, has the static one alone.
        shared = PROGRAM.parent / "src/libfarwold.so"
        listing = ["-D", shared] if shared.exists() else ["-g", shared.with_suffix(".a")]
        symbols = set(re.findall(r" [A-TV-Z] (\w+)", release.output("nm", *listing)))
        for folder in RELEASES:
            self.assertLessEqual(abi.function_names(recorded_abi(folder)), symbols)
        if shared.exists():
            self.assertEqual(symbols, set(headers.public().named(headers.Function)))

    def test_released_commands_keep_their_options_and_answers(self):
        options = release.options_of(PROGRAM)
        for folder in RELEASES:
            released = json.loads((folder / "commands.json").read_text())
            for command, own in released["options"].items():
                self.assertEqual(set(own) - set(options[command]), set(), command)
            for line, then in released["answers"].items():
                now = release.output(PROGRAM, *line.split(), folder=folder)
                then = corrected(folder, line, then)
                if "--json" in line:
                    now, then = json.loads(now), json.loads(then)
                self.assertEqual(without_new_keys(now, then), then, line)

    def test_a_released_export_resumes_with_the_same_heights(self):
        for folder in RELEASES:
            copy = shutil.copytree(folder / "export", self.folder / folder.name)
            manifest = json.loads((copy / "manifest.json").read_text())
            # So that this holds in the release itself too.
            (copy / "manifest.json").write_text(json.dumps(manifest | {"version": "0.9.9"}))
            (heights,) = copy.glob("height_*.raw")
            heights.unlink()
            command = [PROGRAM, *manifest["arguments"], "-o", "."]
            subprocess.run(command, cwd=copy, check=True, stdout=subprocess.DEVNULL)
            self.assertEqual(heights.read_bytes(), (folder / "export" / heights.name).read_bytes())

    def test_every_package_has_the_librarys_version(self):
        version = release.output(PROGRAM, "--version").split()[1]
        for name, key in (
            ("wasm/package.json", "version"),
            ("unreal/Farwold.uplugin", "VersionName"),
        ):
            self.assertEqual(json.loads((ROOT / "bindings" / name).read_text())[key], version)
