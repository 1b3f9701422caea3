"""The files of the assembled Unity package and Godot add-on."""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))
from assemble_godot import assemble_godot  # noqa: E402

SCRIPT = ROOT / "scripts/assemble_unity.py"
SYSTEMS = {
    "windows-x86_64/farwold.dll": "Windows",
    "macos/libfarwold.dylib": "OSX",
    "linux-x86_64/libfarwold.so": "Linux",
}


class PackageTest(unittest.TestCase):
    def assert_distinct(self, names: list[str]) -> None:
        """Windows and macOS ignore case."""
        folded = [name.lower() for name in names]
        self.assertEqual([name for name in names if folded.count(name.lower()) > 1], [])

    def test_no_assembly_has_the_name_of_a_native_library(self) -> None:
        project = ElementTree.parse(ROOT / "bindings/csharp/Farwold.csproj")
        definitions = [json.loads(p.read_text()) for p in ROOT.glob("bindings/**/*.asmdef")]
        names = [definition["name"] for definition in definitions]
        assemblies = [f"{name}.dll" for name in [*names, project.findtext(".//AssemblyName")]]
        self.assertNotIn("None.dll", assemblies)
        self.assert_distinct(assemblies + [Path(name).name for name in SYSTEMS])
        for definition in definitions:
            self.assertLessEqual(set(definition.get("references", [])), set(names))

    def test_the_addon_has_every_file_that_it_names(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        libraries = [*SYSTEMS, "linux-arm64/libfarwold.so"]
        for name in libraries:
            (folder / "native" / name).parent.mkdir(parents=True)
            (folder / "native" / name).touch()
        addon = folder / "addons/farwold"
        assemble_godot(folder / "native", addon)
        self.assert_distinct([str(path) for path in addon.rglob("*")])
        chosen = ElementTree.parse(addon / "Farwold.props").iter("FarwoldLibrary")
        self.assertCountEqual([element.text for element in chosen], libraries)
        named = re.findall('"res://(.+?)"', "".join(p.read_text() for p in addon.glob("*.cs")))
        self.assertTrue(named)
        named += [f"{addon}/native/{name}" for name in libraries]
        for path in [*named, addon / "wrapper/Streaming/WorldStreamer.cs"]:
            self.assertTrue((folder / path).exists(), path)

    def test_every_file_has_its_own_guid_and_each_library_its_system(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        package = folder / "package"
        command = [sys.executable, SCRIPT, folder, package]
        self.assertIn(b"is missing", subprocess.run(command, capture_output=True).stderr)
        for name in SYSTEMS:
            (folder / name).parent.mkdir()
            (folder / name).touch()
        subprocess.run(command, check=True)
        self.assertIn(b"not empty", subprocess.run(command, capture_output=True).stderr)
        assets = [p for p in package.rglob("*") if not p.name.endswith((".meta", "~"))]
        guids = {Path(f"{p}.meta").read_text().split("\n")[1] for p in assets}
        self.assertEqual(len(guids), len(assets))
        self.assert_distinct([str(path) for path in package.rglob("*")])
        shader = package / "Runtime/Resources/Farwold/World.shader"
        included = set(re.findall('#include "(.+)"', shader.read_text()))
        self.assertEqual([(shader.parent / name).exists() for name in included], [True] * 3)
        plugins = package / "Runtime/Plugins"
        for name, system in SYSTEMS.items():
            self.assertIn(f"OS: {system}\n", (plugins / f"{name}.meta").read_text())
        self.assertIn("Exclude Editor: 1", (plugins / "Source/farwold.h.meta").read_text())
        manifest = json.loads((package / "package.json").read_text())
        self.assertRegex(manifest["version"], r"^\d+\.\d+\.\d+$")
        self.assertTrue((package / manifest["samples"][0]["path"] / "ring@1.farwold").exists())
        self.assertTrue((package / "Runtime/Wrapper/Streaming/WorldStreamer.cs").exists())
