"""`prompt` loses no recipe: it replaces one only with --force, and an edit keeps the old text."""

import json
import os
import resource

from stand_in import PromptTest
from support import recipe

PATCHES = recipe(
    {"name": "forest", "weight": 1},
    {"name": "plains", "weight": 3},
    clusters={"noise": "cellular", "scale": 300},
)


class ReplacingTest(PromptTest):
    def test_an_existing_file_needs_force(self):
        self.write("mine")
        os.symlink("world.json", self.folder / "link.json")
        self.write(PATCHES, "other.json")
        for name in ["world.json", "link.json"]:
            for request in [["plains"], ["--edit", "other.json", "more forest"]]:
                self.assertIn("--force", self.error("prompt", *request, "-o", name))
        self.assertEqual(self.read("world.json"), b"mine")
        self.farwold("prompt", "plains", "-o", "world.json", "--force")
        self.assertEqual(self.written()["description"], "plains")
        self.assertEqual(self.files(), ["link.json", "other.json", "world.json"])

    def test_a_device_needs_none(self):
        self.farwold("prompt", "plains", "-o", os.devnull)


class BackupTest(PromptTest):
    def setUp(self):
        super().setUp()
        self.original = self.read(self.write(PATCHES))

    def edit(self, *arguments, **settings):
        return self.farwold("prompt", "--edit", "world.json", "more forest", *arguments, **settings)

    def test_each_edit_keeps_the_text_before_it_and_says_where(self):
        self.assertIn(b"kept in world.json.1.bak", self.edit().stdout)
        second = self.read("world.json")
        self.assertEqual(json.loads(self.edit("--json").stdout)["backup"], "world.json.2.bak")
        self.assertEqual(self.read("world.json.1.bak"), self.original)
        self.assertEqual(self.read("world.json.2.bak"), second)
        self.assertEqual(len({self.original, second, self.read("world.json")}), 3)

    def test_whatever_has_a_backups_name_stays(self):
        self.write("mine", "world.json.1.bak")
        os.symlink("absent", self.folder / "world.json.2.bak")
        (self.folder / "world.json.3.bak").mkdir()
        self.edit()
        self.assertEqual(self.read("world.json.1.bak"), b"mine")
        self.assertEqual(self.read("world.json.4.bak"), self.original)
        self.assertNotIn("absent", self.files())

    def test_an_output_that_is_the_recipe_is_an_edit_in_place(self):
        self.edit("-o", "./world.json")
        self.assertEqual(self.read("world.json.1.bak"), self.original)

    def test_a_private_recipe_has_a_private_backup(self):
        (self.folder / "world.json").chmod(0o600)
        self.edit()
        self.assertEqual((self.folder / "world.json.1.bak").stat().st_mode & 0o777, 0o600)

    def test_the_preview_cannot_replace_the_backup(self):
        self.edit("--preview", "world.json.1.bak", status=1)
        self.assertEqual(self.read("world.json.1.bak"), self.original)

    def test_a_failed_edit_leaves_nothing(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (16, 16))

        self.error("prompt", "--edit", "world.json", "frumious")
        self.edit(status=1, preexec_fn=limit_files)
        self.assertEqual((self.files(), self.read("world.json")), (["world.json"], self.original))

    def test_a_recipe_on_standard_input_goes_to_standard_output(self):
        with open(self.folder / "world.json", "rb") as source:
            result = self.farwold("prompt", "--edit", "/dev/stdin", "more forest", stdin=source)
        self.assertGreater(json.loads(result.stdout)["biomes"][0]["weight"], 1)
        self.assertEqual((self.files(), self.read("world.json")), (["world.json"], self.original))
