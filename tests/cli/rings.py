"""Small ring planets for tests."""

from support import recipe, tile

TYPES = ["hills", "spires"]


def ring(circumference, segment_length, **keys):
    hills = {"noise": "midpoint", "displacement": 15, "gain": 0.35}
    spires = {"noise": "midpoint", "displacement": 60, "gain": 0.6}
    return recipe(
        {"name": "hills", "weight": 2, "height": hills, "color": "#00ff00"},
        {"name": "spires", "weight": 1, "height": spires, "color": "#ff00ff"},
        ring={"circumference": circumference, "segment_length": segment_length},
        **keys,
    )


WOODS = {
    "tiles": [tile("oak", "tree", "#205020")],
    "resources": [{"name": "tree", "density": 0.03, "tile": "oak"}],
}
RING = ring(2000, [100, 250], **WOODS)
ODD = ring(1500.75, [60.5, 200], **WOODS)
