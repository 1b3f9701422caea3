// Approximate grids as the level of detail that a game streams, against exact ones.
#include "support.h"

enum { FINEST = 32, LEVELS = 4, SIDE = 64, PLACES = 48, FIRST_SEED = 7000 };

typedef struct tally {
    double count, within_half, within_tenth, same_coast, same_forest;
} tally;

static fwl_grid approximate(double x, double y, double step, uint32_t side) {
    fwl_grid grid = grid_of(x, y, step, side, side);
    grid.flags = FWL_GRID_APPROXIMATE;
    return grid;
}

static void compare_at(const scene *opened, double x, double y, const char *forest,
                       tally *tallies) {
    float *heights = sample(opened, "height", grid_of(x, y, FINEST, SIDE, SIDE));
    float *woods = sample(opened, forest, grid_of(x, y, FINEST, SIDE, SIDE));
    for (uint32_t level = 0; level < LEVELS; level++) {
        const uint32_t side = SIDE >> level;
        const double step = FINEST << level;
        float *rough = sample(opened, "height", approximate(x, y, step, side));
        float *rough_woods = sample(opened, forest, approximate(x, y, step, side));
        tally *own = &tallies[level];
        for (uint32_t i = 0; i < side * side; i++) {
            const uint32_t same = (i / side * SIDE + i % side) << level;
            own->count++;
            own->within_half += fabsf(rough[i] - heights[same]) <= step / 2;
            own->within_tenth += fabsf(rough[i] - heights[same]) <= step / 10;
            own->same_coast += (rough[i] > 0) == (heights[same] > 0);
            own->same_forest += fabsf(rough_woods[i] - woods[same]) < 0.5;
        }
        free(rough);
        free(rough_woods);
    }
    free(heights);
    free(woods);
}

static void hold_to_exact(const char *path, const char *forest, int places) {
    tally tallies[LEVELS] = {{0}};
    uint64_t random = FIRST_SEED;
    scene opened = open_scene(read_file(path), FIRST_SEED, NULL);
    for (int n = 0; n < places; n++) {
        const double x = 256 * floor(next_random(&random) * 4000);
        compare_at(&opened, x, 256 * floor(next_random(&random) * 4000), forest, tallies);
    }
    close_scene(&opened);
    for (int level = 0; level < LEVELS; level++) {
        const tally own = tallies[level];
        print_message(
            "step %d: %.2f%% within half, %.0f%% within a tenth, coast %.1f%%, forest %.1f%%\n",
            FINEST << level, 100 * own.within_half / own.count, 100 * own.within_tenth / own.count,
            100 * own.same_coast / own.count, 100 * own.same_forest / own.count);
        assert_true(own.within_half >= 0.99 * own.count && own.within_tenth >= 0.5 * own.count);
        assert_true(own.same_coast >= 0.99 * own.count && own.same_forest >= 0.9 * own.count);
    }
}

static void heights_coasts_and_forests_stay_in_place(void **state) {
    (void)state;
    skip_if_brief();
    hold_to_exact("recipes/continents@2.json", "material:forest_floor", PLACES);
    hold_to_exact("recipes/survival@1.json", "biome", PLACES / 8);
}

/// Whether any sample within `reach` of one, on a square of `side`, lies by a river.
static bool has_river_near(const float *widths, int side, int column, int row, int reach) {
    for (int y = row - reach; y <= row + reach; y++) {
        for (int x = column - reach; x <= column + reach; x++) {
            if (widths[y * side + x] > 0) {
                return true;
            }
        }
    }
    return false;
}

static void large_rivers_stay_in_place(void **state) {
    (void)state;
    enum { WIDE = 256, STEP = 64, MARGIN = 8 };
    scene opened = open_scene(read_file("recipes/continents@2.json"), 3, NULL);
    float *widths = sample(&opened, "river_width", grid_of(6400, -19200, STEP, WIDE, WIDE));
    for (int level = 0; level < 3; level++) {
        const int side = WIDE >> level;
        float *rough = sample(&opened, "river_width",
                              approximate(6400, -19200, STEP << level, (uint32_t)side));
        double counts[2][2] = {{0}};
        for (int y = MARGIN; y < WIDE - MARGIN; y += 1 << level) {
            for (int x = MARGIN; x < WIDE - MARGIN; x += 1 << level) {
                const bool is_large = widths[y * WIDE + x] > 30;
                const bool is_shown = rough[(y >> level) * side + (x >> level)] > 0;
                counts[0][0] += is_large;
                counts[0][1] += is_large && has_river_near(rough, side, x >> level, y >> level, 1);
                counts[1][0] += is_shown;
                counts[1][1] += is_shown && has_river_near(widths, WIDE, x, y, 1 << level);
            }
        }
        print_message("step %d: %.0f of %.0f by large rivers kept, %.0f of %.0f true\n",
                      STEP << level, counts[0][1], counts[0][0], counts[1][1], counts[1][0]);
        assert_true(counts[0][0] > 40 && counts[0][1] > 0.9 * counts[0][0] &&
                    counts[1][1] > 0.9 * counts[1][0]);
        free(rough);
    }
    free(widths);
    close_scene(&opened);
}

static void neighbouring_chunks_fit_exactly(void **state) {
    (void)state;
    enum { CHUNK = 33, WHOLE = 2 * CHUNK - 1 };
    static const double steps[] = {32, 50, 64, 128, 256, 1000};
    scene opened = open_scene(read_file("recipes/highlands@2.json"), FIRST_SEED, NULL);
    for (size_t n = 0; n < COUNT(steps); n++) {
        float *whole = sample(&opened, "height", approximate(9e11, -7, steps[n], WHOLE));
        for (size_t quarter = 0; quarter < 4; quarter++) {
            fwl_grid grid = approximate(9e11, -7, steps[n], CHUNK);
            grid.first_column = quarter & 1 ? CHUNK - 1 : 0;
            grid.first_row = quarter & 2 ? CHUNK - 1 : 0;
            float *chunk = sample(&opened, "height", grid);
            for (int64_t row = 0; row < CHUNK; row++) {
                assert_memory_equal(chunk + row * CHUNK,
                                    whole + (grid.first_row + row) * WHOLE + grid.first_column,
                                    CHUNK * sizeof *chunk);
            }
            free(chunk);
        }
        free(whole);
    }
    close_scene(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_coasts_and_forests_stay_in_place),
        cmocka_unit_test(large_rivers_stay_in_place),
        cmocka_unit_test(neighbouring_chunks_fit_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
