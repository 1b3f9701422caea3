// The ground and water that rivers leave, and what the later layers make of them.
#include "following.h"

static void check_banks(const char *path, const double most_dykes[3], double most_cliffs) {
    static const double distances[] = {3, 12, 40};
    double reaches = 0;
    double dykes[3] = {0};
    double cliffs[3] = {0};
    scene opened = open_scene(read_file(path), 0, NULL);
    for (uint64_t seed = 0; seed < 3; seed++) {
        reseed(&opened, seed);
        follow_rivers(&opened, 0, 0, 12000);
        for (const reach *own = rivers.at; own < rivers.at + rivers.count; own++, reaches++) {
            const ground found = section_of(&opened, own, distances, COUNT(distances));
            const double surface = own->points[POINTS / 2].height;
            for (size_t n = 0; n < COUNT(distances); n++) {
                const double higher = fmaxf(found.height[2 * n] + found.water[2 * n],
                                            found.height[2 * n + 1] + found.water[2 * n + 1]);
                dykes[n] += higher < surface - 0.01;
                cliffs[n] += higher > surface + distances[n];
            }
        }
    }
    for (size_t n = 0; n < COUNT(distances); n++) {
        print_message("%g from the water, of %.0f reaches, %.2f%% have both sides lower and %.2f%% "
                      "a side over 45 degrees\n",
                      distances[n], reaches, 100 * dykes[n] / reaches, 100 * cliffs[n] / reaches);
        assert_true(dykes[n] < most_dykes[n] * reaches && cliffs[n] < most_cliffs * reaches);
    }
    close_scene(&opened);
}

static void rivers_lie_in_valleys_with_banks(void **state) {
    (void)state;
    skip_if_brief();
    check_banks(CONTINENTS, (const double[]){0.002, 0.01, 0.06}, 0.005);
    check_banks("recipes/continents@2.json", (const double[]){0.002, 0.003, 0.06}, 0.005);
}

static void streams_start_in_high_ground(void **state) {
    (void)state;
    double sums[2][2] = {{0}};
    scene opened = open_scene(read_file(CONTINENTS), 4, NULL);
    follow_rivers(&opened, 0, 0, 24000);
    for (const reach *own = rivers.at; own < rivers.at + rivers.count; own++) {
        const bool is_source = own->longest_above == 0;
        sums[is_source][0] += own->points->height;
        sums[is_source][1]++;
    }
    assert_true(sums[1][1] > 100 && sums[1][0] / sums[1][1] > 1.5 * sums[0][0] / sums[0][1]);
    close_scene(&opened);
}

/// Floods the still water round a river's mouth. @return How many tiles it has.
static size_t check_lake(const scene *opened, const fwl_detail *mouth) {
    const double bounds[4] = {floor(mouth->x), floor(mouth->y), 1, 1};
    const chart water = chart_of(opened, "water", bounds, 100, 0);
    const chart height = chart_of(opened, "height", bounds, 100, 0);
    const chart flow = chart_of(opened, "flow", bounds, 100, 0);
    bool *is_still = allocate(water.count, sizeof *is_still);
    for (size_t i = 0; i < water.count; i++) {
        is_still[i] = water.at[i] > 0 && flow.at[i] == 0;
    }
    size_t tiles = 0;
    for (size_t i = 0; i < water.count; i++) {
        const size_t row = i / water.columns;
        if (is_still[i] && hypot((double)(i % water.columns) - 100, (double)row - 100) < 6) {
            const piece lake = flood(&water, is_still, i);
            for (size_t n = 0; n < lake.count; n++) {
                assert_near(height.at[lake.at[n]] + water.at[lake.at[n]], mouth->height, 0.02);
            }
            tiles += lake.count;
            free(lake.at);
        }
    }
    free(is_still);
    free(water.at);
    free(height.at);
    free(flow.at);
    return tiles;
}

static void lakes_are_level(void **state) {
    (void)state;
    size_t tiles = 0;
    scene opened = open_scene(read_file(DRAINED), 0, NULL);
    for (uint64_t seed = 0, seeds = seeds_to_try(6, 1); seed < seeds; seed++) {
        reseed(&opened, seed);
        follow_rivers(&opened, 0, 0, 1500);
        for (const reach *own = rivers.at; own < rivers.at + rivers.count; own++) {
            tiles +=
                outlet_of(own)->index == FWL_OUTLET_LAKE ? check_lake(&opened, outlet_of(own)) : 0;
        }
    }
    assert_true(tiles > (is_brief() ? 0 : 20000));
    close_scene(&opened);
}

/// The distance from a place to the water of a reach, by its points alone.
static double distance_to(const reach *own, double x, double y) {
    double least = INFINITY;
    for (const fwl_detail *a = own->points; a < own->points + POINTS - 1; a++) {
        const double east = a[1].x - a->x;
        const double north = a[1].y - a->y;
        const double along =
            ((x - a->x) * east + (y - a->y) * north) / (east * east + north * north);
        const double t = fmin(fmax(along, 0), 1);
        least = fmin(least, hypot(x - a->x - t * east, y - a->y - t * north) -
                                (a->width + t * (a[1].width - a->width)) / 2);
    }
    return least;
}

#define SLOPE_WITH(keys)                                                                           \
    json("{'format': 1, 'rivers': {'spacing': 40, 'valley': 50, 'flow': [12, 200], %s},"           \
         " 'biomes': [{'name': 'a', 'height': '100 - 0.05 * abs(x - 500)'}]}",                     \
         keys)

static void the_channels_agree_with_the_reaches(void **state) {
    (void)state;
    uint64_t random = 1;
    uint32_t counts[3] = {0};
    scene opened = open_scene(SLOPE_WITH("'rain': 1.5"), 1, NULL);
    follow_rivers(&opened, -200, -200, 1200);
    for (int n = 0; n < 5000; n++) {
        const double x = floor(800 * next_random(&random));
        const double y = floor(800 * next_random(&random));
        double least = 50;
        for (const reach *own = rivers.at; own < rivers.at + rivers.count; own++) {
            least = fabs(own->points->x - x) < 200 ? fmin(least, distance_to(own, x, y)) : least;
        }
        assert_near(sample_at(&opened, "river_distance", x, y), fmax(least, 0), 1e-3);
        assert_int_equal(sample_at(&opened, "water", x, y) > 0, least < 0);
        assert_int_equal(sample_at(&opened, "flow", x, y) >= 12, least < 0);
        counts[(least >= 0) + (least == 50)]++;
    }
    assert_true(counts[0] > 20 && counts[1] > 20 && counts[2] > 20);
    close_scene(&opened);
}

static size_t count_reaches(const scene *opened, double y) {
    const features found = list_features(opened, area_of(FWL_KIND_RIVER, 0, y, 2000, 2000));
    free(found.at);
    return found.count;
}

static void more_rain_makes_more_streams(void **state) {
    (void)state;
    scene opened = open_scene(SLOPE_WITH("'rain': 'if(y > 0, 3, 0.3)'"), 1, NULL);
    assert_true(count_reaches(&opened, 500) > 2 * count_reaches(&opened, -2500));
    close_scene(&opened);
}

static void areas_that_tile_the_world_list_each_reach_once(void **state) {
    (void)state;
    scene opened = open_scene(read_file(DRAINED), 2, NULL);
    fwl_area area = area_of(FWL_KIND_RIVER, -450, -450, 900, 900);
    area.flags = FWL_AREA_ANCHORED;
    const features all = list_features(&opened, area);
    size_t count = 0;
    area.width = area.height = 100;
    for (int row = 0; row < 9; row++) {
        for (int column = 0; column < 9; column++) {
            area.x = 100 * column - 450;
            area.y = 100 * row - 450;
            const features part = list_features(&opened, area);
            for (size_t n = 0; n < part.count; n++, count++) {
                size_t twin = 0;
                while (twin + 1 < all.count && !is_same_id(all.at[twin].id, part.at[n].id)) {
                    twin++;
                }
                assert_same_feature(&all.at[twin], &part.at[n]);
            }
            free(part.at);
        }
    }
    assert_true(count > 100 && count == all.count);
    free(all.at);
    close_scene(&opened);
}

static void the_nearest_reach_is_found_by_its_start(void **state) {
    (void)state;
    scene opened = open_scene(SLOPE_WITH("'rain': 0.2"), 1, NULL);
    follow_rivers(&opened, -600, -600, 2200);
    for (int n = 0; n < 10; n++) {
        const fwl_feature found = locate(&opened, "river", 100 * n, 90 * n);
        double least = INFINITY;
        for (const reach *own = rivers.at; own < rivers.at + rivers.count; own++) {
            least = fmin(least, hypot(own->points->x - 100 * n, own->points->y - 90 * n));
        }
        assert_true(sample_at(&opened, "flow", found.x, found.y) > 0);
        assert_near(hypot(found.x - 100 * n, found.y - 90 * n), least, 1e-9);
    }
    close_scene(&opened);
}

static void nothing_is_built_in_a_river(void **state) {
    (void)state;
    size_t by_water = 0;
    scene opened = open_scene(read_file(SURVIVAL), 0, NULL);
    for (uint64_t seed = 0; seed < 3; seed++) {
        reseed(&opened, seed);
        const features built = list_features(&opened, area_around(FWL_KIND_STRUCTURE, 0, 0, 2500));
        for (size_t n = 0; n < built.count; n++) {
            const chart map = chart_of(&opened, "river_distance", built.at[n].bounds, 0, 0);
            assert_int_equal(count_of(&map, 0), 0);
            by_water += map.at[0] < 32;
            free(map.at);
        }
        free(built.at);
    }
    assert_true(by_water > 10);
    close_scene(&opened);
}

static void lush_growth_lines_the_banks(void **state) {
    (void)state;
    scene opened = open_scene(read_file(SURVIVAL), 1, NULL);
    const float lush = (float)find(&opened, FWL_KIND_BIOME, "riverbank");
    const fwl_grid grid = grid_of(-1500, -1500, 5, 600, 600);
    float *biomes = sample(&opened, "biome", grid);
    float *distances = sample(&opened, "river_distance", grid);
    float *bases = sample(&opened, "base_biome", grid);
    const float cold[] = {(float)find(&opened, FWL_KIND_BIOME, "tundra"),
                          (float)find(&opened, FWL_KIND_BIOME, "mountains")};
    float *waters = sample(&opened, "water", grid);
    size_t banks[2] = {0};
    for (size_t i = 0; i < (size_t)600 * 600; i++) {
        assert_true(biomes[i] != lush || distances[i] < 12);
        banks[biomes[i] == lush] +=
            waters[i] == 0 && distances[i] < 1.5 && bases[i] != cold[0] && bases[i] != cold[1];
    }
    assert_true(banks[1] > 200 && banks[1] > 4 * banks[0]);
    free(bases);
    free(waters);
    free(biomes);
    free(distances);
    close_scene(&opened);
}

static void overlays_and_resources_read_the_rivers_and_never_dam_them(void **state) {
    (void)state;
    scene opened = open_scene(read_file(DRAINED), 1, NULL);
    const float rapids = (float)find(&opened, FWL_KIND_BIOME, "rapids");
    size_t in_rapids = 0;
    follow_rivers(&opened, 0, 0, 1500);
    for (const reach *own = rivers.at; own < rivers.at + rivers.count; own++) {
        const fwl_detail *middle = &own->points[POINTS / 2];
        in_rapids += sample_at(&opened, "biome", middle->x, middle->y) == rapids;
        assert_true(sample_at(&opened, "water", middle->x, middle->y) > 0);
    }
    const features willows = list_features(&opened, area_of(FWL_KIND_RESOURCE, 0, 0, 600, 600));
    for (size_t n = 0; n < willows.count; n++) {
        const float distance =
            sample_at(&opened, "river_distance", willows.at[n].x, willows.at[n].y);
        assert_true(distance > 0 && distance < 4);
    }
    assert_true(in_rapids > 10 && willows.count > 100);
    free(willows.at);
    close_scene(&opened);
}

static void a_sketch_has_no_rivers_or_structures_and_spoils_no_later_call(void **state) {
    (void)state;
    scene opened = open_scene(read_file(SURVIVAL), 1, NULL);
    fwl_world_info info = {.size = sizeof info};
    fwl_world_get_info(opened.world, &info, NULL);
    assert_true(info.river_spacing == 48 && info.river_valley == 32);
    static const char *const names[] = {"river", "warehouse"};
    for (size_t n = 0; n < COUNT(names); n++) {
        const fwl_feature found = locate(&opened, names[n], 0, 0);
        fwl_grid grid = grid_of(found.x + 1, found.y, 1, 1, 1);
        grid.flags = FWL_GRID_SKETCH;
        float *sketched = sample(&opened, "height", grid);
        const float exact = sample_at(&opened, "height", grid.x, grid.y);
        const float base = sample_at(&opened, "base_height", grid.x, grid.y);
        assert_true(*sketched == base && exact != base);
        free(sketched);
    }
    close_scene(&opened);
}

static void faulty_rivers_are_refused_with_their_cause(void **state) {
    (void)state;
    // The recipe's keys, the path and the cause.
    const char *const faults[][3] = {
        {"'rivers': {'spacing': 8}", "rivers.spacing", "16"},
        {"'rivers': {'spacing': 40, 'width': [1, 21]}", "rivers.width", "at most 20"},
        {"'rivers': {'valley': 300}", "rivers.valley", "at most 256"},
        {"'rivers': {'flow': [9, 9]}", "rivers.flow", "above that of a source"},
        {"'rivers': {'rain': 'flow'}", "rivers.rain", "flow"},
        {"'rivers': {'meandre': 1}", "rivers", "did you mean \"meander\""},
        {"'overlays': [{'name': 'b', 'when': 'flow > 1'}]", "overlays[0].when", "\"rivers\""},
        {"'ring': {'circumference': 1000, 'segment_length': 100}, 'rivers': {}", "rivers", "ring"}};
    for (size_t n = 0; n < COUNT(faults); n++) {
        expect_refusal(json("{'format': 1, %s, 'biomes': [{'name': 'a'}]}", faults[n][0]),
                       faults[n][1], faults[n][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rivers_lie_in_valleys_with_banks),
        cmocka_unit_test(streams_start_in_high_ground),
        cmocka_unit_test(lakes_are_level),
        cmocka_unit_test(the_channels_agree_with_the_reaches),
        cmocka_unit_test(more_rain_makes_more_streams),
        cmocka_unit_test(areas_that_tile_the_world_list_each_reach_once),
        cmocka_unit_test(the_nearest_reach_is_found_by_its_start),
        cmocka_unit_test(nothing_is_built_in_a_river),
        cmocka_unit_test(lush_growth_lines_the_banks),
        cmocka_unit_test(overlays_and_resources_read_the_rivers_and_never_dam_them),
        cmocka_unit_test(a_sketch_has_no_rivers_or_structures_and_spoils_no_later_call),
        cmocka_unit_test(faulty_rivers_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
