"""Edits: making, showing, saving and pickling them."""

import io
import pickle
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor

import farwold.dask
import numpy as np
import pytest
from farwold import Edits, FarwoldError, NotFoundError, World
from PIL import Image

FLAT = {
    "format": 1,
    "biomes": [{"name": "plain", "height": 10}],
    "tiles": [{"name": "turf"}, {"name": "brick"}],
    "materials": [{"name": "grass"}, {"name": "sand", "weight": "x > 500"}],
    "resources": [{"name": "tree", "density": 0.01}],
    "caves": {"entrances": 0, "overhangs": {"amount": 0}, "arches": {"amount": 0}},
}


@pytest.fixture(scope="module")
def flat():
    return World(FLAT)


@pytest.fixture
def mound(flat):
    edits = Edits(flat)
    edits.raise_ground((20, 30), 5, radius=4, falloff=2)
    return edits


def test_each_kind_of_edit_shows(flat):
    edits, tree = Edits(flat), flat.locate("tree")
    assert edits.raise_ground((0, 0), 8, 5, falloff=4) == (-10, -10, 21, 21)
    edits.level((50, 0), 3, half_size=(2, 1))
    edits.dig((100, 0, -20), 3)
    edits.fill((100, 0, -20), "brick", half_size=(0.5, 0.5, 0.5))
    edits.set_tile((150, 0), "brick")
    edits.set_tile((151, 0), "brick", ground=True)
    edits.paint((200, 0), "sand", 2, falloff=2)
    edits.remove(tree)
    world, brick = flat.with_edits(edits), flat.tiles.index("brick")
    assert world.points("height", [(0, 0), (7, 0), (52, 1), (51, 2)]).tolist() == [18, 14, 3, 10]
    blocks = world.volume("block", (100, 0, -20, 2, 1, 1))
    assert blocks.ravel().tolist() == [brick, flat.tiles.index("air")]
    tiles = world.grid(["tile", "ground_tile"], (150, 0, 2, 1))
    assert (tiles["tile"] == brick).tolist() == [[True, True]]
    assert (tiles["ground_tile"] == brick).tolist() == [[False, True]]
    assert world.points("material:sand", (203, 0)) == 0.5
    assert world.raycast((0.5, 0.5, 50), (0, 0, -1)).distance == pytest.approx(32)
    assert world.locate("tree").id != tree.id == flat.locate("tree").id
    with pytest.raises(NotFoundError, match="removed"):
        edits.remove(tree.id)


def test_a_world_keeps_the_edits_that_it_was_given_on_every_thread(flat, mound):
    worlds = [flat]
    for _ in range(20):
        worlds.append(worlds[-1].with_edits(mound))
        mound.raise_ground((20, 30), 5, radius=1)
    with ThreadPoolExecutor(3) as pool:
        heights = pool.map(lambda world: float(world.points("height", (20, 30))), worlds)
    assert list(heights) == list(range(10, 115, 5))
    assert worlds[-1].with_edits(None).points("height", (20, 30)) == 10


def test_the_bytes_are_those_of_the_manual(flat, mound):
    expected = struct.pack("<4sIQQqq", b"FWED", 1, 96, int(flat.fingerprint, 16), 0, 0)
    expected += struct.pack("<BBHf3q5I", 1, 0, 0, 5, 20 * 256, 30 * 256, 0, 0, 0, 0, 1024, 512)
    assert mound.save() == expected + struct.pack("<I", zlib.crc32(expected))


def test_regions_are_saved_loaded_and_unloaded(flat, mound):
    earlier = mound.copy()
    mound.level((-300, 600), 1, 2)
    assert sorted(mound.regions()) == [(-2, 2), (0, 0)]
    assert mound.regions(since=earlier) == [(-2, 2)]
    assert earlier.load(mound.save((-2, 2))) == (-513, 511, 258, 258)
    assert earlier.save() == mound.save() == Edits(flat, bytearray(mound.save())).save()
    mound.unload((0, 0))
    assert mound.regions() == [(-2, 2)]


def test_mistakes_name_their_cause_and_change_nothing(flat, mound):
    saved, other = mound.save(), World(FLAT, 2)
    for call, kind, cause in [
        (lambda: mound.load(saved[:-1]), FarwoldError, "cut short"),
        (lambda: Edits(other, saved), FarwoldError, "use the recipe, seed"),
        (lambda: other.with_edits(mound), FarwoldError, "are of the world"),
        (lambda: flat.with_edits(saved), TypeError, "not bytes"),
        (lambda: mound.dig((1, 2), 3), ValueError, r"at is \(x, y, z\)"),
        (lambda: mound.raise_ground((1, 2), 3), FarwoldError, "shape is empty"),
        (lambda: mound.set_tile((1, 2), "brik"), NotFoundError, "brick"),
        (lambda: Edits(World("ring")).level((1, 2), 3, 4), FarwoldError, "ring"),
    ]:
        with pytest.raises(kind, match=cause):
            call()
    assert mound.save() == saved


def test_a_pickle_and_a_dask_array_carry_them(flat, mound):
    world = flat.with_edits(mound)
    edited, plain = pickle.loads(pickle.dumps([world, flat]))
    assert [each.points("height", (20, 30)) for each in (edited, plain)] == [15, 10]
    after, before = (farwold.dask.array(each, "height", (20, 30, 1, 1)) for each in (world, flat))
    assert (after - before).compute(scheduler="threads") == 5


def test_pictures_and_exports_are_those_of_the_program(flat, mound, program, tmp_path):
    (tmp_path / "flat.json").write_bytes(flat.recipe.text)
    (tmp_path / "save").write_bytes(mound.save())
    given = [tmp_path / "flat.json", "--edits", tmp_path / "save", "--area=0,0,64,64"]
    world, area = flat.with_edits(mound), (0, 0, 64, 64)
    plain, edited = (np.asarray(each.picture(area, 1, legend=False)) for each in (flat, world))
    printed = program("map", *given, "--no-legend", "--no-marks", "--exact", "-o", "-")
    assert np.array_equal(edited, Image.open(io.BytesIO(printed)))
    assert not np.array_equal(edited, plain)
    program("export", *given, "--to=png16", "-o", tmp_path / "one")
    farwold.dask.export(world, "png16", tmp_path / "many", area, scheduler="threads")
    one, many = ({p.name: p.read_bytes() for p in tmp_path.glob(f"{n}/*")} for n in ("one", "many"))
    assert one == many


def test_a_ring_is_dug_from_the_side_and_its_lines_follow():
    ring = World("ring@1")
    edits = Edits(ring)
    edits.dig((20, -300), 6)
    walls = [line for line in ring.with_edits(edits).ring_lines(0, 40) if line[0, 1] < -200]
    assert walls
    for line in walls:
        assert all(5 < abs(complex(x - 20, y + 300)) < 7 for x, y in line[:, :2])
