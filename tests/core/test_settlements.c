// Settlements: their lanes, buildings, fields and walls.
#include "exploring.h"

#define SETTLED "tests/recipes/settled.json"

typedef struct town {
    const scene *opened;
    fwl_feature site;
    features buildings;
    chart tiles, heights, water, lanes;
} town;

static features buildings_in(const scene *opened, const double bounds[4]) {
    features found = list_features(
        opened, area_of(FWL_KIND_STRUCTURE, bounds[0], bounds[1], bounds[2], bounds[3]));
    size_t count = 0;
    for (size_t n = 0; n < found.count; n++) {
        if (entry_of(opened, FWL_KIND_STRUCTURE, found.at[n].index).flags & FWL_ENTRY_BUILDING) {
            found.at[count++] = found.at[n];
        }
    }
    found.count = count;
    return found;
}

static town visit(const scene *opened, const char *name, double x) {
    town own = {opened, locate(opened, name, x, 0), .buildings.count = 0};
    own.buildings = buildings_in(opened, own.site.bounds);
    own.tiles = chart_of(opened, "tile", own.site.bounds, 0, 0);
    own.heights = chart_of(opened, "height", own.site.bounds, 0, 0);
    own.water = chart_of(opened, "water", own.site.bounds, 0, 0);
    own.lanes = chart_of(opened, "lane_distance", own.site.bounds, 0, 0);
    return own;
}

static void leave(town *own) {
    free(own->buildings.at);
    free(own->tiles.at);
    free(own->heights.at);
    free(own->water.at);
    free(own->lanes.at);
}

/// By the public account of a building: its entry's outline, scaled and turned about its middle.
static bool is_under(const scene *opened, const fwl_feature *building, double x, double y) {
    const fwl_entry entry = entry_of(opened, FWL_KIND_STRUCTURE, building->index);
    const double angle = building->rotation * PI / 180;
    x -= building->x + 0.5;
    y -= building->y + 0.5;
    return fabs(x * cos(angle) + y * sin(angle)) <= entry.area[2] * building->scale / 2 &&
           fabs(y * cos(angle) - x * sin(angle)) <= entry.area[3] * building->scale / 2;
}

static void check_ground_under(const town *own, const fwl_feature *building, bool *is_taken) {
    const double *bounds = building->bounds;
    int count = 0;
    for (int row = 0; row < (int)bounds[3]; row++) {
        for (int column = 0; column < (int)bounds[2]; column++) {
            const double x = bounds[0] + column;
            const double y = bounds[1] + row;
            const size_t cell = cell_of(&own->tiles, x, y);
            if (is_under(own->opened, building, x, y)) {
                assert_near(own->heights.at[cell], building->height, 1e-4);
                assert_true(own->water.at[cell] == 0);
                assert_false(is_taken[cell]);
                is_taken[cell] = true;
                count++;
            }
        }
    }
    assert_true(count >= 4);
}

/// @return The cells that cannot be reached from the middle over lanes, doors and floors.
static bool *walk_the_lanes(const town *own) {
    const chart *tiles = &own->tiles;
    const float lane = (float)find(own->opened, FWL_KIND_TILE, "lane");
    const float door = (float)find(own->opened, FWL_KIND_TILE, "door");
    const float floor_tile = (float)find(own->opened, FWL_KIND_TILE, "floor");
    bool *is_open = allocate(tiles->count, sizeof *is_open);
    for (size_t n = 0; n < tiles->count; n++) {
        is_open[n] = tiles->at[n] == lane || tiles->at[n] == door || tiles->at[n] == floor_tile;
    }
    const piece reached = flood(tiles, is_open, cell_of(tiles, own->site.x, own->site.y));
    bool leads_out = false;
    for (size_t n = 0; n < reached.count; n++) {
        const size_t column = reached.at[n] % tiles->columns;
        const size_t row = reached.at[n] / tiles->columns;
        leads_out |= column % (tiles->columns - 1) == 0 || row % (tiles->rows - 1) == 0;
    }
    assert_true(leads_out);
    free(reached.at);
    return is_open;
}

static void check_door(const town *own, const fwl_feature *building) {
    const details all = describe(own->opened, building->id);
    assert_int_equal(all.count, 1);
    const fwl_detail *door = all.at;
    assert_int_equal(door->type, FWL_DETAIL_DOOR);
    assert_true(is_same_id(door->target, own->site.id));
    assert_int_equal(door->index, find(own->opened, FWL_KIND_TILE, "door"));
    assert_int_equal(own->tiles.at[cell_of(&own->tiles, door->x, door->y)], door->index);
    assert_near(remainder(door->degrees - (180 - building->rotation), 360), 0, 0.5001);
    const double out =
        entry_of(own->opened, FWL_KIND_STRUCTURE, building->index).area[3] / 2 * building->scale -
        0.5;
    assert_near(door->x - building->x, out * sin(building->rotation * PI / 180), 0.51);
    assert_near(door->y - building->y, -out * cos(building->rotation * PI / 180), 0.51);
    free(all.at);
}

/// @return The steepest rise between neighbouring samples that are well within a lane.
static double check_lanes(const town *own) {
    double steepest = 0;
    const size_t columns = own->tiles.columns;
    for (size_t n = columns; n < own->tiles.count; n++) {
        assert_true(own->lanes.at[n] >= 0 || own->water.at[n] == 0);
        const size_t others[] = {n - columns, columns && n % columns ? n - 1 : n};
        for (size_t side = 0; side < COUNT(others); side++) {
            if (own->lanes.at[n] < -0.9 && own->lanes.at[others[side]] < -0.9) {
                steepest =
                    fmax(steepest, fabsf(own->heights.at[n] - own->heights.at[others[side]]));
            }
        }
    }
    return steepest;
}

static void every_door_is_reached_by_lanes_and_buildings_are_dry_level_and_apart(void **state) {
    (void)state;
    scene opened = open_scene(read_file(SETTLED), 0, NULL);
    size_t buildings = 0;
    size_t beside_water = 0;
    size_t by_octant[8] = {0};
    double steepest = 0;
    for (uint64_t seed = 0, seeds = seeds_to_try(100, 12); seed < seeds; seed++) {
        reseed(&opened, seed);
        town own = visit(&opened, seed % 2 ? "town" : "village", seed % 4 < 2 ? 0 : -9e11);
        bool *is_cut_off = walk_the_lanes(&own);
        bool *is_taken = allocate(own.tiles.count, sizeof *is_taken);
        assert_null(memchr(is_cut_off, true, own.tiles.count));
        assert_in_range(own.buildings.count, 4, 30);
        for (size_t n = 0; n < own.buildings.count; n++) {
            check_ground_under(&own, &own.buildings.at[n], is_taken);
            check_door(&own, &own.buildings.at[n]);
            by_octant[(int)(own.buildings.at[n].rotation / 45)]++;
        }
        steepest = fmax(steepest, check_lanes(&own));
        buildings += own.buildings.count;
        beside_water += count_of(&own.water, 0) < own.water.count;
        const uint32_t rampart = find(&opened, FWL_KIND_TILE, "rampart");
        assert_int_equal(count_of(&own.tiles, rampart) > 100, seed % 2);
        free(is_taken);
        free(is_cut_off);
        leave(&own);
    }
    assert_near(steepest, 0.25, 0.25);
    if (!is_brief()) {
        assert_in_range(buildings, 1500, 2600);
        assert_in_range(beside_water, 30, 100);
        for (size_t n = 0; n < COUNT(by_octant); n++) {
            assert_in_range(by_octant[n], buildings / 12, buildings / 6);
        }
    }
    close_scene(&opened);
}

/// Against a second world that is asked in strips from the north, and at single points.
static void any_order_or_split_gives_the_same_bits(void **state) {
    (void)state;
    static const char *const channels[] = {"height", "tile", "lane_distance", "field_distance",
                                           "crop"};
    enum { SIDE = 60, STRIP = 12, POINTS = 4 };
    scene whole = open_scene(read_file(SETTLED), 0, NULL);
    scene split = open_scene(read_file(SETTLED), 0, NULL);
    for (uint64_t seed = 0, seeds = seeds_to_try(100, 15); seed < seeds; seed++) {
        reseed(&whole, seed);
        reseed(&split, seed);
        const char *channel = channels[seed % COUNT(channels)];
        const fwl_feature site = locate(&whole, seed % 2 ? "town" : "village", 0, 0);
        const double step = seed % 3 ? 2.75 : 1;
        const double x = site.x - step * SIDE / 2;
        const double y = site.y - step * SIDE / 2;
        float *all = sample(&whole, channel, grid_of(x, y, step, SIDE, SIDE));
        for (size_t row = SIDE; row > 0; row -= STRIP) {
            const double south = y + (double)(row - STRIP) * step;
            float *part = sample(&split, channel, grid_of(x, south, step, SIDE, STRIP));
            assert_memory_equal(part, all + (row - STRIP) * SIDE, sizeof *part * SIDE * STRIP);
            free(part);
        }
        uint64_t random = seed;
        for (int n = 0; n < POINTS; n++) {
            const int column = (int)(next_random(&random) * SIDE);
            const int row = (int)(next_random(&random) * SIDE);
            assert_true(sample_at(&split, channel, x + column * step, y + row * step) ==
                        all[row * SIDE + column]);
        }
        free(all);
    }
    close_scene(&whole);
    close_scene(&split);
}

static void buildings_are_listed_once_located_and_counted(void **state) {
    (void)state;
    enum { REACH = 400, PIECE = 50 };
    scene opened = open_scene(read_file(SETTLED), 3, NULL);
    const fwl_feature spawn = locate(&opened, "spawn", 0, 0);
    const double bounds[] = {spawn.x - REACH, spawn.y - REACH, 2 * REACH, 2 * REACH};
    const uint32_t house = find(&opened, FWL_KIND_STRUCTURE, "house");
    const features all = buildings_in(&opened, bounds);
    size_t within = 0;
    double nearest = REACH;
    for (const fwl_feature *own = all.at; own < all.at + all.count; own++) {
        const double distance = hypot(own->x - spawn.x, own->y - spawn.y);
        within += own->index == house && distance <= REACH;
        nearest = own->index == house ? fmin(nearest, distance) : nearest;
        fwl_area area = area_of(FWL_KIND_STRUCTURE, floor(own->x / PIECE) * PIECE,
                                floor(own->y / PIECE) * PIECE, PIECE, PIECE);
        for (int side = 0; side < 2; side++, area.x += PIECE) {
            area.flags = FWL_AREA_ANCHORED;
            const features some = list_features(&opened, area);
            int times = 0;
            for (size_t n = 0; n < some.count; n++) {
                times += is_same_id(some.at[n].id, own->id);
            }
            assert_int_equal(times, side == 0);
            free(some.at);
        }
    }
    assert_true(within > 20);
    const fwl_feature found = locate(&opened, "house", spawn.x, spawn.y);
    assert_near(hypot(found.x - spawn.x, found.y - spawn.y), nearest, 0);
    fwl_tally *tallies = survey(&opened, REACH);
    assert_int_equal(tallies[fwl_world_count(opened.world, FWL_KIND_RESOURCE) + house].count,
                     within);
    free(tallies);
    free(all.at);
    close_scene(&opened);
}

static void one_that_is_pinned_at_sea_builds_nothing(void **state) {
    (void)state;
    const char *drowned = edit(read_file(SETTLED), "[-26, 56]", "[-26, -20]");
    scene opened = open_scene(edit(drowned, "'spacing': 200", "'at': [500, 0]"), 1, NULL);
    town own = visit(&opened, "village", 0);
    assert_int_equal(own.buildings.count, 0);
    assert_int_equal(count_of(&own.tiles, find(&opened, FWL_KIND_TILE, "water")), own.tiles.count);
    leave(&own);
    close_scene(&opened);
}

static void faults_are_named(void **state) {
    (void)state;
    static const char *const faults[][4] = {
        {"[110, 150]", "[40, 150]", "size", "at least 64"},
        {"'spacing': 200", "'spacing': 200, 'parts': []", "parts", "a settlement has no"},
        {"'count': [8, 20]", "'count': 200", "buildings", "from 1 to 200 buildings"},
        {"'name': 'hut'", "'name': 'house'", "name", "duplicate"},
        {"'town_wall': 'rampart'", "'town_wall': 'lane'", "town_wall", "solid"},
        {"'rivers'", "'spawn': { 'where': 'lane_distance < 0' }, 'rivers'", "where",
         "lane_distance"},
    };
    for (size_t n = 0; n < COUNT(faults); n++) {
        expect_refusal(edit(read_file(SETTLED), faults[n][0], faults[n][1]), faults[n][2],
                       faults[n][3]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_door_is_reached_by_lanes_and_buildings_are_dry_level_and_apart),
        cmocka_unit_test(any_order_or_split_gives_the_same_bits),
        cmocka_unit_test(buildings_are_listed_once_located_and_counted),
        cmocka_unit_test(one_that_is_pinned_at_sea_builds_nothing),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
