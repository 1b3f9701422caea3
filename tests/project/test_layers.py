"""A layer is one folder and one row of src/layers/table.c."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = ROOT / "src/layers"
TABLE = (LAYERS / "table.c").read_text(encoding="utf-8")
ROWS = re.findall(r"^ +ROW\((\w+)\)", TABLE, re.M)
LIBRARY = Path(os.environ["FARWOLD"]).resolve().parent / "src/libfarwold.a"

PRINT_HEIGHTS = r"""
#include <farwold/farwold.h>
#include <stdio.h>
#include <string.h>

int main(int count, char **arguments) {
    fwl_recipe *recipe;
    fwl_world *world;
    fwl_context *context;
    fwl_error error;
    const double xy[] = {3, 0, 13, 0, 24, 0};
    float heights[3];
    const fwl_points points = {.size = sizeof points, .count = 3, .xy = xy};
    fwl_output output = {.size = sizeof output, .capacity = sizeof heights, .data = heights};
    if (fwl_recipe_parse(arguments[1], strlen(arguments[1]), NULL, &recipe, &error) ||
        fwl_world_create(recipe, 1, NULL, &world, &error) ||
        fwl_context_create(world, NULL, &context, &error) ||
        fwl_world_find(world, FWL_KIND_CHANNEL, "height", &output.channel, &error) ||
        fwl_fill_points(context, &points, &output, 1, &error)) {
        return printf("%s", error.message) < 0;
    }
    return printf("%g %g %g", heights[0], heights[1], heights[2]) < 0;
}
"""


def text_under(folder):
    return "".join(path.read_text(encoding="utf-8") for path in sorted(folder.rglob("*.[ch]")))


def declared_reads(name):
    reads = re.search(r"\.reads = \{(.*?)\}", text_under(LAYERS / name), re.S)
    return set(re.findall(r"fwl_(\w+)_layer", reads[1] if reads else ""))


def all_reads(name):
    return declared_reads(name).union(*map(all_reads, declared_reads(name)))


class LayersTest(unittest.TestCase):
    def build(self, table, *layers):
        """Links the core with another table, so the linker takes only the layers in that one."""
        folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, folder)
        sources = [folder / f"{n}.c" for n in range(2 + len(layers))]
        for source, text in zip(sources, [PRINT_HEIGHTS, table, *layers], strict=True):
            source.write_text(text, encoding="utf-8")
        self.program = folder / "heights"
        includes = ["-I", ROOT / "include", "-I", ROOT / "src"]
        subprocess.run(["cc", *includes, *sources, LIBRARY, "-lm", "-o", self.program], check=True)

    def heights(self, **keys):
        recipe = {"format": 1, "biomes": [{"name": "ramp", "height": "x"}], **keys}
        return subprocess.check_output([self.program, json.dumps(recipe)], text=True)

    def test_each_folder_has_a_row(self):
        self.assertCountEqual([path.name for path in LAYERS.iterdir() if path.is_dir()], ROWS)

    def test_a_layer_uses_only_earlier_layers_that_its_row_names(self):
        for rank, name in enumerate(ROWS):
            text = text_under(LAYERS / name)
            used = set(re.findall(r'#include "layers/(\w+)/', text))
            used |= set(re.findall(r"&fwl_(\w+)_layer\b", text))
            self.assertLessEqual(used - {name}, all_reads(name), name)
            self.assertLessEqual(declared_reads(name), set(ROWS[:rank]), name)

    def test_the_core_works_without_the_rivers(self):
        self.assertNotIn("layers/rivers/", text_under(ROOT / "src/query"))
        self.assertNotIn("layers/rivers/", text_under(ROOT / "src/api"))
        self.build(re.sub(r" +ROW\(rivers\) \\\n", "", TABLE))
        symbols = subprocess.check_output(["nm", self.program], text=True).split()
        own = re.findall(r"^\w[^(=\n]*\b(fwl_\w+)\(.*[,{]$", text_under(LAYERS / "rivers"), re.M)
        self.assertIn("fwl_overlays_layer", symbols)
        self.assertTrue(own)
        self.assertEqual(set(own) & set(symbols), set())
        self.assertEqual(self.heights(), "3 13 24")
        self.assertIn('unknown key "rivers"', self.heights(rivers={}))

    def test_the_layer_of_the_walk_through_works(self):
        page = (ROOT / "docs/contributing.md").read_text(encoding="utf-8")
        layer = re.search(r"```c\n(.*?)```", page, re.S)[1]
        self.build(TABLE.replace("ROW(overlays)", "ROW(terraces) ROW(overlays)"), layer)
        self.assertEqual(self.heights(), "3 13 24")
        self.assertEqual(self.heights(terraces={}), "0 8 24")
        self.assertEqual(self.heights(terraces={"rise": 10}), "0 10 20")
        self.assertIn("out of range", self.heights(terraces={"rise": 0}))
        self.assertIn("cannot apply on a ring", self.heights(terraces={}, ring={}))
