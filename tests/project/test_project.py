"""What holds the repository together: docs, example and pins."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ["FARWOLD"]).resolve()
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PINNED_TEXT = "".join(
    path.read_text(encoding="utf-8")
    for folder in ("recipes", "tests/recipes")
    for path in (ROOT / folder).glob("*.json")
)
FUNCTIONS = re.findall(r'"(\w+)\(.*\)"\},', (ROOT / "src/recipe/vocabulary.c").read_text())


def run(*command, **settings):
    return subprocess.run(command, capture_output=True, text=True, cwd=ROOT, **settings)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)


def anchors(page):
    """As GitHub makes them: a heading that repeats gets a number."""
    seen = Counter()
    for heading in re.findall(r"^#+ (.*)", prose(page), re.M):
        name = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        yield f"{name}-{seen[name]}" if seen[name] else name
        seen[name] += 1


def dead_links(page):
    for link in re.findall(r"\]\((?!https:)([^)]+)", prose(page)):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


class ProjectTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def test_the_recipe_reference_is_current(self):
        page = ROOT / "docs/recipes.md"
        pages = [path for path in PAGES if re.search("<!-- (keys|layers)", prose(path))]
        copies = [Path(shutil.copy(path, self.folder)) for path in pages]
        run(sys.executable, "scripts/reference.py", PROGRAM, *copies, check=True)
        for copy, original in zip(copies, pages, strict=True):
            self.assertEqual(copy.read_bytes(), original.read_bytes(), "run make docs")
        for function in FUNCTIONS:
            self.assertIn(f"`{function}(", page.read_text(encoding="utf-8"))

    def test_recipes_in_the_docs_and_examples_are_clean(self):
        texts = [path.read_text() for path in (ROOT / "examples").glob("*.json")]
        for page in PAGES:
            texts += re.findall(r"```jsonc\n(.*?)```", page.read_text(encoding="utf-8"), re.S)
        self.assertGreaterEqual(len(texts), 2)
        for text in texts:
            result = run(PROGRAM, "check", "-", input=text)
            self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_the_walkthrough_quotes_its_example(self):
        example = " ".join((ROOT / "examples/oasis.json").read_text().split())
        quotes = re.findall(r"```js\n(.*?)```", (ROOT / "docs/adding.md").read_text(), re.S)
        self.assertGreaterEqual(len(quotes), 3)
        for quote in quotes:
            self.assertIn(" ".join(quote.split()), example)

    def test_links_in_the_docs_lead_somewhere(self):
        self.assertEqual(
            [f"{page.name}: {link}" for page in PAGES for link in dead_links(page)], []
        )

    def test_dead_links_are_found(self):
        page = self.folder / "page.md"
        links = "[a](#c-and-the-api) [b](page.md#c-and-the-api-1) [c](gone.md) [d](#comment)"
        page.write_text(f"# C#, and the `API`\n## C# and the API\n```sh\n# comment\n```\n{links}")
        self.assertEqual(list(dead_links(page)), ["gone.md", "#comment"])

    def test_the_readme_lists_every_page(self):
        table = PAGES[0].read_text(encoding="utf-8").partition("## Docs")[2]
        self.assertEqual([page.name for page in PAGES[1:] if f"/{page.name})" not in table], [])

    def test_the_example_is_short_and_its_chunks_hold_the_world(self):
        source = (ROOT / "examples/stream_chunks.c").read_text()
        self.assertLess(source.count("\n"), 100)
        literals = re.search(r"RECIPE\[\] =(.*?);", source, re.S).group(1).split("\n")
        recipe = "".join(json.loads(line) for line in literals if line.strip())
        lines = run(PROGRAM.with_name("stream_chunks"), "5", check=True).stdout.splitlines()
        self.assertEqual(len(lines), 15)
        for line in lines:
            x, y, height = re.findall(r"-?[\d.]+", line)
            area = f"{x},{y},1,1"
            expected = run(PROGRAM, "sample", "-", "--seed", "5", "--area", area, input=recipe)
            self.assertAlmostEqual(float(height), float(expected.stdout), delta=0.001)

    def test_the_pinned_recipes_use_every_key_choice_and_function(self):
        schema = json.loads(run(PROGRAM, "schema").stdout)
        for section in schema["definitions"].values():
            for name, key in section.get("properties", {}).items():
                self.assertIn(f'"{name}":', PINNED_TEXT)
                for choice in key["anyOf"][0].get("enum", []):
                    if choice != key.get("default") and name != "sprite":
                        self.assertIn(f'"{name}": "{choice}"', PINNED_TEXT)
        self.assertGreaterEqual(len(FUNCTIONS), 15)
        for function in FUNCTIONS:
            self.assertRegex(PINNED_TEXT, rf"\b{function}\(")

    def test_a_changed_world_names_its_first_channel_and_position(self):
        text = (ROOT / "tests/recipes/narrow.json").read_text()
        changed = self.folder / "changed.json"
        changed.write_text(text.replace('"blend"', '"sea_level": 0, "blend"'))
        pins = "tests/pinned/worlds/narrow.txt"
        pinned = PROGRAM.parent / "tests/pinned/pinned"
        self.assertIn("the fingerprint differs", run(pinned, "scalar", changed, pins).stdout)
        for height in ("-2", '"sin(y)"'):
            spike = f"{height.strip(chr(34))} + (x == 7 and y == 1)"
            text = text.replace(f'"height": {height}', f'"height": "{spike}"')
        changed.write_text(text.replace('"c" }', '"c", "height": "x == 7 and y == 1" }'))
        result = run(pinned, "scalar", changed, pins)
        self.assertEqual(result.returncode, 1)
        self.assertIn("first channel that differs: height", result.stdout)
        # The slope one unit south of the spike is the first to feel it.
        self.assertIn("first position that differs: x = 7, y = 0", result.stdout)
