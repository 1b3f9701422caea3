// Landmarks: exact counts, their rules, and seeds that have no room for them.
#include "exploring.h"

#define LANDMARKS "tests/recipes/landmarks.json"

/// Heights are in units.
static const char *world_with(const char *height, const char *keys) {
    return json("{'format': 1, 'amplitude': 1, 'spawn': {'room': 1}, 'tiles': [{'name': 'stone'}],"
                " 'fields': {'land': {'noise': 'simplex', 'scale': 200, 'range': [-30, 50]},"
                "            'ground': '%s'},"
                " 'biomes': [{'name': 'grass', 'height': 'ground'}],"
                " 'structures': [{'name': 'altar', 'size': 5, 'margin': 0, %s,"
                "                 'parts': [{'part': 'scatter', 'tile': 'stone', 'count': 1}]}]}",
                height, keys);
}

static features all_named(const scene *opened, const char *name, double reach) {
    const uint32_t index = find(opened, FWL_KIND_STRUCTURE, name);
    features all = list_features(opened, area_around(FWL_KIND_STRUCTURE, 0, 0, reach));
    size_t kept = 0;
    for (size_t n = 0; n < all.count; n++) {
        all.at[kept] = all.at[n];
        kept += all.at[n].index == index;
    }
    all.count = kept;
    return all;
}

static void assert_spread(features all, size_t count, double x, double y, double within,
                          double apart) {
    assert_int_equal(all.count, count);
    for (size_t a = 0; a < all.count; a++) {
        assert_true(hypot(all.at[a].x - x, all.at[a].y - y) <= within);
        for (size_t b = 0; b < a; b++) {
            assert_true(hypot(all.at[a].x - all.at[b].x, all.at[a].y - all.at[b].y) >= apart);
        }
    }
}

static void every_seed_has_the_count_on_ground_that_meets_the_rule(void **state) {
    (void)state;
    static const char *const extras[] = {"'from': 'origin'", "'from': 'spawn', 'prefer': 'height'"};
    for (size_t kind = 0; kind < COUNT(extras); kind++) {
        char keys[200];
        snprintf(keys, sizeof keys,
                 "'count': 3, 'within': 700, 'apart': 300, 'where': 'height > 30', %s",
                 extras[kind]);
        scene opened = open_scene(world_with("land", keys), 0, NULL);
        for (uint64_t seed = 0; seed < 100; seed++) {
            reseed(&opened, seed);
            const fwl_feature middle = kind ? locate(&opened, "spawn", 0, 0) : (fwl_feature){0};
            const features all = all_named(&opened, "altar", 5000);
            assert_spread(all, 3, middle.x, middle.y, 700, 300);
            for (const fwl_feature *own = all.at; own < all.at + all.count; own++) {
                const chart beneath = chart_of(&opened, "ground", own->bounds, 0, 0);
                for (size_t i = 0; i < beneath.count; i++) {
                    assert_true(beneath.at[i] > 30);
                }
                assert_true(sample_at(&opened, "height", own->x + 2, own->y - 2) == own->height);
                const fwl_feature nearest = locate(&opened, "altar", own->x + 9, own->y);
                assert_same_feature(&nearest, own);
                free(describe(&opened, own->id).at);
                free(beneath.at);
            }
            free(all.at);
        }
        close_scene(&opened);
    }
}

static void assert_only_site(const char *height, const char *keys, double x, double y) {
    scene opened = open_scene(world_with(height, keys), 1, NULL);
    const features all = all_named(&opened, "altar", 9000);
    assert_spread(all, 1, x, y, 0, 0);
    free(all.at);
    close_scene(&opened);
}

static void the_best_site_is_found_to_the_tile(void **state) {
    (void)state;
    assert_only_site("max(400 - abs(x - 1234) - abs(y + 567), 300 - abs(x) - abs(y), 1)",
                     "'count': 1, 'within': 4000, 'prefer': 'height'", 1234, -567);
    // The footprint reaches two tiles west of its anchor.
    assert_only_site("x - 20", "'at': [0, 7], 'where': 'height >= 10'", 32, 7);
    assert_only_site("5", "'at': [300, 7], 'where': 'height > 1'", 300, 7);
}

static void scarce_ground_and_tight_packing_are_found(void **state) {
    (void)state;
    // One islet of 12 by 12 in a circle of three million tiles.
    scene islet = open_scene(
        world_with("6 - max(abs(x - 611.5), abs(y + 333.5))", "'count': 1, 'within': 1000"), 0,
        NULL);
    // The first choice, in the middle, leaves no room for a second.
    scene packed =
        open_scene(world_with("500 - abs(x) - abs(y)",
                              "'count': 3, 'within': 100, 'apart': 150, 'prefer': 'height'"),
                   0, NULL);
    for (uint64_t seed = 0; seed < 5; seed++) {
        reseed(&islet, seed);
        reseed(&packed, seed);
        const features one = all_named(&islet, "altar", 2000);
        const features three = all_named(&packed, "altar", 2000);
        assert_spread(one, 1, 611, -333, 7, 0);
        assert_spread(three, 3, 0, 0, 100, 150);
        free(one.at);
        free(three.at);
    }
    close_scene(&islet);
    close_scene(&packed);
}

static void assert_order_is_immaterial(const char *recipe, uint64_t seeds) {
    static const char *const names[] = {"altar", "cairn", "dock"};
    scene whole = open_scene(recipe, 0, NULL);
    scene pieces = open_scene(recipe, 0, NULL);
    for (uint64_t seed = 0; seed < seeds; seed++) {
        reseed(&whole, seed);
        reseed(&pieces, seed);
        const features all = list_features(&whole, area_around(FWL_KIND_STRUCTURE, 0, 0, 600));
        const fwl_feature own = locate(&whole, names[seed % 3], 0, 0);
        const fwl_grid grid = grid_of(own.x - 16, own.y - 16, 1, 32, 32);
        const char *channel = seed % 2 ? "tile" : "height";
        float *expected = sample(&whole, channel, grid);
        // The search then starts under an open block, at the structure's own tile.
        for (uint32_t n = 0; n < 32 * 32; n += 7) {
            const uint32_t at = (n + 16 * 32 + 16) % (32 * 32);
            const uint32_t row = at / 32;
            assert_true(sample_at(&pieces, channel, grid.x + at % 32, grid.y + row) ==
                        expected[at]);
        }
        const features again = list_features(&pieces, area_around(FWL_KIND_STRUCTURE, 0, 0, 600));
        assert_int_equal(again.count, all.count);
        for (size_t a = 0; a < all.count; a++) {
            assert_same_feature(&again.at[a], &all.at[a]);
            const double *box = all.at[a].bounds;
            for (const fwl_feature *other = all.at; other < all.at + a; other++) {
                assert_true(other->x < box[0] || other->x >= box[0] + box[2] || other->y < box[1] ||
                            other->y >= box[1] + box[3]);
            }
        }
        free(again.at);
        free(expected);
        free(all.at);
    }
    close_scene(&whole);
    close_scene(&pieces);
}

static void any_order_or_split_gives_the_same_bits(void **state) {
    (void)state;
    assert_order_is_immaterial(read_file(LANDMARKS), seeds_to_try(6, 3));
    assert_order_is_immaterial(
        edit(read_file(LANDMARKS), "'rivers': { 'spacing': 16, 'flow': [12, 100] },", ""),
        seeds_to_try(100, 12));
}

static void a_settlement_can_be_a_landmark(void **state) {
    (void)state;
    scene opened = open_scene(
        json(
            "{'format': 1, 'amplitude': 12, 'spawn': {'room': 1},"
            " 'fields': {'land': {'noise': 'simplex', 'scale': 400}},"
            " 'biomes': [{'name': 'grass', 'height': 'land'}],"
            " 'tiles': [{'name': 'lane'}, {'name': 'wall', 'solid': true}],"
            " 'structures': [{'name': 'town', 'size': 100, 'count': 2, 'within': 800, 'apart': 400,"
            "   'settlement': {'lane': 'lane', 'wall': 'wall', 'floor': 'lane',"
            "                  'buildings': [{'name': 'house', 'count': 8}]}}]}"),
        0, NULL);
    for (uint64_t seed = 0; seed < 10; seed++) {
        reseed(&opened, seed);
        const features towns = all_named(&opened, "town", 2000);
        assert_spread(towns, 2, 0, 0, 800, 400);
        for (const fwl_feature *own = towns.at; own < towns.at + towns.count; own++) {
            const fwl_feature house = locate(&opened, "house", own->x, own->y);
            const chart tiles = chart_of(&opened, "tile", own->bounds, 0, 0);
            assert_true(hypot(house.x - own->x, house.y - own->y) < 71);
            assert_true(count_of(&tiles, find(&opened, FWL_KIND_TILE, "wall")) > 0);
            free(tiles.at);
        }
        free(towns.at);
    }
    close_scene(&opened);
}

static fwl_status fill_at(const scene *opened, const char *channel, double x, fwl_error *error) {
    float value = 0;
    const fwl_grid grid = grid_of(x, 0, 1, 1, 1);
    const fwl_output output = floats_for(find(opened, FWL_KIND_CHANNEL, channel), &value, 1);
    return fwl_fill_grid(opened->context, &grid, &output, 1, error);
}

static void a_shortfall_fails_every_call_that_depends_on_it_and_no_other(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"5", "'count': 2, 'within': 99, 'where': 'height > 9'",
         "0 of 2 \"altar\" within 99 units of the origin: no place that was tried meets"},
        {"x - 200", "'count': 2, 'within': 99", "the wrong water"},
        {"2 - max(abs(x), abs(y))", "'count': 2, 'within': 99", "lower \"size\""},
        {"20 - max(abs(x), abs(y))", "'count': 2, 'within': 99, 'apart': 80", "1 of 2"},
        {"-1", "'count': 1, 'within': 99, 'from': 'spawn', 'habitat': 'water'", "has none"},
    };
    for (size_t n = 0; n < COUNT(cases); n++) {
        scene opened = open_scene(world_with(cases[n][0], cases[n][1]), 0, NULL);
        const fwl_area area = area_around(0, 0, 0, 10);
        const fwl_quest quest = {.size = sizeof quest, .name = "altar"};
        fwl_feature found = {.size = sizeof found};
        fwl_list list = list_for(NULL, sizeof found, 0);
        fwl_error error;
        for (int again = 0; again < 2; again++) {
            expect_ok(fill_at(&opened, "tile", 500, &error), &error);
            expect_ok(fill_at(&opened, "biome", 0, &error), &error);
            expect_failure(fill_at(&opened, "height", 50, &error), &error, cases[n][2]);
            assert_int_equal(fill_at(&opened, "tile", 50, NULL), FWL_ERROR_UNSATISFIED);
            expect_failure(fwl_list_features(opened.context, &area, &list, &error), &error,
                           cases[n][2]);
            expect_failure(fwl_locate(opened.context, &quest, &found, &error), &error, cases[n][2]);
        }
        close_scene(&opened);
    }
}

static void a_search_skips_the_seeds_that_fail(void **state) {
    (void)state;
    enum { SEEDS = 24 };
    scene opened =
        open_scene(world_with("land", "'count': 2, 'within': 60, 'where': 'height > 25'"), 0, NULL);
    uint64_t seeds[SEEDS];
    fwl_list list = list_for(seeds, sizeof *seeds, SEEDS);
    const fwl_seed_search search = {.size = sizeof search, .where = "1", .seed_count = SEEDS};
    fwl_error error;
    expect_ok(fwl_search(opened.recipe, &search, &list, &error), &error);
    assert_in_range(list.count, 1, SEEDS - 1);
    for (uint64_t seed = 0, next = 0; seed < SEEDS; seed++) {
        reseed(&opened, seed);
        const bool is_listed = next < list.count && seeds[next] == seed;
        assert_int_equal(fill_at(&opened, "height", 0, NULL),
                         is_listed ? FWL_OK : FWL_ERROR_UNSATISFIED);
        next += is_listed;
    }
    close_scene(&opened);
}

static void keys_that_contradict_are_refused(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"'count': 3", "count", "within"},
        {"'count': 3, 'within': 99, 'spacing': 50", "spacing", "exact number"},
        {"'spacing': 50, 'prefer': 'height'", "prefer", "needs a \"count\" or an \"at\""},
        {"'at': [0, 0], 'apart': 5", "apart", "needs a \"count\""},
        {"'count': 2, 'within': 99, 'apart': 199", "count", "no world has room"},
        {"'spacing': 50, 'water_depth': [1, 2]", "water_depth", "habitat"},
    };
    for (size_t n = 0; n < COUNT(cases); n++) {
        expect_refusal(world_with("5", cases[n][0]), cases[n][1], cases[n][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_seed_has_the_count_on_ground_that_meets_the_rule),
        cmocka_unit_test(the_best_site_is_found_to_the_tile),
        cmocka_unit_test(scarce_ground_and_tight_packing_are_found),
        cmocka_unit_test(any_order_or_split_gives_the_same_bits),
        cmocka_unit_test(a_settlement_can_be_a_landmark),
        cmocka_unit_test(a_shortfall_fails_every_call_that_depends_on_it_and_no_other),
        cmocka_unit_test(a_search_skips_the_seeds_that_fail),
        cmocka_unit_test(keys_that_contradict_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
