"""Features, locating, surveys and searches, against the program."""

import math
import signal
from collections import Counter

import numpy as np
import pytest
from farwold import NotFoundError, Recipe, RecipeError, World

WHERE = "share(desert) > 0.1"


def test_features_past_the_first_buffer_are_the_programs(survival, program):
    said = program("features", "survival@1", "--seed=7", "--area=-500,-500,1300,1300", "--json")
    found = survival.features((-500, -500, 1300, 1300))
    assert len(found) > 1 << 14
    assert {(own.id, own.name, own.x, own.y, own.bounds) for own in found} == {
        (own["id"], own["name"], own["x"], own["y"], tuple(own["bounds"])) for own in said
    }


def test_rays_broadcast_and_stop_on_the_sea_or_the_slope():
    world = World({"format": 1, "biomes": [{"name": "a", "height": "0.75 * y"}]})
    y = np.arange(-99.5, 100)
    origins = np.stack([y * 3, y, np.full_like(y, 100)], axis=-1)
    found = world.raycast(origins, (0, 0, -2), [[500], [60]])
    assert found.hit.tolist() == [[True] * 200, list(y > 40 / 0.75)]
    assert found.water[0].tolist() == list(y < 0)
    assert np.allclose(found.distance[0], 100 - np.maximum(0.75 * y, 0))
    one = world.raycast((7, -8, 10), (0, 0, -1), through_water=True)
    assert np.allclose([one.position, one.normal], [(7, -8, -6), (0, -0.6, 0.8)])
    assert world.raycast(np.empty((0, 3)), (0, 0, 1)).normal.shape == (0, 3)
    origins[150, 0] = math.nan
    with pytest.raises(ValueError, match="ray 150 starts at x"):
        world.raycast(origins, (0, 0, -1))
    with pytest.raises(ValueError, match="last axis of x, y and z"):
        world.raycast((0, 0), (0, 0, -1))
    with pytest.raises(ValueError, match="above 0"):
        world.raycast((0, 0, 0), (0, 0, -1), 0)


def test_anchored_areas_list_each_feature_once(survival):
    halves = [survival.features((x, 0, 900, 900), "river", anchored=True) for x in (0, 900)]
    whole = survival.features((0, 0, 1800, 900), "river", anchored=True)
    assert whole and Counter(halves[0] + halves[1]) == Counter(whole)


def test_reaches_are_the_programs(survival, program):
    said = program(
        "features", "survival@1", "--seed=7", "--kind=river", "--area=0,0,900,900", "--json"
    )
    reaches = {reach.id: reach for reach in survival.rivers((0, 0, 900, 900))}
    assert said and {own["id"]: own["into"] for own in said} == {
        i: r.into for i, r in reaches.items()
    }
    for own in said:
        assert np.allclose(reaches[own["id"]].points, own["points"])


def test_a_structure_is_located_and_described(survival, program):
    said = program("locate", "survival@1", "warehouse", "--seed=7", "--from=500,-20", "--json")
    found = survival.locate("warehouse", (500, -20))
    assert (found.x, found.y, found.kind) == (said["x"], said["y"], "structure")
    described = survival.describe(found.id)
    assert described.feature == found
    text = program("inspect", "survival@1", found.id, "--seed=7").decode()
    loot = {detail.name for detail in described.details if detail.type == "loot"}
    notes = [detail.text for detail in described.details if detail.type == "fragment"]
    assert loot and all(name in text for name in loot)
    assert notes and all(note in " ".join(text.split()) for note in notes)


def test_none_in_reach_is_not_an_unknown_name(survival):
    assert survival.locate("reactor", within=1) is None
    assert survival.locate("spawn").id is None
    with pytest.raises(NotFoundError, match='did you mean "reactor"'):
        survival.locate("reacter")
    with pytest.raises(NotFoundError):
        survival.describe("1" * 32)
    with pytest.raises(ValueError, match="32 hexadecimal"):
        survival.describe("12")
    with pytest.raises(ValueError, match="within is a number above 0"):
        survival.locate("oak", within=0)
    with pytest.raises(ValueError, match="structure, resource"):
        survival.features((0, 0, 1, 1), "biome")


def test_locating_starts_from_a_place_a_feature_or_the_spawn(survival, program):
    expected = program("locate", "survival@1", "oak", "--seed=7", "--from=spawn", "--json")
    assert survival.locate("oak", "spawn").id == expected["id"]
    far = survival.locate("oak", np.array([3000, 0]))
    assert survival.locate("oak", far) == far != survival.locate("oak")
    with pytest.raises(ValueError, match=r"start is \(x, y\)"):
        survival.locate("oak", (1, 2, 3))
    with pytest.raises(ValueError, match="a spawn is only a place"):
        survival.describe(survival.locate("spawn"))


def test_a_survey_counts_what_is_listed(survival):
    spawn = survival.locate("spawn")
    around = (spawn.x - 101, spawn.y - 101, 202, 202)
    counts = Counter(
        own.name
        for level in range(survival.levels + 1)
        for own in survival.features(around, level=level, anchored=True)
        if math.hypot(own.x - spawn.x, own.y - spawn.y) <= 100
    )
    tallies = [tally for tally in survival.survey(100) if tally.kind != "item"]
    assert counts and {tally.name: tally.count for tally in tallies if tally.count} == counts
    assert all((tally.rating == "absent") == (tally.count == 0) for tally in tallies)


def test_entries_have_their_properties_and_links(survival):
    (field,) = (item for item in survival.entries("biome") if item.name == "sulfur_field")
    assert (field.color, field.properties["hazard"]) == ("#e0cb3c", "toxic")
    assert "overlay" in field.flags
    (fern,) = (item for item in survival.entries("resource") if item.name == "fern")
    assert ("yield", "biomass", 2) in [(link.role, link.name, link.count) for link in fern.links]


def test_a_search_is_the_programs(program):
    said = program("search", "survival@1", "--seeds=5..64", f"--where={WHERE}", "--radius=200")
    recipe = Recipe("survival@1")
    shares = []
    found = recipe.search(WHERE, range(5, 65), radius=200, progress=shares.append)
    assert len(found) > 2 and found == [int(seed) for seed in said.split()]
    assert shares == sorted(shares) and 0.5 < shares[-1] <= 1
    assert recipe.search(WHERE, range(5, 2**64), radius=200, limit=2) == found[:2]
    assert recipe.search("1", range(2**64 - 2, 2**64)) == [2**64 - 2, 2**64 - 1]
    with pytest.raises(RecipeError) as caught:
        recipe.search("1 < share(dessert)", range(0))
    assert caught.value.column == 11
    with pytest.raises(ValueError, match="step of 1"):
        recipe.search("1", range(0, 9, 2))


def test_progress_may_call_the_world_or_cancel(survival):
    def look_and_stop(_share):
        raise InterruptedError(survival.points("height", (0, 0)))

    with pytest.raises(InterruptedError) as caught:
        survival.survey(60000, progress=look_and_stop)
    assert caught.value.args[0] == survival.points("height", (0, 0))


def test_a_signal_ends_a_long_call(survival):
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    try:
        with pytest.raises(KeyboardInterrupt):
            survival.features((0, 0, 1e9, 1e9), "structure")
    finally:
        signal.signal(signal.SIGALRM, previous)


def test_a_ring_maps_to_its_plane_and_back():
    ring = World("ring")
    radius = ring.circumference / math.tau
    pose = ring.ring_to_plane(ring.circumference / 4, 10)
    assert pose.position == pytest.approx((radius + 10, 0), abs=1e-6)
    assert ring.ring_from_plane(*pose.position).altitude == pytest.approx(10)
    outline = ring.ring_outline(100, 50)
    assert (outline[0, 0], outline[-1, 0]) == (100, 150)
    assert np.allclose(np.hypot(outline[:, 2], outline[:, 3]), radius + outline[:, 1])
