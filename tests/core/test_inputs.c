// Rasters that the host supplies.
#include "support.h"

static const char PAINTED[] =
    "{'format': 1, 'fields': {'f': {'input': 'mask', 'area': [100, -20, 40, 30], 'range': [2, 10],"
    "'default': -1, 'fade': %d}}, 'biomes': [{'name': 'a'}]}";

static float pixels[] = {0, 0, 0.25F, 1, /**/ 0, 0, 1, 1, /**/ 0.5F, 0.75F, 1, 1};

static fwl_raster raster = {
    .size = sizeof raster, .columns = 4, .rows = 3, .name = "mask", .values = pixels};
static const fwl_world_options OPTIONS = {
    .size = sizeof OPTIONS, .raster_count = 1, .rasters = &raster};

static void pixels_lie_at_their_centres_from_the_lowest_y(void **state) {
    (void)state;
    scene opened = open_scene(json(PAINTED, 0), 1, &OPTIONS);
    float *values = sample(&opened, "f", grid_of(105, -15, 10, 4, 3));
    for (size_t i = 0; i < COUNT(pixels); i++) {
        assert_near(values[i], 2 + 8 * pixels[i], 1e-6);
    }
    free(values);
    close_scene(&opened);
}

static void the_surface_is_smooth_and_fades_to_the_default(void **state) {
    (void)state;
    enum { SIDE = 400 };
    scene opened = open_scene(json(PAINTED, 12), 1, &OPTIONS);
    float *values = sample(&opened, "f", grid_of(95, -30, 0.125, SIDE, SIDE));
    for (size_t i = SIDE; i + SIDE < (size_t)SIDE * SIDE; i++) {
        assert_true(values[i] >= -1 && values[i] <= 10);
        assert_near(values[i - 1] - 2 * values[i] + values[i + 1], 0, 0.03);
        assert_near(values[i - SIDE] - 2 * values[i] + values[i + SIDE], 0, 0.03);
    }
    assert_near(sample_at(&opened, "f", 100, 0), -1, 0);
    assert_near(sample_at(&opened, "f", 106, -5), 0.5, 1e-6);
    assert_near(sample_at(&opened, "f", 1e11, 0), -1, 0);
    free(values);
    close_scene(&opened);
}

static void an_input_with_no_raster_is_its_default_and_another_world(void **state) {
    (void)state;
    scene bare = open_scene(json(PAINTED, 0), 1, NULL);
    scene painted = open_scene(json(PAINTED, 0), 1, &OPTIONS);
    fwl_world_info infos[2] = {{.size = sizeof *infos}, {.size = sizeof *infos}};
    fwl_world_get_info(bare.world, &infos[0], NULL);
    fwl_world_get_info(painted.world, &infos[1], NULL);
    assert_near(sample_at(&bare, "f", 125, -5), -1, 0);
    assert_int_not_equal(infos[0].fingerprint, infos[1].fingerprint);
    close_scene(&bare);
    close_scene(&painted);
}

static void the_world_keeps_its_own_copy_and_refuses_bad_pixels(void **state) {
    (void)state;
    scene opened = open_scene(json(PAINTED, 0), 1, &OPTIONS);
    pixels[6] = NAN;
    assert_near(sample_at(&opened, "f", 125, -5), 10, 0);
    fwl_world *world = NULL;
    fwl_error error;
    assert_int_equal(fwl_world_create(opened.recipe, 1, &OPTIONS, &world, &error),
                     FWL_ERROR_ARGUMENT);
    assert_contains(error.message, "in column 2 of row 1");
    pixels[6] = 1;
    raster.rows = 0;
    assert_int_equal(fwl_world_create(opened.recipe, 1, &OPTIONS, &world, &error),
                     FWL_ERROR_ARGUMENT);
    assert_contains(error.message, "is 4 x 0");
    raster.rows = 3;
    close_scene(&opened);
}

/// Its slopes fall a grey level in about seven pixels, and it has a black corner.
static double gentle_hill(int column, int row) {
    return 10 + 20 * exp(-(pow(column - 150, 2) + pow(row - 100, 2)) / 12000);
}

static void smoothing_restores_a_hill_and_keeps_within_half_a_level(void **state) {
    (void)state;
    enum { COLUMNS = 300, ROWS = 203 };
    static float greys[COLUMNS * ROWS];
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        const bool is_black = i % COLUMNS < 9 && i / COLUMNS < 9;
        greys[i] = is_black ? 0 : (float)(round(gentle_hill(i % COLUMNS, i / COLUMNS)) / 255);
    }
    const fwl_raster picture = {sizeof picture, COLUMNS, ROWS, "mask", greys};
    const fwl_world_options options = {
        .size = sizeof options, .raster_count = 1, .rasters = &picture};
    scene opened = open_scene(
        json("{'format': 1, 'fields': {'f': {'input': 'mask', 'smooth': true,"
             "'area': [0, 0, 300, 203], 'range': [0, 255]}}, 'biomes': [{'name': 'a'}]}"),
        1, &options);
    float *values = sample(&opened, "f", grid_of(0.5, 0.5, 1, COLUMNS, ROWS));
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        const int x = i % COLUMNS;
        const int y = i / COLUMNS;
        assert_near(values[i], 255 * greys[i], greys[i] > 0 ? 0.5 : 0);
        if (x > 50 && x < COLUMNS - 1 && y > 50) {
            // The picture's own slope is 0 or 1, and so wrong by over 0.8 at each step.
            assert_near(values[i + 1] - values[i], gentle_hill(x + 1, y) - gentle_hill(x, y), 0.08);
        }
    }
    free(values);
    close_scene(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_lie_at_their_centres_from_the_lowest_y),
        cmocka_unit_test(the_surface_is_smooth_and_fades_to_the_default),
        cmocka_unit_test(an_input_with_no_raster_is_its_default_and_another_world),
        cmocka_unit_test(smoothing_restores_a_hill_and_keeps_within_half_a_level),
        cmocka_unit_test(the_world_keeps_its_own_copy_and_refuses_bad_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
