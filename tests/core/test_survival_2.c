// What the second survival keeps of the first, and what it adds.
#include "exploring.h"

#define SECOND "recipes/survival@2.json"

static void it_has_the_firsts_climate_biomes_and_kinds_of_structure(void **state) {
    (void)state;
    enum { SIDE = 100 };
    static const char *const channels[] = {"elevation", "temperature", "moisture", "base_biome"};
    static const fwl_kind kinds[] = {FWL_KIND_BIOME, FWL_KIND_STRUCTURE, FWL_KIND_RESOURCE,
                                     FWL_KIND_ITEM, FWL_KIND_TRAIT};
    scene first = open_scene(read_file(SURVIVAL), 0, NULL);
    scene second = open_scene(read_file(SECOND), 0, NULL);
    // An approximate grid has the biomes as their rules draw them.
    fwl_grid grid = grid_of(-1e5, -1e5, 1913, SIDE, SIDE);
    grid.flags = FWL_GRID_APPROXIMATE;
    for (uint64_t seed = 0; seed < 6; seed++) {
        reseed(&first, seed);
        reseed(&second, seed);
        for (size_t n = 0; n < COUNT(channels); n++) {
            float *old = sample(&first, channels[n], grid);
            float *new = sample(&second, channels[n], grid);
            assert_memory_equal(old, new, sizeof(float) * SIDE * SIDE);
            free(old);
            free(new);
        }
    }
    for (size_t n = 0; n < COUNT(kinds); n++) {
        for (uint32_t index = 0; index < fwl_world_count(first.world, kinds[n]); index++) {
            find(&second, kinds[n], name_of(&first, kinds[n], index));
        }
    }
    close_scene(&first);
    close_scene(&second);
}

static void a_coast_has_no_specks_no_dry_sea_and_things_in_its_water(void **state) {
    (void)state;
    enum { SIDE = 320, SMALLEST = 16 };
    scene opened = open_scene(read_file(SECOND), 3, NULL);
    const fwl_feature shoal = locate(&opened, "shoal", 0, 0);
    const double bounds[] = {shoal.x - SIDE / 2.0, shoal.y - SIDE / 2.0, SIDE, SIDE};
    const chart biomes = chart_of(&opened, "biome", bounds, SMALLEST, 0);
    const chart heights = chart_of(&opened, "base_height", bounds, SMALLEST, 0);
    const chart beneath = chart_of(&opened, "base_biome", bounds, SMALLEST, 0);
    const float last_sea = (float)find(&opened, FWL_KIND_BIOME, "deep_ocean");
    for (size_t n = 0; n < biomes.count; n++) {
        assert_int_equal(heights.at[n] < 0, beneath.at[n] <= last_sea);
    }
    size_t patches = 0;
    for (uint32_t biome = 0; biome < fwl_world_count(opened.world, FWL_KIND_BIOME); biome++) {
        bool *is_open = cells_holding(&biomes, biome);
        for (uint32_t n = 0; n < SIDE * SIDE; n++) {
            const uint32_t row = n / SIDE;
            const size_t cell = cell_of(&biomes, bounds[0] + n % SIDE, bounds[1] + row);
            if (is_open[cell]) {
                const piece patch = flood(&biomes, is_open, cell);
                assert_true(patch.count >= SMALLEST);
                patches++;
                free(patch.at);
            }
        }
        free(is_open);
    }
    assert_true(patches > 5);
    static const char *const swimmers[] = {"shoal", "coral", "lily", "sunken_pod"};
    for (size_t n = 0; n < COUNT(swimmers); n++) {
        const fwl_feature found = locate(&opened, swimmers[n], 0, 0);
        assert_true(sample_at(&opened, "water", found.x, found.y) > 0);
    }
    free(biomes.at);
    free(heights.at);
    free(beneath.at);
    close_scene(&opened);
}

static void each_start_is_safe_near_a_river_and_has_its_landmarks(void **state) {
    (void)state;
    const uint64_t seeds = seeds_to_try(10, 2);
    scene opened = open_scene(read_file(SECOND), 0, NULL);
    uint64_t with_trails = 0;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        reseed(&opened, seed);
        const fwl_feature spawn = locate(&opened, "spawn", 0, 0);
        const uint32_t biome = (uint32_t)sample_at(&opened, "biome", spawn.x, spawn.y);
        assert_null(property_of(&opened, FWL_KIND_BIOME, biome, "hazard").name);
        assert_true(sample_at(&opened, "river_distance", spawn.x, spawn.y) < 27);
        const fwl_feature beacon = locate(&opened, "beacon", spawn.x, spawn.y);
        const fwl_feature depot = locate(&opened, "depot", spawn.x, spawn.y);
        assert_true(hypot(beacon.x - spawn.x, beacon.y - spawn.y) <= 400);
        assert_true(hypot(depot.x - spawn.x, depot.y - spawn.y) <= 300);
        assert_true(beacon.height > sample_at(&opened, "height", spawn.x, spawn.y));
        const features trails =
            list_features(&opened, area_around(FWL_KIND_ROAD, spawn.x + 17, spawn.y + 4, 20));
        with_trails += trails.count > 0;
        free(trails.at);
    }
    assert_true(2 * with_trails >= seeds);
    close_scene(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_has_the_firsts_climate_biomes_and_kinds_of_structure),
        cmocka_unit_test(a_coast_has_no_specks_no_dry_sea_and_things_in_its_water),
        cmocka_unit_test(each_start_is_safe_near_a_river_and_has_its_landmarks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
