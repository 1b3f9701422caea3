// A ring's inside, against flood fills and plain formulas over its tiles.
#include "editing.h"

#define PLANET "recipes/ring@2.json"

enum { LOWEST = -420, ROWS = 1000, STRETCH = 400, MOST_VERTICES = 1 << 16 };

/// Hills round a ring whose last column is narrow, with all that can lie in it.
static const char *small_ring(void) {
    return json(
        "{'format': 1, 'ring': {'circumference': 700.5, 'segment_length': [100, 200]},"
        "'fields': {'lumps': {'noise': 'perlin', 'dimensions': 3, 'scale': 20}, 'up': 'y + 1'},"
        "'biomes': [{'name': 'a', 'height': {'noise': 'midpoint', 'displacement': 25, 'base': "
        "30}}],"
        "'tiles': [{'name': 'ore', 'solid': true}, {'name': 'wall', 'solid': true}, {'name': "
        "'back'}, {'name': 'tree'}],"
        "'resources': [{'name': 'tree', 'tile': 'tree', 'density': 0.3}],"
        "'structures': [{'name': 'hut', 'spacing': 100, 'size': 14, 'margin': 6,"
        "  'parts': [{'part': 'rooms', 'wall': 'wall', 'floor': 'back'}]}],"
        "'caves': {'strata': [{'tile': 'snow', 'when': 'lumps > 0.3 and depth > 4'}],"
        "  'ores': [{'tile': 'ore', 'length': 15, 'where': 'depth > 20 and depth < 60'}]}}");
}

static chart side_chart(const scene *opened, const char *channel, double x, double width) {
    return chart_of(opened, channel, (const double[]){x, LOWEST, width, ROWS}, 0, 0);
}

static void close_flood(const chart *map, bool *is_open, size_t start) {
    if (is_open[start]) {
        free(flood(map, is_open, start).at);
    }
}

static size_t count_true(const bool *cells, size_t count) {
    size_t sum = 0;
    for (size_t n = 0; n < count; n++) {
        sum += cells[n];
    }
    return sum;
}

static void expect_nothing_floats(const scene *opened, const chart *tiles) {
    bool *is_rock = walkable_cells(opened, tiles);
    for (size_t n = 0; n < tiles->count; n++) {
        is_rock[n] = !is_rock[n];
    }
    close_flood(tiles, is_rock, 0);
    assert_int_equal(count_true(is_rock, tiles->count), 0);
    free(is_rock);
}

static void expect_still_water(const scene *opened, const chart *tiles) {
    const float air = (float)find(opened, FWL_KIND_TILE, "air");
    const float water = (float)find(opened, FWL_KIND_TILE, "water");
    for (size_t n = STRETCH + 1; n + 1 < tiles->count; n++) {
        if (tiles->at[n] == water && (n + 1) % STRETCH > 1) {
            assert_true(tiles->at[n - 1] != air && tiles->at[n + 1] != air &&
                        tiles->at[n - tiles->columns] != air);
        }
    }
}

/// Adds the open tiles under the ground, and those that a player two tall reaches from the sky.
static void count_caves(const scene *opened, const chart *tiles, const float *heights,
                        double sums[2]) {
    bool *is_open = walkable_cells(opened, tiles);
    bool *fits = allocate(tiles->count, sizeof *fits);
    for (size_t n = 0; n + tiles->columns < tiles->count; n++) {
        fits[n] = is_open[n] && is_open[n + tiles->columns];
    }
    bool *is_reached = allocate(tiles->count, sizeof *is_reached);
    const piece reached = flood(tiles, fits, tiles->count - 2 * (size_t)tiles->columns);
    for (size_t n = 0; n < reached.count; n++) {
        is_reached[reached.at[n]] = is_reached[reached.at[n] + tiles->columns] = true;
    }
    for (size_t n = 0; n < tiles->count; n++) {
        const size_t row = n / STRETCH;
        const bool is_cave = is_open[n] && LOWEST + (double)row < heights[n % STRETCH];
        sums[0] += is_cave;
        sums[1] += is_cave && is_reached[n];
    }
    close_flood(tiles, is_open, tiles->count - 1);
    assert_int_equal(count_true(is_open, tiles->count), 0);
    free(reached.at);
    free(is_reached);
    free(fits);
    free(is_open);
}

/// Each chart is one whole system. Its structures are left out, since a buried one is sealed.
static void caves_join_the_sky_nothing_floats_and_pools_are_level(void **state) {
    (void)state;
    static char text[1 << 16];
    const char *whole = read_file(PLANET);
    snprintf(text, sizeof text, "%.*s \"items\": [\"wood\", \"berries\"]}",
             (int)(strstr(whole, "\"items\"") - whole), whole);
    scene opened = open_scene(text, 1, NULL);
    const float water = (float)find(&opened, FWL_KIND_TILE, "water");
    double sums[2] = {0};
    size_t flooded = 0;
    for (uint64_t seed = 1; seed <= seeds_to_try(50, 3); seed++) {
        const double x = (double)(seed % 25) * STRETCH;
        reseed(&opened, seed);
        const chart tiles = side_chart(&opened, "ground_tile", x, STRETCH);
        float *heights = sample(&opened, "height", grid_of(x, 0, 1, STRETCH, 1));
        double own[2] = {0};
        expect_nothing_floats(&opened, &tiles);
        expect_still_water(&opened, &tiles);
        count_caves(&opened, &tiles, heights, own);
        assert_true(own[1] >= 0.9 * own[0]);
        sums[0] += own[0];
        sums[1] += own[1];
        for (size_t n = 0; n < tiles.count; n++) {
            const size_t row = n / STRETCH;
            const bool is_water = tiles.at[n] == water;
            const bool is_under = LOWEST + (double)row < heights[n % STRETCH];
            flooded += is_water && is_under;
            // No lake has lost its bed.
            assert_false(is_water && !is_under && LOWEST + (double)row - 1 < heights[n % STRETCH] &&
                         tiles.at[n - STRETCH] == tiles.at[n]);
        }
        free(heights);
        free(tiles.at);
    }
    printf("%.0f tiles of cave, %.2f%% reached, %.1f%% flooded\n", sums[0], 100 * sums[1] / sums[0],
           100 * (double)flooded / sums[0]);
    assert_true(sums[0] > 3000.0 * (double)seeds_to_try(50, 3) && flooded > 0);
    close_scene(&opened);
}

static void every_channel_is_the_same_in_any_split_lap_and_cache(void **state) {
    (void)state;
    static const char *const CHANNELS[] = {"tile",  "ground_tile", "tile_mask",
                                           "depth", "mean_height", "lumps"};
    scene opened = open_scene(small_ring(), 2, NULL);
    scene other = opened;
    fwl_context_create(opened.world,
                       &(fwl_context_options){sizeof(fwl_context_options), .cache_bytes = 1},
                       &other.context, NULL);
    uint64_t random = 1;
    for (size_t n = 0; n < COUNT(CHANNELS); n++) {
        float *whole = sample(&opened, CHANNELS[n], grid_of(0, -100, 1, 701, 170));
        float *coarse = sample(&other, CHANNELS[n], grid_of(-1401, -100, 7, 100, 24));
        for (size_t at = 0; at < 2400; at++) {
            assert_true(coarse[at] == whole[at / 100 * 7 * 701 + at % 100 * 7]);
        }
        for (int tries = 0; tries < 300; tries++) {
            const size_t at = (size_t)(next_random(&random) * 701 * 170);
            const size_t row = at / 701;
            assert_true(sample_at(&other, CHANNELS[n], (double)(at % 701) + 700.5 * (tries % 5 - 2),
                                  (double)row - 100) == whole[at]);
        }
        free(coarse);
        free(whole);
    }
    fwl_context_destroy(other.context);
    close_scene(&opened);
}

static void fields_vary_with_altitude_and_have_no_seam(void **state) {
    (void)state;
    scene opened = open_scene(small_ring(), 1, NULL);
    double change = 0;
    for (int y = -200; y < 200; y += 7) {
        const float first = sample_at(&opened, "lumps", 0, y);
        assert_near(sample_at(&opened, "lumps", 700.49, y), first, 0.01);
        assert_near(sample_at(&opened, "up", 5, y + 0.25), y + 1.25, 0);
        change += fabsf(first - sample_at(&opened, "lumps", 0, y + 7));
    }
    assert_true(change > 3);
    close_scene(&opened);
    expect_refusal(edit(small_ring(), "'density': 0.3", "'density': 0.3, 'where': 'lumps'"),
                   "where", "y is altitude");
    expect_refusal(edit(small_ring(), "'caves': {", "'caves': {'arches': {}, "), "arches",
                   "would float");
}

static void depth_is_the_shortest_way_to_the_sky_and_ores_keep_to_theirs(void **state) {
    (void)state;
    scene opened =
        open_scene(json("{'format': 1, 'ring': {'circumference': 1000, 'segment_length': 1000},"
                        "'biomes': [{'name': 'a', 'height': '2 * x'}], 'caves': {}}"),
                   1, NULL);
    assert_near(sample_at(&opened, "depth", 500, 950), 50 / sqrt(5), 0.05);
    assert_near(sample_at(&opened, "depth", 500, 1003), -3, 0);
    assert_near(sample_at(&opened, "mean_height", 500, 0), 1000, 1e-3);
    close_scene(&opened);
    opened = open_scene(small_ring(), 1, NULL);
    const chart tiles = side_chart(&opened, "tile", 0, 700);
    const chart depths = side_chart(&opened, "depth", 0, 700);
    const uint32_t ore = find(&opened, FWL_KIND_TILE, "ore");
    for (size_t n = 0; n < tiles.count; n++) {
        assert_true(tiles.at[n] != (float)ore || (depths.at[n] > 20 && depths.at[n] < 60));
    }
    assert_true(count_of(&tiles, ore) > 300);
    free(tiles.at);
    free(depths.at);
    close_scene(&opened);
}

/// Without the narrow column, whose two neighbours a chart cannot show.
static void expect_true_masks(const scene *opened) {
    static const int WAYS[8][2] = {{0, 1},  {1, 1},   {1, 0},  {1, -1},
                                   {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}};
    const double bounds[] = {0, -120, 700, 200};
    const chart tiles = chart_of(opened, "tile", bounds, 0, 0);
    const chart masks = chart_of(opened, "tile_mask", bounds, 0, 0);
    bool *is_open = walkable_cells(opened, &tiles);
    for (int y = 1; y < 199; y++) {
        for (int x = 1; x < 699; x++) {
            int mask = 0;
            for (int n = 0; n < 8 && !is_open[y * 700 + x]; n++) {
                mask |= !is_open[(y + WAYS[n][1]) * 700 + x + WAYS[n][0]] << n;
            }
            assert_int_equal(masks.at[y * 700 + x], mask);
        }
    }
    free(is_open);
    free(masks.at);
    free(tiles.at);
}

/// In two stretches. Of the edges over a solid tile's middle, one more runs east than west.
static void expect_true_outline(const scene *opened) {
    static fwl_vertex vertices[MOST_VERTICES];
    const chart tiles = chart_of(opened, "tile", (const double[]){0, -120, 700, 200}, 0, 0);
    bool *is_open = walkable_cells(opened, &tiles);
    int *windings = allocate(tiles.count, sizeof *windings);
    for (int half = 0; half < 2; half++) {
        const fwl_stretch stretch = {sizeof stretch, FWL_STRETCH_UNROLLED, -10 + 333.3 * half,
                                     half ? 390 : 333.3, .tolerance = 0.1};
        fwl_list list = list_for(vertices, sizeof *vertices, MOST_VERTICES);
        fwl_error error;
        expect_ok(fwl_ring_outline(opened->context, &stretch, &list, &error), &error);
        assert_in_range(list.count, 100, MOST_VERTICES);
        for (const fwl_vertex *to = vertices + 1; to < vertices + list.count; to++) {
            const fwl_vertex *from = to - 1;
            for (int x = (int)fmax(floor(fmin(from->x, to->x)), 0);
                 from->line == to->line && x <= fmin(fmax(from->x, to->x), 699); x++) {
                const double t = (x + 0.49 - from->x) / (to->x - from->x);
                for (int y = 0; t > 0 && t <= 1 && y < 200 &&
                                y - 119.5 < from->altitude + t * (to->altitude - from->altitude);
                     y++) {
                    windings[y * 700 + x] += to->x > from->x ? 1 : -1;
                }
            }
        }
    }
    float *heights = sample(opened, "height", grid_of(0, 0, 1, 700, 1));
    for (size_t n = 0; n < tiles.count; n++) {
        const size_t row = n / 700;
        // The smooth surface passes through the tiles next to it.
        if (fabs((double)row - 120 - heights[n % 700]) > 3) {
            assert_int_equal(windings[n], !is_open[n]);
        }
        assert_in_range(windings[n], 0, 1);
    }
    free(heights);
    free(windings);
    free(is_open);
    free(tiles.at);
}

static void masks_and_outlines_follow_caves_structures_and_edits(void **state) {
    (void)state;
    edited_scene own = open_edited(small_ring());
    const uint32_t rock = find(&own.scene, FWL_KIND_TILE, "rock");
    uint64_t random = 1;
    for (int round = 0; round < 2; round++) {
        expect_true_masks(&own.scene);
        expect_true_outline(&own.scene);
        for (int n = 0; n < 60; n++) {
            const double x = 700 * next_random(&random);
            make_edit(&own, (fwl_edit){.type = n % 2 ? FWL_EDIT_DIG : FWL_EDIT_FILL,
                                       .x = x,
                                       .y = 170 * next_random(&random) - 100,
                                       .radius = 1 + n % 6,
                                       .index = n % 2 ? 0 : rock});
        }
    }
    close_edited(&own);
}

static void edits_dig_across_the_wrap_and_load_again(void **state) {
    (void)state;
    edited_scene own = open_edited(small_ring());
    const scene *opened = &own.scene;
    const float air = (float)find(opened, FWL_KIND_TILE, "air");
    const fwl_feature tree = locate(opened, "tree", 0, 0);
    const fwl_feature hut = locate(opened, "hut", 0, 0);
    make_edit(&own, (fwl_edit){.type = FWL_EDIT_DIG, .x = -1400, .y = -500, .radius = 5});
    make_edit(&own,
              (fwl_edit){.type = FWL_EDIT_DIG, .x = 50.5, .y = -600.5, .half_size = {0.5, 0.5}});
    make_edit(&own, (fwl_edit){.type = FWL_EDIT_REMOVE, .id = tree.id});
    make_edit(&own, (fwl_edit){.type = FWL_EDIT_REMOVE, .id = hut.id});
    static unsigned char saved[4096];
    uint64_t bytes = 0;
    fwl_error error;
    expect_ok(fwl_edits_save(own.edits, NULL, saved, sizeof saved, &bytes, &error), &error);
    edited_scene loaded = open_edited(small_ring());
    expect_ok(fwl_edits_load(loaded.edits, saved, bytes, NULL, &error), &error);
    expect_ok(fwl_context_set_edits(loaded.scene.context, loaded.edits, &error), &error);
    for (int n = 0; n < 2; n++, opened = &loaded.scene) {
        for (int x = -8; x < 9; x++) {
            const double west = x < 0 ? 701 + x : x;
            const double middle = (x < 0 ? x + 0.5 : x) + 0.5;
            assert_int_equal(sample_at(opened, "tile", west, -500) == air,
                             hypot(middle - 1, 0.5) <= 5);
            assert_int_equal(sample_at(opened, "ground_tile", 50 + x, -601) == air, x == 0);
        }
        assert_true(sample_at(opened, "tile", tree.x, tree.y) == air);
        assert_false(is_same_id(locate(opened, "tree", 0, 0).id, tree.id));
        assert_false(is_same_id(locate(opened, "hut", 0, 0).id, hut.id));
        const chart left = chart_of(opened, "tile", hut.bounds, 0, 0);
        assert_int_equal(count_of(&left, find(opened, FWL_KIND_TILE, "wall")), 0);
        free(left.at);
    }
    const fwl_edit raise = {sizeof raise, FWL_EDIT_RAISE, .radius = 3, .height = 1};
    expect_failure(fwl_edits_add(own.edits, NULL, &raise, NULL, &error), &error, "dig or fill");
    close_edited(&loaded);
    close_edited(&own);
}

static void expect_sound_structure(const scene *opened, const fwl_feature *ruin, size_t found[4]) {
    const chart tiles = chart_of(opened, "tile", ruin->bounds, 1, 0);
    bool *is_open = walkable_cells(opened, &tiles);
    // No cave undermines one, and none breaks into one that is buried.
    for (size_t n = 0; n < tiles.count; n++) {
        const bool is_rim = n < tiles.columns || n >= tiles.count - tiles.columns ||
                            (n + 1) % (size_t)(ruin->bounds[2] + 2) < 2;
        assert_false(is_open[n] && (ruin->depth > 0 ? is_rim : n < 2 * (size_t)tiles.columns));
    }
    assert_true(ruin->depth > 0 || is_open[tiles.count - 1]);
    found[ruin->depth > 0]++;
    const details all = describe(opened, ruin->id);
    for (const fwl_detail *own = all.at; own < all.at + all.count; own++) {
        if (own->type == FWL_DETAIL_CONTAINER) {
            assert_int_equal(tiles.at[cell_of(&tiles, own->x, own->y)], own->index);
            assert_false(is_open[cell_of(&tiles, own->x, own->y - 1)]);
            found[2]++;
        } else if (own->type == FWL_DETAIL_BEARING) {
            const fwl_feature target =
                locate(opened, name_of(opened, FWL_KIND_STRUCTURE, own->index), ruin->x, 0);
            assert_true(is_same_id(target.id, own->target));
            assert_int_equal(own->degrees, remainder(target.x - ruin->x, 10000) > 0 ? 90 : 270);
            found[3]++;
        }
    }
    free(all.at);
    free(is_open);
    free(tiles.at);
}

static void ruins_stand_or_lie_buried_with_loot_and_history_in_every_lap(void **state) {
    (void)state;
    scene opened = open_scene(read_file(PLANET), 1, NULL);
    size_t found[4] = {0};
    for (uint64_t seed = 1; seed <= seeds_to_try(3, 1); seed++) {
        reseed(&opened, seed);
        fwl_area area = area_of(FWL_KIND_STRUCTURE, 0, -1000, 10000, 2000);
        area.flags = FWL_AREA_ANCHORED;
        const features ruins = list_features(&opened, area);
        area.x = -30000;
        const features again = list_features(&opened, area);
        assert_int_equal(ruins.count, again.count);
        for (size_t n = 0; n < ruins.count; n++) {
            assert_true(is_same_id(ruins.at[n].id, again.at[n].id) &&
                        again.at[n].x == ruins.at[n].x - 30000);
            expect_sound_structure(&opened, &ruins.at[n], found);
        }
        free(ruins.at);
        free(again.at);
    }
    assert_true(found[0] > 5 && found[1] > 15 && found[2] > 50 && found[3] > 5);
    close_scene(&opened);
}

static void entrances_are_features_and_nothing_stands_over_one(void **state) {
    (void)state;
    scene opened = open_scene(small_ring(), 1, NULL);
    const chart tiles = side_chart(&opened, "tile", 0, 700);
    bool *is_open = walkable_cells(&opened, &tiles);
    const features mouths = list_features(&opened, area_of(FWL_KIND_CAVE, 0, -100, 700, 300));
    assert_true(mouths.count > 1);
    for (const fwl_feature *own = mouths.at; own < mouths.at + mouths.count; own++) {
        fwl_feature described = {.size = sizeof described};
        const fwl_feature nearest = locate(&opened, "cave", own->x + 1 - 700.5, 0);
        assert_int_equal(fwl_describe(opened.context, &own->id, &described, NULL, NULL), FWL_OK);
        assert_same_feature(own, &described);
        assert_same_feature(own, &nearest);
        assert_true(is_open[cell_of(&tiles, own->x, own->y)] &&
                    !is_open[cell_of(&tiles, own->x, own->y - 1)]);
    }
    const features trees = list_features(&opened, area_of(FWL_KIND_RESOURCE, 0, -100, 700, 300));
    assert_int_equal(trees.count, count_of(&tiles, find(&opened, FWL_KIND_TILE, "tree")));
    for (const fwl_feature *own = trees.at; own < trees.at + trees.count; own++) {
        assert_false(is_open[cell_of(&tiles, own->x, own->y - 1)]);
    }
    free(trees.at);
    free(mouths.at);
    free(is_open);
    free(tiles.at);
    close_scene(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(caves_join_the_sky_nothing_floats_and_pools_are_level),
        cmocka_unit_test(every_channel_is_the_same_in_any_split_lap_and_cache),
        cmocka_unit_test(fields_vary_with_altitude_and_have_no_seam),
        cmocka_unit_test(depth_is_the_shortest_way_to_the_sky_and_ores_keep_to_theirs),
        cmocka_unit_test(masks_and_outlines_follow_caves_structures_and_edits),
        cmocka_unit_test(edits_dig_across_the_wrap_and_load_again),
        cmocka_unit_test(ruins_stand_or_lie_buried_with_loot_and_history_in_every_lap),
        cmocka_unit_test(entrances_are_features_and_nothing_stands_over_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
