"""Farwold: a recipe and a seed give one endless world.

>>> world = World("continents", seed=42)
>>> world.grid("height", (0, 0, 256, 256)).shape
(256, 256)
"""

from farwold._edits import Edits
from farwold._entries import Entry, Link
from farwold._errors import FarwoldError, Finding, NotFoundError, RecipeError
from farwold._features import Description, Detail, Feature, Reach, Road, Tally
from farwold._native import lib, text_of
from farwold._rays import Hits
from farwold._recipe import Recipe, builtin_names
from farwold._world import Pose, World

__version__ = text_of(lib.fwl_version())

__all__ = [
    "Description",
    "Detail",
    "Edits",
    "FarwoldError",
    "Feature",
    "Finding",
    "Entry",
    "Hits",
    "Link",
    "NotFoundError",
    "Pose",
    "Reach",
    "Recipe",
    "RecipeError",
    "Road",
    "Tally",
    "World",
    "builtin_names",
]
