// `smallest_patch`: no patch is left under it, and all that follows from the biomes agrees.
#include "exploring.h"

enum { SIDE = 200 };

static const double BOUNDS[4] = {-70, -130, SIDE, SIDE};

/// Each biome has a height of its own, which is 10 times its index and 10 more.
#define BIOMES                                                                                     \
    "'biomes':[{'name':'a','when':'f < -0.2','height':10},"                                        \
    "{'name':'b','when':'f > 0.1 and g < 0','height':20},"                                         \
    "{'name':'c','when':'g > 0.1','height':30},{'name':'d','height':40}]"

/// Rough blobs, and strips that cut slivers off the biomes.
#define OVERLAYS                                                                                   \
    ",'overlays':[{'name':'blob','when':'f * g > 0.04','height':50},"                              \
    "{'name':'strip','when':'abs(f - g) < 0.05 and height > 15','height':60}]"

static const char *rough(uint32_t smallest, double scale, const char *more) {
    return json("{'format':1,'smallest_patch':%u,'fields':{"
                "'f':{'noise':'perlin','scale':%g,'octaves':5,'gain':0.7},"
                "'g':{'noise':'perlin','scale':%g,'octaves':5,'gain':0.7}}," BIOMES "%s}",
                smallest, scale, 0.8 * scale, more);
}

/// A map of biomes: `rule` chooses b over a.
static const char *drawn(uint32_t smallest, const char *rule) {
    return json("{'format':1,'smallest_patch':%u,'biomes':[{'name':'b','when':'%s'},{'name':'a'}]}",
                smallest, rule);
}

/// @return For each cell, the size of its patch, or 0 if that meets the edge. The caller frees it.
static size_t *patch_sizes(const chart *map) {
    size_t *sizes = allocate(map->count, sizeof *sizes);
    for (uint32_t biome = 0; biome < 8; biome++) {
        bool *is_open = cells_holding(map, biome);
        for (size_t start = 0; start < map->count; start++) {
            if (!is_open[start]) {
                continue;
            }
            const piece patch = flood(map, is_open, start);
            bool is_cut = false;
            for (size_t n = 0; n < patch.count; n++) {
                is_cut |= (patch.at[n] % map->columns + 1) % map->columns < 2 ||
                          (patch.at[n] / map->columns + 1) % map->rows < 2;
            }
            for (size_t n = 0; n < patch.count; n++) {
                sizes[patch.at[n]] = is_cut ? 0 : patch.count;
            }
            free(patch.at);
        }
        free(is_open);
    }
    return sizes;
}

static size_t tiles_in_specks(const scene *opened, const char *channel, uint32_t smallest) {
    const chart map = chart_of(opened, channel, BOUNDS, 0, 0);
    size_t *sizes = patch_sizes(&map);
    size_t count = 0;
    for (size_t n = 0; n < map.count; n++) {
        count += sizes[n] > 0 && sizes[n] < smallest;
    }
    free(sizes);
    free(map.at);
    return count;
}

static void no_patch_is_left_under_the_size(void **state) {
    (void)state;
    // At the least scale nearly every patch is a speck that touches only specks.
    static const struct {
        uint32_t smallest;
        double scale;
    } cases[] = {{2, 9}, {25, 60}, {25, 2.3}, {90, 25}, {300, 7}, {1024, 40}};
    for (size_t n = 0; n < 2 * COUNT(cases); n++) {
        const uint32_t smallest = cases[n / 2].smallest;
        scene before = open_scene(rough(1, cases[n / 2].scale, n % 2 ? OVERLAYS : ""), n, NULL);
        scene after =
            open_scene(rough(smallest, cases[n / 2].scale, n % 2 ? OVERLAYS : ""), n, NULL);
        assert_true(tiles_in_specks(&before, "biome", smallest) > 100);
        assert_int_equal(tiles_in_specks(&after, "biome", smallest), 0);
        assert_int_equal(tiles_in_specks(&after, "base_biome", smallest), 0);
        close_scene(&before);
        close_scene(&after);
    }
}

static void patterns_of_nothing_but_specks_lose_them(void **state) {
    (void)state;
    static const char *const rules[] = {"sin(pi * (x + y + 0.5)) > 0",
                                        "sin(pi * (x + 0.5) / 3) * sin(pi * (y + 0.5) / 3) > 0",
                                        "sin(pi * (abs(x) + abs(y) + 0.5)) > 0 and abs(x) < 30"};
    for (size_t n = 0; n < COUNT(rules); n++) {
        scene opened = open_scene(drawn(10, rules[n]), 1, NULL);
        const chart map = chart_of(&opened, "biome", BOUNDS, 0, 0);
        assert_int_equal(tiles_in_specks(&opened, "biome", 10), 0);
        assert_true(count_of(&map, 0) > map.count / 20 && count_of(&map, 1) > map.count / 20);
        free(map.at);
        close_scene(&opened);
    }
}

static void large_patches_keep_every_tile(void **state) {
    (void)state;
    scene before = open_scene(rough(1, 30, ""), 3, NULL);
    scene after = open_scene(rough(40, 30, ""), 3, NULL);
    const chart old = chart_of(&before, "biome", BOUNDS, 0, 0);
    const chart new = chart_of(&after, "biome", BOUNDS, 0, 0);
    size_t *sizes = patch_sizes(&old);
    size_t kept = 0;
    for (size_t n = 0; n < old.count; n++) {
        assert_true(sizes[n] < 40 || old.at[n] == new.at[n]);
        kept += sizes[n] >= 40;
    }
    assert_true(kept > old.count / 10);
    free(sizes);
    free(old.at);
    free(new.at);
    close_scene(&before);
    close_scene(&after);
}

static void a_patch_of_just_the_size_stays_however_thin(void **state) {
    (void)state;
    for (uint32_t smallest = 1023; smallest <= 1024; smallest++) {
        scene opened = open_scene(drawn(smallest, "y == 5 and x >= -500 and x < 523"), 1, NULL);
        assert_true(sample_at(&opened, "biome", 522.5, 5.5) == (smallest == 1023 ? 0 : 1));
        close_scene(&opened);
    }
    // Tiles that meet at corners are not joined.
    scene opened = open_scene(drawn(2, "x == y"), 1, NULL);
    assert_true(sample_at(&opened, "biome", 7, 7) == 1);
    close_scene(&opened);
}

static void a_speck_joins_its_longest_border_on_its_own_side_of_the_sea(void **state) {
    (void)state;
    // Three of the speck's sides are on the west biome.
    static const struct {
        int speck, west, east, joined;
    } cases[] = {{1, 1, 1, 1}, {1, -1, 1, 2}, {-1, 1, -1, 2}, {-1, -1, 1, 1}, {1, -1, -1, 1}};
    for (size_t n = 0; n < COUNT(cases); n++) {
        scene opened = open_scene(
            json("{'format':1,'smallest_patch':10,'biomes':[{'name':'speck','height':%d,"
                 "'when':'abs(x + 2) < 2 and abs(y) < 2'},"
                 "{'name':'west','when':'x < 0','height':%d},{'name':'east','height':%d}]}",
                 cases[n].speck, cases[n].west, cases[n].east),
            1, NULL);
        assert_true(sample_at(&opened, "biome", -3, 1) == (float)cases[n].joined);
        close_scene(&opened);
    }
}

static void an_overlay_loses_its_specks_and_covers_its_holes(void **state) {
    (void)state;
    scene opened = open_scene(
        json("{'format':1,'smallest_patch':30,'biomes':[{'name':'land','height':1}],'overlays':["
             "{'name':'mesa','height':9,'when':'hypot(x, y) < 20 and hypot(x, y) > 2 or "
             "hypot(x - 50, y) < 2'}]}"),
        1, NULL);
    assert_true(sample_at(&opened, "biome", 0, 0) == 1 && sample_at(&opened, "height", 0, 0) == 9);
    assert_true(sample_at(&opened, "base_biome", 0, 0) == 0);
    assert_true(sample_at(&opened, "biome", 50, 0) == 0);
    assert_true(sample_at(&opened, "height", 50, 0) == 1);
    close_scene(&opened);
}

static void any_split_step_point_and_cache_gives_the_same(void **state) {
    (void)state;
    static const double steps[] = {1, 1, 1, 0.25, 2, 7, 33, 1.5};
    static const double scales[] = {40, 3};
    uint64_t random = 5;
    for (size_t n = 0; n < COUNT(scales); n++) {
        scene opened = open_scene(rough(50, scales[n], OVERLAYS), 9, NULL);
        const chart whole = chart_of(&opened, "biome", BOUNDS, 0, 0);
        for (size_t turn = 0; turn < 60; turn++) {
            const fwl_context_options least = {.size = sizeof least, .cache_bytes = 1};
            fwl_context_destroy(opened.context);
            assert_int_equal(fwl_context_create(opened.world, &least, &opened.context, NULL),
                             FWL_OK);
            const double step = steps[turn % COUNT(steps)];
            const double most = fmin(SIDE / 2.0 / step, 70);
            const fwl_grid grid = grid_of(whole.x + floor(next_random(&random) * SIDE / 2),
                                          whole.y + floor(next_random(&random) * SIDE / 2), step,
                                          1 + (uint32_t)(most * pow(next_random(&random), 2)),
                                          1 + (uint32_t)(most * pow(next_random(&random), 2)));
            const double x = whole.x + next_random(&random) * (SIDE - 1);
            const double y = whole.y + next_random(&random) * (SIDE - 1);
            assert_true(sample_at(&opened, "biome", x, y) ==
                        whole.at[cell_of(&whole, floor(x + 0x1p-9), floor(y + 0x1p-9))]);
            float *part = sample(&opened, "biome", grid);
            for (uint32_t i = 0; i < grid.columns * grid.rows; i++) {
                const uint32_t row = i / grid.columns;
                const size_t cell = cell_of(&whole, floor(grid.x + i % grid.columns * step),
                                            floor(grid.y + row * step));
                assert_true(part[i] == whole.at[cell]);
            }
            free(part);
        }
        free(whole.at);
        close_scene(&opened);
    }
}

static void only_coarse_approximate_grids_keep_specks(void **state) {
    (void)state;
    scene before = open_scene(rough(1, 20, OVERLAYS), 2, NULL);
    scene after = open_scene(rough(50, 20, OVERLAYS), 2, NULL);
    for (int step = 1; step <= 5; step++) {
        fwl_grid grid = grid_of(0, 0, step, 40, 40);
        float *exact = sample(step <= 4 ? &after : &before, "biome", grid);
        grid.flags = FWL_GRID_APPROXIMATE;
        float *approximate = sample(&after, "biome", grid);
        assert_memory_equal(exact, approximate, sizeof(float) * 40 * 40);
        free(exact);
        free(approximate);
    }
    close_scene(&before);
    close_scene(&after);
}

static void heights_tiles_and_resources_follow_the_biome(void **state) {
    (void)state;
    scene opened = open_scene(
        rough(60, 30,
              OVERLAYS ",'spawn':{'room':1},'resources':[{'name':'r','density':{'b':1,'blob':1}}]"),
        4, NULL);
    const chart biomes = chart_of(&opened, "biome", BOUNDS, 0, 0);
    const chart heights = chart_of(&opened, "height", BOUNDS, 0, 0);
    const chart tiles = chart_of(&opened, "ground_tile", BOUNDS, 0, 0);
    for (size_t n = 0; n < biomes.count; n++) {
        assert_true(heights.at[n] == 10 * biomes.at[n] + 10 && tiles.at[n] == biomes.at[n]);
    }
    const features found =
        list_features(&opened, area_of(FWL_KIND_RESOURCE, BOUNDS[0], BOUNDS[1], SIDE, SIDE));
    assert_int_equal(found.count, count_of(&biomes, 1) + count_of(&biomes, 4));
    for (size_t n = 0; n < found.count; n++) {
        const float biome = biomes.at[cell_of(&biomes, found.at[n].x, found.at[n].y)];
        assert_true(biome == 1 || biome == 4);
    }
    free(found.at);
    free(biomes.at);
    free(heights.at);
    free(tiles.at);
    close_scene(&opened);
}

static void a_speck_has_no_weight_in_the_blend(void **state) {
    (void)state;
    static const int radii[] = {3, 24, 160};
    for (size_t n = 0; n < 2 * COUNT(radii); n++) {
        scene opened = open_scene(
            json("{'format':1,'smallest_patch':%d,'blend':{'radius':%d},'biomes':[{'name':'peak',"
                 "'when':'hypot(x - 10, y - 10) < 4','height':99},{'name':'flat','height':1}]}",
                 n % 2 ? 50 : 40, radii[n / 2]),
            1, NULL);
        // This one keeps specks, and at the larger radius has the same lattice.
        fwl_grid grid = grid_of(0, 0, 3, 9, 9);
        grid.flags = FWL_GRID_SKETCH;
        free(sample(&opened, "height", grid));
        assert_true((sample_at(&opened, "height", 10, 10) == 1) == n % 2);
        assert_true((sample_at(&opened, "weight:peak", 10, 10) == 0) == n % 2);
        close_scene(&opened);
    }
}

/// A low line of 700 tiles from the origin eastwards, which only its west end joins to a high
/// biome. That has all of it, far from where its rule holds.
static const char *const SPREAD =
    "'biomes':[{'name':'high','when':'x < 0','height':90},"
    "{'name':'low','when':'abs(y) < 1 and x < 700','height':1},{'name':'sea','height':-1}]";

static void searches_and_rays_meet_a_biome_far_from_its_rule(void **state) {
    (void)state;
    scene opened = open_scene(json("{'format':1,'smallest_patch':1000,%s}", SPREAD), 1, NULL);
    const fwl_feature nearest = locate(&opened, "high", 650, 30);
    assert_true(nearest.x == 650 && nearest.y == 0);
    const fwl_ray ray = {sizeof ray, .origin = {650, 400, 50}, .direction = {0, -1, 0}};
    fwl_ray_hit hit = {.size = sizeof hit};
    assert_int_equal(fwl_raycast(opened.context, &ray, 1, &hit, NULL), FWL_OK);
    assert_true(hit.type == FWL_HIT_GROUND && hit.position[1] > 0 && hit.position[1] < 1);
    const fwl_quest gone = {.size = sizeof gone, .name = "low", .within = 800};
    fwl_feature found = {.size = sizeof found};
    assert_int_equal(fwl_locate(opened.context, &gone, &found, NULL), FWL_ERROR_NOT_FOUND);
    close_scene(&opened);
}

static void searches_and_rays_meet_an_overlay_far_from_its_rule(void **state) {
    (void)state;
    // The overlay has a hole of 31 x 31, in which its height is far greater.
    scene opened =
        open_scene(json("{'format':1,'smallest_patch':1000,'spawn':{'room':1},"
                        "'fields':{'far':'max(abs(x - 32), abs(y - 32))'},"
                        "'biomes':[{'name':'land','height':1}],'overlays':[{'name':'ring','height':"
                        "'if(far < 4, 90, 1)',"
                        "'when':'far > 15 and far < 40'}],"
                        "'resources':[{'name':'gem','density':{'ring':1},'where':'far == 0'}]}"),
                   1, NULL);
    assert_true(locate(&opened, "ring", 32, 32).x == 32);
    assert_true(locate(&opened, "gem", 900, 0).y == 32);
    const fwl_ray ray = {sizeof ray, .origin = {32, 400, 50}, .direction = {0, -1, 0}};
    fwl_ray_hit hit = {.size = sizeof hit};
    assert_int_equal(fwl_raycast(opened.context, &ray, 1, &hit, NULL), FWL_OK);
    assert_true(hit.type == FWL_HIT_GROUND && hit.position[1] > 35 && hit.position[1] < 36);
    close_scene(&opened);
}

static void a_search_of_seeds_counts_no_speck(void **state) {
    (void)state;
    for (uint32_t smallest = 1; smallest <= 100; smallest += 99) {
        scene opened = open_scene(drawn(smallest, "hypot(x - 9, y) < 5"), 1, NULL);
        uint64_t seed = 0;
        fwl_list seeds = list_for(&seed, sizeof seed, 1);
        const fwl_seed_search options = {
            .size = sizeof options, .where = "share(b) > 0", .seed_count = 1, .radius = 32};
        assert_int_equal(fwl_search(opened.recipe, &options, &seeds, NULL), FWL_OK);
        assert_int_equal(seeds.count, smallest == 1);
        close_scene(&opened);
    }
}

static void a_wide_blend_is_the_same_on_a_grid_and_at_points(void **state) {
    (void)state;
    scene opened = open_scene(rough(50, 60, ",'blend':{'radius':160}"), 1, NULL);
    float *heights = sample(&opened, "height", grid_of(-700, -700, 70, 20, 20));
    for (int n = 0; n < 20; n++) {
        reseed(&opened, 1);
        assert_true(sample_at(&opened, "height", 70 * n - 700, 70 * n - 700) ==
                    heights[21 * (size_t)n]);
    }
    free(heights);
    close_scene(&opened);
}

static void bad_sizes_rings_and_too_much_work_are_refused(void **state) {
    (void)state;
    const char *rivers = ",'blend':{'radius':128},'rivers':{'spacing':512,'flow':[10,5000]}";
    scene cheap = open_scene(rough(1, 900, rivers), 1, NULL);
    close_scene(&cheap);
    expect_refusal(rough(1024, 900, rivers), "rivers", "steps of work");
    expect_refusal(drawn(0, "x > 0"), "smallest_patch", "1024");
    expect_refusal(drawn(1025, "x > 0"), "smallest_patch", "1024");
    expect_refusal(edit(drawn(7, "x > 0"), "7", "7.5"), "smallest_patch", "whole");
    expect_refusal(
        edit(read_file("recipes/ring@1.json"), "'format': 1", "'format':1,'smallest_patch':9"),
        "smallest_patch", "segment");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_patch_is_left_under_the_size),
        cmocka_unit_test(patterns_of_nothing_but_specks_lose_them),
        cmocka_unit_test(large_patches_keep_every_tile),
        cmocka_unit_test(a_patch_of_just_the_size_stays_however_thin),
        cmocka_unit_test(a_speck_joins_its_longest_border_on_its_own_side_of_the_sea),
        cmocka_unit_test(an_overlay_loses_its_specks_and_covers_its_holes),
        cmocka_unit_test(any_split_step_point_and_cache_gives_the_same),
        cmocka_unit_test(only_coarse_approximate_grids_keep_specks),
        cmocka_unit_test(heights_tiles_and_resources_follow_the_biome),
        cmocka_unit_test(a_speck_has_no_weight_in_the_blend),
        cmocka_unit_test(searches_and_rays_meet_a_biome_far_from_its_rule),
        cmocka_unit_test(searches_and_rays_meet_an_overlay_far_from_its_rule),
        cmocka_unit_test(a_search_of_seeds_counts_no_speck),
        cmocka_unit_test(a_wide_blend_is_the_same_on_a_grid_and_at_points),
        cmocka_unit_test(bad_sizes_rings_and_too_much_work_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
