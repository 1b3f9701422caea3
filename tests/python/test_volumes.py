"""Volumes, cave features, slices and cross-sections."""

import io
import math

import numpy as np
import pytest
from farwold import FarwoldError, World
from PIL import Image


@pytest.fixture(scope="module")
def solid():
    caves = {"entrances": 0, "overhangs": {"amount": 0}, "arches": {"amount": 0}}
    biomes = [{"name": "ground", "height": "x / 2 + y / 4"}]
    return World({"format": 1, "sea_level": -1000, "caves": caves, "biomes": biomes})


@pytest.fixture(scope="module")
def caverns():
    return World("caverns", 3)


def test_a_volume_is_indexed_by_z_then_y_then_x(solid):
    got = solid.volume(["density", "block"], (-1, 0, -0.875, 2, 1.5, 2.5), 0.5)
    k, j, i = np.indices((5, 3, 4)) / 2
    depth = (i - 1) / 2 + j / 4 - (k - 0.875)
    np.testing.assert_allclose(got["density"], depth / math.hypot(0.5, 0.25, 1), atol=1e-4)
    assert got["block"].dtype == np.uint16
    is_air = np.array(["empty" in tile.flags for tile in solid.entries("tile")])
    assert (is_air[got["block"]] == (depth <= 0)).all()
    assert "volumetric" in solid.entries("channel")[solid.channels.index("density")].flags


def test_a_volume_of_many_slabs_fills_a_strided_view(solid):
    both = np.zeros((3, 1024, 1536, 2), np.float32)
    solid.volume("depth", (0, 0, 5, 1536, 1024, 3), out=both[..., 1])
    assert both[:, 4, 6, 1].tolist() == [-1, -2, -3]
    assert not both[..., 0].any()


def test_boxes_are_classified(solid):
    assert solid.classify((0, 0, -200, 8, 8, 8)) == {"rock"}
    assert solid.classify((0, 0, 200, 8, 8, 8)) == {"air"}
    assert solid.classify((0, 0, 0, 8, 8, 8)) == {"rock", "air"}


def test_mistakes_are_named(solid):
    with pytest.raises(ValueError, match="a box is"):
        solid.volume("density", (0, 0, 4, 4))
    with pytest.raises(ValueError, match="no gap between its slices"):
        solid.volume("density", (0, 0, 0, 2, 2, 2), out=np.empty((2, 3, 2), np.float32)[:, :2])
    with pytest.raises(FarwoldError, match="ring"):
        World("ring").volume("height", (0, 0, 0, 1, 1, 1))
    with pytest.raises(ValueError, match="two different ends"):
        solid.section((1, 2), (1, 2))
    with pytest.raises(ValueError, match="exact"):
        solid.picture(z=0, approximate=True)
    assert solid.locate("cave", within=64) is None


def test_caves_are_the_programs(caverns, program):
    mouth = caverns.locate("cave")
    assert mouth.id == program("locate", "caverns", "cave", "--seed=3", "--json")["id"]
    assert mouth in caverns.features((mouth.x, mouth.y, 1, 1), "cave")
    assert caverns.describe(mouth).feature == mouth


def test_cuts_are_drawn_as_the_program_draws_them(caverns, program):
    mouth = caverns.locate("cave")
    x, y, z = mouth.x, mouth.y, math.floor(mouth.height)
    for picture, options in [
        (
            caverns.section(mouth, (x + 60, y + 80), size=200),
            [f"--section={x},{y},{x + 60},{y + 80}", "--size=200"],
        ),
        (
            caverns.picture((x, y, 64, 48), 1, z=z),
            [f"--area={x},{y},64,48", f"--z={z}", "--no-marks"],
        ),
    ]:
        drawn = program("map", "caverns", "--seed=3", *options, "-o", "-")
        assert np.array_equal(picture, Image.open(io.BytesIO(drawn)))
