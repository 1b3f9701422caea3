"""Recipes, their errors, pickling, pictures and the examples in the docs."""

import io
import locale
import pickle
import re
import subprocess
import sys
import warnings

import farwold
import numpy as np
import pins
import pytest
from farwold import FarwoldError, Recipe, RecipeError, World
from PIL import Image

PAINTED = {
    "format": 1,
    "traits": {"lift": [0, 9]},
    "fields": {"mask": {"input": "mask", "area": [0, 0, 2, 2], "range": [0, 100]}},
    "biomes": [{"name": "île", "height": "mask + lift"}],
}


def test_a_recipe_comes_from_a_name_a_path_text_or_bytes(tmp_path):
    text = (pins.ROOT / "recipes/ring@2.json").read_text()
    path = tmp_path / "mön {1}.json"
    path.write_text(text)
    sources = ["ring", "ring@2", path, str(path), text, text.encode("utf-16"), Recipe("ring")]
    assert len({World(source).fingerprint for source in sources}) == 1
    assert farwold.builtin_names() == sorted(p.stem for p in pins.ROOT.glob("recipes/*.json"))
    with pytest.raises(FileNotFoundError, match="did you mean 'survival'"):
        World("survivl")


def test_a_dict_may_hold_numpy_values():
    biome = {"name": "a", "height": np.int64(3), "weight": np.array([1, 2])}
    world = World({"format": 1, "amplitude": np.float32(0.5), "biomes": [biome]})
    assert world.points("height", (0, 0)) == 1.5
    with pytest.raises(TypeError, match="a built-in's name"):
        World(42)


def test_a_recipe_error_has_its_line_and_every_finding_and_pickles(tmp_path):
    path = tmp_path / "w.json"
    path.write_text('{"format": 1,\n "amplitud": 2,\n "biomes": [{"name": "a", "colr": 1}]}')
    with pytest.raises(RecipeError) as caught:
        World(path)
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert (error.line, error.column) == (2, 2)
        assert 'did you mean "amplitude"' in error.cause
        assert [finding.line for finding in error.findings] == [2, 3]
        assert f"{path}:3:" in str(error)


def test_warnings_are_kept():
    (warning,) = Recipe({"format": 1, "biomes": [{"name": "a", "erosion": 2}]}).warnings
    assert not warning.is_error and "does nothing" in warning.cause


def test_seeds_are_those_of_the_program(program):
    said = program("stats", "ring", "--seed=héllo", "--area=0,0,1,1", "--json")
    assert World("ring", "héllo").seed == int(said["seed"])
    assert World("ring", np.uint64(2**64 - 1)).seed == 2**64 - 1
    for seed, kind in ((-1, ValueError), (2**64, ValueError), (1.5, TypeError)):
        with pytest.raises(kind):
            World("ring", seed)


def test_a_world_pickles_with_its_traits_and_inputs_into_another_process():
    mask = np.array([[0, 0], [255, 255]], np.uint8)
    world = World(PAINTED, 2**63, traits={"lift": 4}, inputs={"mask": mask}, isa="scalar")
    assert world.traits == {"lift": 4} and world.biomes == ["île"]
    south, north = world.points("height", [(1, 0.5), (1, 1.5)])
    assert south + north == pytest.approx(108) and north > 80
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).points('height', (1, 1.5)))"
    printed = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(world))
    assert np.float32(printed) == north


def test_a_pickle_that_would_give_another_world_is_refused():
    world = World("ring")
    changed = pickle.dumps(world).replace(world.fingerprint.encode(), b"0" * 16)
    with pytest.raises(FarwoldError, match="another world"):
        pickle.loads(changed)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"traits": {"lfit": 1}}, 'did you mean "lift"'),
        ({"traits": {"lift": 10}}, "9"),
        ({"inputs": {"mask": np.zeros(3)}}, "rows and columns"),
        ({"isa": "mmx"}, "avx2"),
    ],
)
def test_faulty_options_are_named(keys, cause):
    with pytest.raises(ValueError, match=cause):
        World(PAINTED, **keys)


@pytest.mark.parametrize(
    ("name", "area", "step", "channel"),
    [
        ("continents@1", (0, 0, 3200, 1600), 8, None),
        ("survival@1", (0, 0, 40, 30), 0.125, None),
        ("survival@1", (0, 0, 400, 300), 4, "moisture"),
        ("ring", (0, -100, 400, 300), 1, None),
    ],
)
def test_pictures_are_those_of_the_program(program, name, area, step, channel):
    options = [f"--area={','.join(map(str, area))}", f"--step={step}", "--no-marks"]
    options += [f"--channel={channel}"] if channel else []
    expected = Image.open(io.BytesIO(program("map", name, *options, "-o", "-"))).convert("RGB")
    assert np.array_equal(World(name).picture(area, step, channel=channel), expected)


@pytest.mark.parametrize("channel", [None, "height", "biome"])
def test_a_whole_ring_is_drawn_as_the_program_draws_it(program, channel):
    options = ["--size=320", "--no-marks", "--no-legend"]
    options += [f"--channel={channel}"] if channel else []
    expected = Image.open(io.BytesIO(program("map", "ring", *options, "-o", "-"))).convert("RGB")
    assert np.array_equal(World("ring").picture(size=320, channel=channel, legend=False), expected)


@pytest.mark.parametrize("name", ["survival@1", "ring"])
def test_a_notebook_shows_a_world_as_its_map(name):
    shown = Image.open(io.BytesIO(World(name)._repr_png_()))
    assert shown.width == 512 < shown.height
    assert len(shown.crop((0, 0, 512, 512)).getcolors(1 << 18)) > 1000


def test_the_examples_in_the_docs_run_and_are_well_typed(tmp_path):
    page = (pins.ROOT / "docs/python.md").read_text()
    examples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(examples) == 3
    scripts = [tmp_path / f"example_{index}.py" for index in range(3)]
    for script, example in zip(scripts, examples, strict=True):
        script.write_text(example)
        subprocess.run([sys.executable, script], cwd=tmp_path, check=True)
    subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", *scripts[:2]], cwd=tmp_path, check=True
    )


def test_an_input_without_a_raster_is_named():
    with pytest.warns(UserWarning, match="'mask' has no raster") as caught:
        World(PAINTED)
    assert caught[0].filename == __file__
    with pytest.warns(UserWarning, match="'mask' has no raster"):
        Recipe(PAINTED).search("1", range(2))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        World(PAINTED, inputs={"mask": np.zeros((2, 2))})


def test_a_legend_has_decimal_points_in_any_locale(ramp, tmp_path, monkeypatch):
    def pictures():
        area = (-0.5, 0.25, 0.75, 0.5)
        return [
            ramp.picture(area, 1 / 128, legend=True).tobytes(),
            ramp.picture((0, 0, 0.75, 1 / 256), 1 / 256, channel="height", legend=True).tobytes(),
        ]

    expected = pictures()
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE"], check=True)
    monkeypatch.setenv("LOCPATH", str(tmp_path))
    locale.setlocale(locale.LC_NUMERIC, "de_DE")
    try:
        assert locale.localeconv()["decimal_point"] == ","
        assert pictures() == expected
    finally:
        locale.setlocale(locale.LC_NUMERIC, "C")
