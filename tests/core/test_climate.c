// The climate: temperature, rain shadows, and who sees which.
#include "support.h"

#define FLAT "'format': 1, 'biomes': [{'name': 'a', 'height': 1}]"

static void an_empty_climate_has_earths_belts(void **state) {
    (void)state;
    scene opened = open_scene(json("{" FLAT ", 'climate': {}}"), 1, NULL);
    // y, latitude, temperature at sea level, rainfall.
    static const double cases[][4] = {{-45000, 0, 28, 2200},
                                      {-20000, 25, 23.91, 350},
                                      {5000, 50, 11.64, 1000},
                                      {45000, -90, -25, 200},
                                      {9e11 + 5000, 50, 11.64, 1000}};
    for (size_t n = 0; n < COUNT(cases); n++) {
        assert_near(sample_at(&opened, "latitude", 7, cases[n][0]), cases[n][1], 1e-4);
        assert_near(sample_at(&opened, "temperature", 7, cases[n][0]), cases[n][2] - 0.02, 0.01);
        assert_near(sample_at(&opened, "rainfall", 7, cases[n][0]), cases[n][3], 0.01);
    }
    close_scene(&opened);
}

static void biomes_see_the_broad_temperature_and_later_rules_the_real_one(void **state) {
    (void)state;
    scene opened = open_scene(
        json("{'format': 1, 'sea_level': 10, 'fields': {'early': 'temperature'},"
             "'climate': {'height': 'x', 'temperature': 20, 'lapse_rate': 0.5}, 'biomes': ["
             "{'name': 'cold', 'when': 'temperature < 0', 'height': 'y'},"
             "{'name': 'warm', 'height': 'y'}],"
             "'overlays': [{'name': 'ice', 'when': 'temperature < 0', 'height': 'height + 8'}],"
             "'materials': [{'name': 'm'}, {'name': 'n', 'weight': '-temperature / 100'}]}"),
        1, NULL);
    assert_near(sample_at(&opened, "early", 30, 90), 10, 0);
    assert_near(sample_at(&opened, "early", -30, 90), 20, 0);
    assert_near(sample_at(&opened, "biome", 51, 0), 0, 0);
    assert_near(sample_at(&opened, "biome", 49, 49), 1, 0);
    assert_near(sample_at(&opened, "biome", 0, 51), 2, 0);
    assert_near(sample_at(&opened, "temperature", 0, 30), 10, 0);
    assert_near(sample_at(&opened, "temperature", 0, 52), -5, 0);
    assert_near(sample_at(&opened, "material:n", 0, 52), 0.05, 1e-7);
    close_scene(&opened);
}

static void a_range_is_wet_to_windward_and_dry_behind_in_any_wind(void **state) {
    (void)state;
    static const double winds[] = {0, 45, 90, 160, 270, 333};
    for (size_t n = 0; n < COUNT(winds); n++) {
        // A ridge across the wind, 400 high and 1,200 wide, that rises from a deep sea.
        const double east = -sin(winds[n] * atan(1) / 45);
        const double north = -cos(winds[n] * atan(1) / 45);
        scene opened =
            open_scene(json("{" FLAT ", 'climate': {'rain': 1000, 'wind': %g, 'reach': 3000,"
                            "'height': '400 - abs(x * %f + y * %f) / 1.5'}}",
                            winds[n], east, north),
                       1, NULL);
        assert_near(sample_at(&opened, "rainfall", -1200 * east, -1200 * north), 1000, 0.01);
        assert_true(sample_at(&opened, "rainfall", -200 * east, -200 * north) > 1400);
        assert_true(sample_at(&opened, "rainfall", 1000 * east, 1000 * north) < 250);
        assert_near(sample_at(&opened, "rainfall", 4300 * east, 4300 * north), 1000, 0.01);
        close_scene(&opened);
    }
}

static void a_barrier_halves_the_rain_and_the_shadow_has_no_step(void **state) {
    (void)state;
    enum { LENGTH = 4000 };
    scene opened = open_scene(json("{" FLAT ", 'climate': {'reach': 1200, 'barrier': 80,"
                                   "'height': 'if(x < 1250, 80, 0)'}}"),
                              1, NULL);
    assert_near(sample_at(&opened, "rain_factor", 1400, 0), 0.5, 0.01);
    float *factors = sample(&opened, "rain_factor", grid_of(0, 0, 1, LENGTH, 1));
    for (int n = 1; n + 1 < LENGTH; n++) {
        // A quadratic B-spline bends by its nodes' second difference over the spacing squared.
        assert_near(factors[n - 1] - 2 * factors[n] + factors[n + 1], 0, 0.6 / (100 * 100));
    }
    free(factors);
    close_scene(&opened);
}

static void samples_far_apart_have_the_bits_of_those_close_together(void **state) {
    (void)state;
    enum { EVERY = 10, FEW = 9, MANY = EVERY * FEW };
    scene opened = open_scene(read_file("tests/recipes/surface.json"), 3, NULL);
    // The sparse grid comes first, so that it finds nothing cached.
    float *sparse = sample(&opened, "rainfall", grid_of(-900, -900, 23 * EVERY, FEW, FEW));
    float *dense = sample(&opened, "rainfall", grid_of(-900, -900, 23, MANY, MANY));
    for (size_t n = 0; n < (size_t)FEW * FEW; n++) {
        assert_near(sparse[n], dense[EVERY * (n / FEW * MANY + n % FEW)], 0);
    }
    free(sparse);
    free(dense);
    close_scene(&opened);
}

static void a_coarse_approximate_grid_has_the_same_shadows(void **state) {
    (void)state;
    enum { SIDE = 40 };
    scene opened = open_scene(json("{" FLAT ", 'climate': {'reach': 1200, 'wind': 200, 'height':"
                                   "'300 + 300 * sin(x / 900) * sin(y / 700)'}}"),
                              1, NULL);
    fwl_grid grid = grid_of(-4000, -4000, 250, SIDE, SIDE);
    float *exact = sample(&opened, "rain_factor", grid);
    grid.flags = FWL_GRID_APPROXIMATE;
    float *coarse = sample(&opened, "rain_factor", grid);
    double error = 0;
    double shadow = 0;
    for (int n = 0; n < SIDE * SIDE; n++) {
        error += fabsf(coarse[n] - exact[n]);
        shadow += fabsf(1 - exact[n]);
    }
    assert_true(error > 0 && error < shadow / 10);
    free(exact);
    free(coarse);
    close_scene(&opened);
}

static void an_approximate_grid_leaves_nothing_coarse_in_the_blend(void **state) {
    (void)state;
    enum { SIDE = 60 };
    float *heights[2];
    for (int is_warm = 0; is_warm < 2; is_warm++) {
        // The step is over two spacings of the shadows, and under one of the blend.
        scene opened = open_scene(
            json("{'format': 1, 'blend': {'radius': 512}, 'climate': {'reach': 256, 'height':"
                 "'300 + 300 * sin(x / 90) * sin(y / 70)'}, 'biomes': [{'name': 'dry', 'when':"
                 "'rain_factor < 0.6', 'height': 9}, {'name': 'wet'}]}"),
            1, NULL);
        fwl_grid grid = grid_of(0, 0, 50, SIDE, SIDE);
        grid.flags = FWL_GRID_APPROXIMATE;
        if (is_warm) {
            free(sample(&opened, "height", grid));
        }
        grid.flags = 0;
        heights[is_warm] = sample(&opened, "height", grid);
        close_scene(&opened);
    }
    assert_memory_equal(heights[0], heights[1], sizeof(float) * SIDE * SIDE);
    free(heights[0]);
    free(heights[1]);
}

static void by_default_the_biomes_cast_the_shadows(void **state) {
    (void)state;
    // The climate places the desert and the ice, so the climate cannot see them.
    scene opened = open_scene(
        json("{'format': 1, 'amplitude': 2, 'climate': {'reach': 1200, 'barrier': 80}, 'biomes': ["
             "{'name': 'desert', 'when': 'rain_factor < 0.6', 'height': 'rainfall'},"
             "{'name': 'ice', 'when': 'temperature < -9', 'height': 900},"
             "{'name': 'plateau', 'when': 'x < 1250 and latitude > 0', 'height': 40},"
             "{'name': 'plain'}]}"),
        1, NULL);
    assert_near(sample_at(&opened, "broad_height", 1000, 0), 80, 0);
    assert_near(sample_at(&opened, "broad_height", 1400, 0), 0, 0);
    assert_near(sample_at(&opened, "rain_factor", 1400, 0), 0.5, 0.01);
    assert_near(sample_at(&opened, "biome", 1400, 0), 0, 0);
    assert_near(sample_at(&opened, "base_temperature", 1000, 0), 28 - 53.0 / 4 - 1.6, 1e-4);
    close_scene(&opened);
}

static void by_default_the_climate_sees_weighted_biomes_and_their_noises(void **state) {
    (void)state;
    enum { SIDE = 70 };
    scene opened = open_scene(
        json("{'format': 1, 'amplitude': 300, 'blend': {'radius': 0}, 'climate': {}, 'biomes': ["
             "{'name': 'a', 'height': {'noise': 'perlin', 'scale': 90}},"
             "{'name': 'b', 'weight': [1, 2], 'height': {'noise': 'value', 'scale': 70}}]}"),
        4, NULL);
    float *broad = sample(&opened, "broad_height", grid_of(0, 0, 40, SIDE, SIDE));
    float *heights = sample(&opened, "height", grid_of(0, 0, 40, SIDE, SIDE));
    assert_memory_equal(broad, heights, sizeof(float) * SIDE * SIDE);
    free(broad);
    free(heights);
    close_scene(&opened);
}

static void keep_message(void *user, const fwl_error *diagnostic) {
    snprintf(user, sizeof diagnostic->message, "%s", diagnostic->message);
}

static void a_height_that_the_climate_cannot_see_is_named(void **state) {
    (void)state;
    // In the second, one shape's `where` would otherwise wait for another shape.
    static const char *const fields[] = {
        "'h': 'rainfall'",
        "'h': {'shape': 'patches', 'spacing': 99, 'size': [9, 50]},"
        "'pond': {'shape': 'patches', 'spacing': 99, 'size': [9, 50], 'where': 'temperature > 0'}"};
    for (size_t n = 0; n < COUNT(fields); n++) {
        const char *text = json("{'format': 1, 'sea_level': 7, 'amplitude': 3, 'climate': {},"
                                "'fields': {%s}, 'biomes': [{'name': 'a', 'height': 'h'}]}",
                                fields[n]);
        fwl_error warning = {0};
        const fwl_recipe_options options = {
            .size = sizeof options, .report = keep_message, .report_user = warning.message};
        fwl_recipe *recipe = NULL;
        assert_int_equal(fwl_recipe_parse(text, strlen(text), &options, &recipe, NULL), FWL_OK);
        fwl_recipe_destroy(recipe);
        assert_contains(warning.message, "biomes[0].height");
        assert_contains(warning.message, "give \"climate\" a \"height\"");
        scene opened = open_scene(text, 1, NULL);
        assert_near(sample_at(&opened, "broad_height", 0, 0), 7, 0);
        close_scene(&opened);
    }
}

static void without_a_climate_its_names_are_free(void **state) {
    (void)state;
    const char *fields = "'fields': {'temperature': 3, 'rainfall': 'temperature + 1'}";
    scene opened = open_scene(json("{" FLAT ", %s}", fields), 1, NULL);
    assert_near(sample_at(&opened, "rainfall", 0, 0), 4, 0);
    close_scene(&opened);
}

static void a_faulty_climate_is_refused(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"'climate': {}, 'fields': {'rainfall': 1}", "fields.rainfall", "built-in channel"},
        {"'climate': {}, 'traits': {'temperature': 1}", "traits.temperature", "built-in channel"},
        {"'fields': {'wet': 'rainfall'}", "fields.wet", "needs the recipe to have \"climate\""},
        {"'climate': {'height': 'height'}", "climate.height", "later layer"},
        {"'climate': {'height': 'rainfall'}", "climate", "cycle"},
        {"'climate': {'temperature': 'temperature'}", "climate", "cycle"},
        {"'climate': {'reach': 9}", "climate.reach", "256"},
        {"'climate': {}, 'ring': {'circumference': 99, 'segment_length': 9}", "climate", "upwind"}};
    for (size_t n = 0; n < COUNT(cases); n++) {
        expect_refusal(json("{" FLAT ", %s}", cases[n][0]), cases[n][1], cases[n][2]);
    }
    char many[16000] = "";
    for (int n = 0; n < 996; n++) {
        snprintf(many + strlen(many), 16, "'f%d': 1,", n);
    }
    expect_refusal(json("{" FLAT ", 'climate': {}, 'fields': {%s}}", many), "fields", "too many");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_climate_has_earths_belts),
        cmocka_unit_test(biomes_see_the_broad_temperature_and_later_rules_the_real_one),
        cmocka_unit_test(a_range_is_wet_to_windward_and_dry_behind_in_any_wind),
        cmocka_unit_test(a_barrier_halves_the_rain_and_the_shadow_has_no_step),
        cmocka_unit_test(samples_far_apart_have_the_bits_of_those_close_together),
        cmocka_unit_test(a_coarse_approximate_grid_has_the_same_shadows),
        cmocka_unit_test(an_approximate_grid_leaves_nothing_coarse_in_the_blend),
        cmocka_unit_test(by_default_the_biomes_cast_the_shadows),
        cmocka_unit_test(by_default_the_climate_sees_weighted_biomes_and_their_noises),
        cmocka_unit_test(a_height_that_the_climate_cannot_see_is_named),
        cmocka_unit_test(without_a_climate_its_names_are_free),
        cmocka_unit_test(a_faulty_climate_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
