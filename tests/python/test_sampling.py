"""Grids and points."""

import gc
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pins
import pytest
from farwold import FarwoldError, NotFoundError, World

RECIPES = sorted([*pins.ROOT.glob("recipes/*.json"), *pins.ROOT.glob("tests/recipes/*.json")])


@pytest.mark.parametrize("path", RECIPES, ids=lambda path: path.stem)
def test_worlds_have_their_pinned_hashes(path):
    recipe = path.stem if "@" in path.stem else path
    assert pins.snapshot(recipe, '"mask"' in path.read_text()) == pins.pinned(path.stem)


def test_rows_rise_from_the_lowest_y_across_bands(ramp):
    y, x = np.mgrid[-10:1290:2, -3:3:2]
    filled = ramp.grid(["height", "biome"], (-3, -10, 5, 1300), 2)
    assert (filled["height"].dtype, filled["biome"].dtype) == (np.float32, np.uint16)
    assert np.array_equal(filled["height"], x + 1000 * y)
    assert np.array_equal(np.array(ramp.biomes)[filled["biome"]], np.where(x < 0, "west", "east"))
    assert ramp.grid("height", (0, 0, 2.1, 0.3), 0.3).shape == (1, 7)


def test_points_keep_their_shape(ramp):
    xy = np.random.default_rng(1).integers(-99, 99, (300, 250, 2))
    assert np.array_equal(ramp.points("height", xy), xy @ [1, 1000])
    assert np.array_equal(ramp.points("height", xy[::-1, ::3] * 1.0), xy[::-1, ::3] @ [1, 1000])
    assert ramp.points("height", (1, 2)) == 2001
    assert ramp.points("height", np.empty((0, 2))).shape == (0,)


def test_out_may_be_interleaved(ramp):
    expected = ramp.grid("height", (0, 0, 5, 4))
    vertices = np.full((6, 5, 3), -1.0)
    out = {"height": vertices[1:5, :, 0], "biome": vertices[1:5, :, 2]}
    assert ramp.grid(list(out), (0, 0, 5, 4), out=out)["height"] is out["height"]
    assert np.array_equal(vertices[1:5], np.dstack([expected, expected * 0 - 1, expected * 0 + 1]))
    assert (vertices[[0, 5]] == -1).all()


def test_nothing_is_copied(ramp):
    xy = np.zeros((1 << 20, 2))
    for fill in (
        lambda: ramp.grid("height", (0, 0, 1024, 1024)),
        lambda: ramp.points("height", xy),
    ):
        tracemalloc.start()
        size = fill().nbytes
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert size <= peak < 1.05 * size


def test_the_gil_is_released():
    # A thread that runs only when the GIL is given up sees one call's array partly written.
    world = World("continents@1")
    heights = np.full((512, 2048), np.nan, np.float32)
    started = threading.Thread(
        target=world.grid, args=("height", (0, 0, 2048, 512)), kwargs={"out": heights}
    )
    started.start()
    saw_part = False
    while started.is_alive() and not saw_part:
        saw_part = not np.isnan(heights[0, 0]) and np.isnan(heights[-1, -1])
    started.join()
    assert saw_part


def test_threads_share_a_world(survival):
    areas = [(100 * n, 0, 100, 60) for n in range(12)]
    with ThreadPoolExecutor(4) as pool:
        parts = list(pool.map(lambda area: survival.grid("tile", area), areas))
    assert np.array_equal(np.hstack(parts), survival.grid("tile", (0, 0, 1200, 60)))


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_worlds_give_their_memory_back():
    def mapped_mib():
        gc.collect()
        with open("/proc/self/statm") as file:
            return int(file.read().split()[0]) / 256

    World("continents@1").grid("height", (0, 0, 1, 1))
    before = mapped_mib()
    for seed in range(60):
        World("continents@1", seed).grid("base_height", (0, 0, 1, 1))
    assert mapped_mib() - before < 100


@pytest.mark.parametrize(
    ("arguments", "keys", "kind", "cause"),
    [
        (["heigt", (0, 0, 1, 1)], {}, NotFoundError, 'did you mean "height"'),
        (["height\0x", (0, 0, 1, 1)], {}, ValueError, "null character"),
        (["height", (0, 0, 1)], {}, ValueError, "x, y, width, height"),
        (["height", 64], {}, ValueError, "x, y, width, height"),
        (["height", (0, 0, 1, 1)], {"level": 0.5}, ValueError, "level"),
        (["height", (0, 0, 0, 1)], {}, ValueError, "above 0"),
        (["height", (np.nan, 0, 1, 1)], {}, ValueError, "nan"),
        (["height", (2e12, 0, 1, 1)], {}, FarwoldError, "1e"),
        (["height", (0, 0, 1, 1), 0], {}, ValueError, "step"),
        (["height", (0, 0, 1, 1)], {"level": -1}, ValueError, "level"),
        (["height", (0, 0, 1, 1)], {"level": 1}, FarwoldError, "level"),
        (["height", (0, 0, 1, 1)], {"dtype": ">f4"}, ValueError, "float32"),
        (["height", (0, 0, 2, 1)], {"out": np.empty((2, 1))}, ValueError, r"not \(1, 2\)"),
        (["height", (0, 0, 2, 1)], {"out": np.empty((1, 2))[:, ::-1]}, ValueError, "reversed"),
        (["height", (0, 0, 1, 1)], {"out": np.broadcast_to(0.0, (1, 1))}, ValueError, "writeable"),
        (["height", (0, 0, 2, 2)], {"out": np.empty((2, 2)).T}, ValueError, "turned"),
        ([["height", "water"], (0, 0, 1, 1)], {"out": np.empty((1, 1))}, ValueError, "several"),
    ],
)
def test_faults_are_named(ramp, arguments, keys, kind, cause):
    with pytest.raises(kind, match=cause):
        ramp.grid(*arguments, **keys)


def test_faulty_points_are_named(ramp):
    with pytest.raises(ValueError, match="last axis"):
        ramp.points("height", [1, 2, 3])
    with pytest.raises(FarwoldError, match="point"):
        ramp.points("height", [[0, np.nan]])


def test_a_sketch_leaves_out_structures(survival):
    area = survival.locate("warehouse").bounds
    sketch = survival.grid(["height", "base_height"], area, sketch=True)
    assert np.array_equal(sketch["height"], sketch["base_height"])
    assert not np.array_equal(sketch["height"], survival.grid("height", area, approximate=True))
