"""Names stay text wherever they are written, and never steer a file's path."""

import json
import re

from exports import ExportTest, properties, read_glb, read_layer
from formats import read_png, write_png
from support import VILLAGE, recipe

ODD = '../../"\\%s%n<b>&$(x)`森'
CONTROLS = "\x1b[2J\n\r\x07\x9b"
CONTROL_CHARACTER = r"[\x00-\x09\x0b-\x1f\x7f-\x9f]"
AREA = "--area=0,0,64,64"


def renamed(value, names):
    if isinstance(value, dict):
        return {renamed(key, names): renamed(inner, names) for key, inner in value.items()}
    if isinstance(value, list):
        return [renamed(inner, names) for inner in value]
    return ODD + value if value in names else value


def odd_village():
    """Every name is odd, and all free text holds control characters too."""
    village = {key: value for key, value in VILLAGE.items() if key != "underground"}
    village["resources"] = village["resources"][:1]
    names = {"turf", "brick", "chest", "oak", "meadow", "hut", "pit", "wood", "coin", "purse"}
    village = renamed(village, names | {"dawn", "dusk", "pick"})
    village["name"] = village["description"] = ODD + CONTROLS
    village["resources"][0]["name"] = ODD + "tree"
    village["fields"] = {"mask": {"input": ODD, "area": [0, 0, 8, 8]}}
    for owner in [*village["biomes"], *village["tiles"], *village["structures"]]:
        owner["properties"] = {ODD + CONTROLS: ODD + CONTROLS}
    for event in village["history"]["events"]:
        event["text"] = event["fragments"][0]["text"] = ODD + CONTROLS
    return village


class NamesTest(ExportTest):
    def test_a_name_cannot_hold_control_characters(self):
        for character in "\x1b\n\x9b":
            message = self.error("stats", self.write(recipe({"name": "a" + character})))
            self.assertIn("no control characters", message)
        message = self.error("stats", self.write(recipe(**{CONTROLS: 1})))
        self.assertEqual(message.count("\n"), 1)
        self.assertNotRegex(message, CONTROL_CHARACTER)

    def test_commands_print_names_as_they_are(self):
        file = self.write(odd_village())
        for name, command, *rest in [
            ("meadow", "stats", AREA),
            ("tree", "features", AREA),
            ("hut", "locate", ODD + "hut"),
            ("coin", "inspect", ODD + "hut"),
            ("wood", "inspect", ODD + "tree"),
            ("", "inspect", "history"),
            ("pick", "survey", "--radius=64"),
        ]:
            with self.subTest(command):
                text = self.text(command, file, *rest)
                self.assertIn(ODD + name, text)
                self.assertNotRegex(text, CONTROL_CHARACTER)
                text = self.text(command, file, *rest, "--json")
                self.assertIn(json.dumps(ODD + name)[:-1], json.dumps(json.loads(text)))
                self.assertNotRegex(text, CONTROL_CHARACTER)

    def test_legends_draw_them(self):
        file = self.write(odd_village())
        for command in [["map", file, AREA], ["inspect", file, ODD + "hut"]]:
            legend, bare = (
                read_png(self.farwold(*command, "-o", "-", *more).stdout)
                for more in ([], ["--no-legend"])
            )
            self.assertGreater(len(legend), len(bare))

    def test_every_export_keeps_to_its_folder_and_keeps_the_names(self):
        (self.folder / "a/b").mkdir(parents=True)
        (self.folder / "mask.png").write_bytes(write_png([[(0,), (255,)]]))
        for target in ["png16", "unity", "unreal", "godot", "gltf", "tiled"]:
            command = ["export", self.write(odd_village()), f"--to={target}", "--input"]
            area = {"unity": "--area=0,0,65,65", "gltf": "--area=0,0,65,65"}.get(target, AREA)
            text = self.text(*command, f"{ODD}=mask.png", area, "-o", f"a/b/{target}")
            self.assertNotRegex(text, CONTROL_CHARACTER)
            manifest = json.loads(self.read(f"a/b/{target}/manifest.json"))
            self.assertEqual(manifest["biomes"][0]["name"], ODD + "meadow")
        written = [str(path.relative_to(self.folder)) for path in self.folder.rglob("*.*")]
        plain = re.compile(r"a/b/\w+/(tiles/)?\.?\w+\.\w+", re.ASCII)
        self.assertEqual(
            {*filter(lambda path: not plain.fullmatch(path), written)}, {"mask.png", "world.json"}
        )
        self.assertEqual(self.files(), ["a", "mask.png", "world.json"])

        (model,) = self.folder.glob("a/b/gltf/*.glb")
        document, _ = read_glb(model.read_bytes())
        self.assertIn(ODD + "hut", [node.get("name") for node in document["nodes"]])

        (chart,) = self.folder.glob("a/b/tiled/*.tmj")
        tmj = json.loads(chart.read_bytes())
        self.assertIn(ODD + "turf", read_layer(tmj, "ground")[0])
        objects = {o["name"]: o for layer in tmj["layers"] for o in layer.get("objects", [])}
        self.assertEqual(properties(objects[ODD + "chest"])[f"loot:{ODD}coin"], 7)
        self.assertEqual(properties(objects[ODD + "dawn"])["text"], ODD + CONTROLS)
        self.assertEqual(properties(tmj["tilesets"][0]["tiles"][0])[ODD + CONTROLS], ODD + CONTROLS)
