// Landmarks on a ring: exact counts, the wrap at x = 0, and seeds that have no room.
#include "exploring.h"
#include "test_ring.h"

#define ROUGH "{'noise': 'midpoint', 'displacement': 90, 'gain': 0.55, 'base': 30}"
#define ROOMS "'parts': [{'part': 'rooms', 'wall': '%s', 'floor': 'air', 'doors': 0}]"

/// A temple, which claims 15 columns, among huts that would crowd it out.
static const char *ring_with(double circumference, const char *height, const char *keys) {
    return json("{'format': 1, 'ring': {'circumference': %.17g, 'segment_length': [100, 400]},"
                " 'biomes': [{'name': 'land', 'height': %s}],"
                " 'tiles': [{'name': 'marble', 'solid': true}, {'name': 'log', 'solid': true}],"
                " 'structures': [{'name': 'temple', 'size': 9, %s, " ROOMS "},"
                "                {'name': 'hut', 'size': 9, 'spacing': 20, " ROOMS "}]}",
                circumference, height, keys, "marble", "log");
}

/// Those of the first lap. The caller frees the items.
static ring_features temples_of(const scene *opened) {
    ring_features all = ring_lap(opened, FWL_KIND_STRUCTURE);
    size_t kept = 0;
    for (size_t n = 0; n < all.count; n++) {
        all.items[kept] = all.items[n];
        kept += all.items[n].index == 0;
    }
    all.count = kept;
    return all;
}

static size_t count_tiles(const scene *opened, const double bounds[4], const char *tile) {
    const chart tiles = chart_of(opened, "tile", bounds, 0, 0);
    const size_t count = count_of(&tiles, find(opened, FWL_KIND_TILE, tile));
    free(tiles.at);
    return count;
}

static void assert_stands(const scene *opened, const fwl_feature *own) {
    const fwl_feature nearest = locate(opened, "temple", own->x - 3 * circumference_of(opened), 0);
    assert_same_feature(&nearest, own);
    free(describe(opened, own->id).at);
    assert_true(count_tiles(opened, own->bounds, "marble") > 0);
    assert_int_equal(count_tiles(opened, own->bounds, "log"), 0);
}

static void every_seed_has_the_count_in_features_and_tiles(void **state) {
    (void)state;
    static const char *const cases[] = {
        "'count': 3, 'apart': 400, 'where': 'height > 10'",
        "'count': 3, 'apart': 400, 'where': 'height > 10', 'prefer': 'height'",
        "'count': 3, 'apart': 400, 'where': 'height > 10', 'depth': 30"};
    for (size_t kind = 0; kind < COUNT(cases); kind++) {
        scene opened = open_scene(ring_with(4000.5, ROUGH, cases[kind]), 0, NULL);
        for (uint64_t seed = 0; seed < 20; seed++) {
            reseed(&opened, seed);
            const ring_features all = temples_of(&opened);
            assert_int_equal(all.count, 3);
            size_t walls = 0;
            for (size_t n = 0; n < all.count; n++) {
                const fwl_feature *own = &all.items[n];
                assert_true(ring_distance(own->x, all.items[(n + 1) % 3].x, 4000.5) >= 400);
                assert_true(own->depth >= (kind == 2 ? 30 : 0));
                for (int away = -4; away <= 4; away++) {
                    assert_true(sample_at(&opened, "height", own->x + away, 0) > 10);
                }
                assert_stands(&opened, own);
                walls += count_tiles(&opened, own->bounds, "marble");
            }
            if (seed == 0) {
                const double whole[] = {0, -100, 4001, 400};
                assert_int_equal(count_tiles(&opened, whole, "marble"), walls);
            }
            free(all.items);
        }
        close_scene(&opened);
    }
}

static void places_are_measured_across_the_wrap_and_no_claim_crosses_it(void **state) {
    (void)state;
    static const struct {
        const char *keys;
        double x;
    } cases[] = {
        {"'at': [1, 0]", 7},
        {"'at': [-1, 0]", 992},
        {"'at': [2500, 0]", 500},
        {"'at': [20, 0], 'where': 'x > 100 and x < 900'", 105},
        {"'at': [20, 0], 'where': 'x > 200 and x < 950'", 945},
        {"'count': 1, 'prefer': 'x'", 992},
        {"'count': 1, 'within': 50, 'prefer': '-abs(x - 600)'", 950},
    };
    for (size_t n = 0; n < COUNT(cases); n++) {
        scene opened = open_scene(ring_with(1000, "5", cases[n].keys), 1, NULL);
        const ring_features all = temples_of(&opened);
        assert_int_equal(all.count, 1);
        assert_int_equal(all.items[0].x, cases[n].x);
        assert_stands(&opened, all.items);
        free(all.items);
        close_scene(&opened);
    }
}

static void each_lap_lists_the_same_ones(void **state) {
    (void)state;
    scene opened = open_scene(ring_with(1000, "5", "'count': 50"), 1, NULL);
    const ring_features all =
        ring_list(&opened, ring_area(FWL_KIND_STRUCTURE, FWL_AREA_ANCHORED, -1500, 3000));
    size_t temples = 0;
    for (size_t n = 0; n < all.count; n++) {
        temples += all.items[n].index == 0;
    }
    assert_int_equal(temples, 150);
    free(all.items);
    close_scene(&opened);
}

static void a_vast_ring_has_them_too(void **state) {
    (void)state;
    scene opened = open_scene(ring_with(2e9, "5", "'count': 2"), 1, NULL);
    const fwl_quest quest = {.size = sizeof quest, .name = "temple", .within = 1e9};
    fwl_feature found = {.size = sizeof found};
    fwl_error error;
    expect_ok(fwl_locate(opened.context, &quest, &found, &error), &error);
    assert_true(count_tiles(&opened, found.bounds, "marble") > 0);
    close_scene(&opened);
}

static void a_shortfall_fails_every_call_that_needs_them(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"5", "'count': 2, 'where': 'height > 9'", "0 of 2 \"temple\" round the ring: no column"},
        {"-5", "'count': 2", "under water"},
        {"5", "'count': 2, 'apart': 200, 'where': 'x < 60 or x > 940'", "too near"},
        {"5", "'count': 1, 'within': 5", "0 of 1 \"temple\" within 5 units of the origin"}};
    for (size_t n = 0; n < COUNT(cases); n++) {
        scene opened = open_scene(ring_with(1000, cases[n][0], cases[n][1]), 1, NULL);
        const fwl_quest quest = {.size = sizeof quest, .name = "temple"};
        const fwl_area area = ring_area(FWL_KIND_STRUCTURE, 0, 500, 10);
        fwl_list list = list_for(NULL, sizeof(fwl_feature), 0);
        fwl_feature found = {.size = sizeof found};
        fwl_error error;
        assert_int_equal(fwl_locate(opened.context, &quest, &found, &error), FWL_ERROR_UNSATISFIED);
        assert_non_null(strstr(error.message, cases[n][2]));
        assert_int_equal(fwl_list_features(opened.context, &area, &list, NULL),
                         FWL_ERROR_UNSATISFIED);
        assert_true(sample_at(&opened, "height", 500, 0) == strtod(cases[n][0], NULL));
        close_scene(&opened);
    }
}

static void what_a_ring_cannot_do_is_refused(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"'count': 2, 'from': 'spawn'", "from", "chosen after the structures"},
        {"'at': [100, 40]", "at", "write 0 for y"},
        {"'count': 2, 'at': [100, 0]", "count", "within"},
        {"'count': 3, 'apart': 334", "count", "the ring has no room"},
        {"'count': 4, 'within': 100, 'apart': 70", "count", "no world has room"},
        {"'count': 2, 'habitat': 'water'", "habitat", "use \"where\""},
    };
    for (size_t n = 0; n < COUNT(cases); n++) {
        expect_refusal(ring_with(1000, "5", cases[n][0]), cases[n][1], cases[n][2]);
    }
}

static void a_structure_with_no_parts_lays_no_tiles(void **state) {
    (void)state;
    scene opened =
        open_scene(edit(ring_with(3000, "30", "'count': 1"),
                        "{'part': 'rooms', 'wall': 'marble', 'floor': 'air', 'doors': 0}", ""),
                   1, NULL);
    const fwl_feature temple = locate(&opened, "temple", 0, 0);
    assert_int_equal(count_tiles(&opened, temple.bounds, "marble"), 0);
    close_scene(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_seed_has_the_count_in_features_and_tiles),
        cmocka_unit_test(places_are_measured_across_the_wrap_and_no_claim_crosses_it),
        cmocka_unit_test(each_lap_lists_the_same_ones),
        cmocka_unit_test(a_vast_ring_has_them_too),
        cmocka_unit_test(a_shortfall_fails_every_call_that_needs_them),
        cmocka_unit_test(what_a_ring_cannot_do_is_refused),
        cmocka_unit_test(a_structure_with_no_parts_lays_no_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
