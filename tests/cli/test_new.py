"""`new`, which writes a built-in out."""

import json
import re

from support import RECIPES, ProgramTest, skip_if_brief


class NewTest(ProgramTest):
    @skip_if_brief
    def test_each_builtin_keeps_its_comments_and_its_world_and_names_its_schema(self):
        (self.folder / "my worlds").mkdir()
        schema = self.farwold("schema").stdout
        self.assertTrue(json.loads(schema)["allowComments"])
        sources = sorted(RECIPES.glob("*@*.json"))
        self.assertGreaterEqual(len(sources), 4)
        for source in sources:
            path = self.folder / "my worlds" / source.name
            self.farwold("new", source.stem, "-o", f"my worlds/{source.name}")
            line, named = re.search(r'(  "\$schema": "(.*)",\n)', path.read_text()).groups()
            self.assertEqual((path.parent / named).read_bytes(), schema)
            self.assertEqual(path.read_text().replace(line, ""), source.read_text())
            area = ["--area=0,0,16,16", "--format=f32"]
            self.assertEqual(
                self.farwold("sample", str(path), *area).stdout,
                self.farwold("sample", source.stem, *area).stdout,
            )

    def test_an_existing_file_is_kept_unless_forced(self):
        path = self.folder / "w.json"
        path.write_text("mine")
        self.assertIn("--force", self.error("new", "ring", "-o", "w.json"))
        self.assertEqual([each.read_text() for each in self.folder.iterdir()], ["mine"])
        self.farwold("new", "ring", "-o", "w.json", "--force")
        self.assertIn('"Ring"', path.read_text())

    def test_standard_output_gets_the_recipe_alone(self):
        self.assertEqual(self.farwold("new", "ring").stdout, (RECIPES / "ring@2.json").read_bytes())
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_faults_are_named(self):
        self.assertIn('did you mean "ring"', self.error("new", "rnig", "-o", "w.json"))
        self.assertIn("built-in", self.error("new", status=2))
        self.assertIn("choose another", self.error("new", "ring", "-o", "farwold.schema.json"))
        self.assertIn("cannot write no/w.json", self.error("new", "ring", "-o", "no/w.json"))
        self.assertEqual(list(self.folder.iterdir()), [])
