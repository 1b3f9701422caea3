// A ring's side view: its tiles, its snow and its neighbour masks.
#include "test_ring.h"

/// Tiles of whole columns, with the channels that they should follow from.
typedef struct side_view {
    size_t columns, rows;
    double bottom;
    float *tiles, *heights, *slopes;
} side_view;

static side_view look_at(const scene *opened, size_t columns, double bottom, size_t rows) {
    return (side_view){
        columns,
        rows,
        bottom,
        sample(opened, "tile", grid_of(0, bottom, 1, (uint32_t)columns, (uint32_t)rows)),
        ring_row(opened, "height", 0, 1, columns),
        ring_row(opened, "slope", 0, 1, columns)};
}

static void look_away(side_view *view) {
    free(view->tiles);
    free(view->heights);
    free(view->slopes);
}

static uint32_t tile_at(const side_view *view, size_t x, double y) {
    assert_true(y >= view->bottom && y < view->bottom + (double)view->rows);
    return (uint32_t)view->tiles[(size_t)(y - view->bottom) * view->columns + x];
}

/// How many of `tile` lie at the top of a column's ground.
static double cover_of(const side_view *view, size_t x, uint32_t tile) {
    double depth = 0;
    while (tile_at(view, x, ceil((double)view->heights[x]) - 1 - depth) == tile) {
        depth++;
    }
    return depth;
}

static uint32_t flags_of_tile(const scene *opened, uint32_t tile) {
    fwl_entry entry = {.size = sizeof entry};
    assert_int_equal(fwl_world_get_entry(opened->world, FWL_KIND_TILE, tile, &entry, NULL), FWL_OK);
    return entry.flags;
}

static void by_default_air_and_water_lie_over_grass_soil_and_rock(void **state) {
    (void)state;
    enum { AIR, WATER, GRASS, SOIL, ROCK, SNOW, TILES };
    const char *const names[TILES] = {"air", "water", "grass", "soil", "rock", "snow"};
    scene opened = open_scene(json(HILLS_AND_SPIRES, 20000., 400., 1200.), 2, NULL);
    side_view view = look_at(&opened, 20000, -100, 400);
    uint32_t tiles[TILES];
    size_t counts[TILES] = {0};
    for (size_t n = 0; n < TILES; n++) {
        tiles[n] = find(&opened, FWL_KIND_TILE, names[n]);
        assert_int_equal(flags_of_tile(&opened, tiles[n]), n == AIR     ? FWL_ENTRY_EMPTY
                                                           : n == WATER ? FWL_ENTRY_LIQUID
                                                                        : FWL_ENTRY_SOLID);
    }
    for (size_t x = 0; x < view.columns; x++) {
        const double height = view.heights[x];
        const double grass = height >= 0 && view.slopes[x] < 2 ? 2 : 0;
        const double soil = grass + fmax(floor(10 - 3 * view.slopes[x] + 0.5), 0);
        for (int y = -100; y < 300; y++) {
            const double depth = ceil(height) - 1 - y;
            const int ground = depth < grass ? GRASS : depth < soil ? SOIL : ROCK;
            const bool has_snow = tile_at(&view, x, y) == tiles[SNOW] && height > 95 && depth < 12;
            const int expected = y >= height ? (y < 0 ? WATER : AIR) : has_snow ? SNOW : ground;
            assert_true(tile_at(&view, x, y) == tiles[expected]);
            counts[expected]++;
        }
    }
    for (size_t n = 0; n < TILES; n++) {
        assert_true(counts[n] > 100);
    }
    look_away(&view);
    close_scene(&opened);
}

static void a_ring_and_each_biome_may_name_their_own_tiles(void **state) {
    (void)state;
    scene opened = open_scene(
        json("{'format': 1, 'sea_level': 25, 'water_tile': 'brine', 'ring': {'circumference': 4000,"
             "'segment_length': 100, 'air_tile': 'void', 'strata': [{'tile': 'ash', 'depth': 2.6},"
             "{'tile': 'soil', 'depth': -4}, {'tile': 'rock'}]}, 'tiles': [{'name': 'void'},"
             "{'name': 'brine'}, {'name': 'lava'}, {'name': 'ash', 'solid': true}], 'biomes': ["
             "{'name': 'a', 'height': 20}, {'name': 'b', 'height': 20, 'water_tile': 'lava',"
             "'strata': [{'tile': 'rock', 'depth': 'water + biome(b)'}, {'tile': 'ash'}]}]}"),
        1, NULL);
    side_view view = look_at(&opened, 4000, 0, 30);
    float *biomes = ring_row(&opened, "biome", 0, 1, view.columns);
    for (size_t x = 0; x < view.columns; x += 7) {
        for (int y = 0; y < 30; y++) {
            const char *in_a = y >= 20 ? "brine" : y >= 17 ? "ash" : "rock";
            const char *in_b = y >= 20 ? "lava" : y >= 14 ? "rock" : "ash";
            const char *name = y >= 25 ? "void" : biomes[x] == 0 ? in_a : in_b;
            assert_int_equal(tile_at(&view, x, y), find(&opened, FWL_KIND_TILE, name));
        }
    }
    free(biomes);
    look_away(&view);
    close_scene(&opened);
}

static const char SNOWY[] =
    "{'format': 1, 'sea_level': %d, 'ring': {'circumference': 20011, 'segment_length': [100, 300],"
    "'snow': {'line': 100, 'waver': %d, 'scale': 150, 'depth': %d}},"
    "'biomes': [{'name': 'a', 'height': %s}]}";
static const char PEAKS[] = "{'noise': 'midpoint', 'displacement': 70, 'gain': 0.55, 'base': 110}";

static void snow_lies_only_on_dry_ground_above_a_line_that_wavers(void **state) {
    (void)state;
    // The sea level, the waver and the depth.
    const int cases[][3] = {{0, 20, 12}, {0, 0, 12}, {140, 20, 12}, {0, 20, 0}};
    for (size_t n = 0; n < COUNT(cases); n++) {
        const int *given = cases[n];
        scene opened = open_scene(json(SNOWY, given[0], given[1], given[2], PEAKS), 1, NULL);
        side_view view = look_at(&opened, 20011, -60, 340);
        const uint32_t snow = find(&opened, FWL_KIND_TILE, "snow");
        double lowest_snow = INFINITY;
        double highest_bare = -INFINITY;
        for (size_t x = 0; x < view.columns; x++) {
            const bool has_snow = cover_of(&view, x, snow) > 0;
            lowest_snow = has_snow ? fmin(lowest_snow, view.heights[x]) : lowest_snow;
            highest_bare = has_snow ? highest_bare : fmax(highest_bare, view.heights[x]);
        }
        if (given[2] == 0) {
            assert_true(isinf(lowest_snow));
        } else {
            assert_true(lowest_snow >= fmax(100 - given[1], given[0]));
            assert_true(highest_bare <= fmax(100 + given[1], given[0]));
            assert_true(n > 0 || (lowest_snow < 94 && highest_bare > 106));
        }
        look_away(&view);
        close_scene(&opened);
    }
}

static void the_snow_line_wavers_smoothly_across_the_wrap_too(void **state) {
    (void)state;
    // On a plateau the depth of the snow shows the line: half a tile for each unit above it.
    scene opened = open_scene(json(SNOWY, 0, 40, 60, "150"), 0, NULL);
    for (uint64_t seed = 1; seed <= 5; seed++) {
        ring_reseed(&opened, seed);
        side_view view = look_at(&opened, 20012, 90, 60);
        const uint32_t snow = find(&opened, FWL_KIND_TILE, "snow");
        double thinnest = INFINITY;
        double thickest = 0;
        for (size_t x = 1; x < view.columns; x++) {
            const double depth = cover_of(&view, x, snow);
            assert_near(depth, cover_of(&view, x - 1, snow), 1);
            thinnest = fmin(thinnest, depth);
            thickest = fmax(thickest, depth);
        }
        assert_true(thinnest >= 5 && thinnest < 20 && thickest > 30 && thickest <= 45);
        look_away(&view);
    }
    close_scene(&opened);
}

static void snow_is_thinner_on_steep_faces(void **state) {
    (void)state;
    scene opened = open_scene(json(SNOWY, 0, 0, 12, PEAKS), 1, NULL);
    side_view view = look_at(&opened, 20011, -60, 340);
    const uint32_t snow = find(&opened, FWL_KIND_TILE, "snow");
    size_t flat = 0;
    size_t steep = 0;
    for (size_t x = 0; x < view.columns; x++) {
        if (view.heights[x] > 124) {
            assert_near(cover_of(&view, x, snow), ceil(12 / (1.0 + view.slopes[x])), 0);
            flat += view.slopes[x] < 0.1;
            steep += view.slopes[x] > 2;
        }
    }
    assert_true(flat > 50 && steep > 50);
    look_away(&view);
    close_scene(&opened);
}

static void the_mask_tells_which_neighbours_are_solid_across_the_wrap_too(void **state) {
    (void)state;
    enum { ROWS = 400, BOTTOM = -150 };
    // Clockwise from the one above.
    const int around[8][2] = {{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}};
    const double circumferences[] = {1501, 1200.5, 61, 61.00390625, 97, 97.75};
    for (size_t n = 0; n < COUNT(circumferences); n++) {
        const int columns = (int)ceil(circumferences[n]);
        scene opened = open_scene(json(EVERY_KIND, circumferences[n]), n, NULL);
        side_view view = look_at(&opened, (size_t)columns, BOTTOM - 1, ROWS + 2);
        float *masks = sample(&opened, "tile_mask", grid_of(0, BOTTOM, 1, (uint32_t)columns, ROWS));
        bool is_solid[16] = {false};
        for (uint32_t tile = 0; tile < fwl_world_count(opened.world, FWL_KIND_TILE); tile++) {
            is_solid[tile] = flags_of_tile(&opened, tile) & FWL_ENTRY_SOLID;
        }
        for (int at = 0; at < columns * ROWS; at++) {
            const int x = at % columns;
            const int y = BOTTOM + at / columns;
            uint32_t expected = 0;
            for (size_t bit = 0; bit < 8 && is_solid[tile_at(&view, (size_t)x, y)]; bit++) {
                const size_t beside = (size_t)((x + around[bit][0] + columns) % columns);
                expected |= (uint32_t)is_solid[tile_at(&view, beside, y + around[bit][1])] << bit;
            }
            assert_true(masks[at] == (float)expected);
        }
        free(masks);
        look_away(&view);
        close_scene(&opened);
    }
}

static void a_tile_is_the_same_all_over(void **state) {
    (void)state;
    enum { COLUMNS = 600, ROWS = 60 };
    const char *const names[] = {"tile", "ground_tile", "tile_mask"};
    scene opened = open_scene(json(EVERY_KIND, 3001.), 1, NULL);
    for (size_t n = 0; n < COUNT(names); n++) {
        float *corners = sample(&opened, names[n], grid_of(-300, -20, 1, COLUMNS, ROWS));
        float *insides = sample(&opened, names[n], grid_of(-299.01, -19.01, 1, COLUMNS, ROWS));
        assert_memory_equal(corners, insides, sizeof *corners * COLUMNS * ROWS);
        free(corners);
        free(insides);
    }
    close_scene(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(by_default_air_and_water_lie_over_grass_soil_and_rock),
        cmocka_unit_test(a_ring_and_each_biome_may_name_their_own_tiles),
        cmocka_unit_test(snow_lies_only_on_dry_ground_above_a_line_that_wavers),
        cmocka_unit_test(the_snow_line_wavers_smoothly_across_the_wrap_too),
        cmocka_unit_test(snow_is_thinner_on_steep_faces),
        cmocka_unit_test(the_mask_tells_which_neighbours_are_solid_across_the_wrap_too),
        cmocka_unit_test(a_tile_is_the_same_all_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
