"""Editing how much there is of an overlay that shapes place."""

import json

from support import ProgramTest, recipe

PATCHY = recipe(
    {"name": "ground", "height": 1},
    fields={"spring": {"shape": "patches", "spacing": 260, "size": 50}},
    overlays=[{"name": "oasis", "when": "spring < 0"}],
)


class OverlayEditTest(ProgramTest):
    def test_twice_as_much_halves_each_cell_and_keeps_the_spacing_whole(self):
        self.farwold("prompt", "--edit", self.write(PATCHY), "twice as much oasis", "--no-model")
        spacing = json.loads(self.read("world.json"))["fields"]["spring"]["spacing"]
        self.assertIsInstance(spacing, int)
        self.assertAlmostEqual(spacing, 260 / 2**0.5, delta=15)
