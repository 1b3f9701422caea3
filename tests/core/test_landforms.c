// Landforms: what their keys do, and what they leave alone.
#include "support.h"

enum { SIDE = 192, SAMPLES = SIDE * SIDE, STEP = 16 };

#define HILLS "{'noise': 'perlin', 'scale': 2500, 'octaves': 2, 'range': [-300, 700]}"

static scene open_hills(const char *landforms, const char *own) {
    return open_scene(
        json("{'format': 1, 'landforms': {%s}, 'biomes': [{'name': 'a', %s 'height': " HILLS "}]}",
             landforms, own),
        3, NULL);
}

static float *channel_of(const char *landforms, const char *own, const char *channel) {
    scene opened = open_hills(landforms, own);
    float *values = sample(&opened, channel, grid_of(0, 0, STEP, SIDE, SIDE));
    close_scene(&opened);
    return values;
}

/// The mean of a channel's values inland, or with `cut` above -1, the share of them that are over
/// it.
static double mean_of(const char *landforms, const char *own, const char *channel, double cut) {
    float *values = channel_of(landforms, own, channel);
    float *base = channel_of(landforms, own, "base_height");
    double sum = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        sum += base[i] < 10 ? 0 : cut > -1 ? (double)(values[i] > cut) : (double)values[i];
    }
    free(values);
    free(base);
    return sum / SAMPLES;
}

static void the_sea_and_its_shore_stay_and_peaks_keep_about_their_height(void **state) {
    (void)state;
    float *base = channel_of("", "", "base_height");
    float *height = channel_of("", "", "height");
    float tops[2] = {0};
    size_t sea = 0;
    size_t carved = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        assert_true(base[i] > 0 ? height[i] > 0 : height[i] == base[i]);
        sea += base[i] <= 0;
        carved += height[i] < 0.8 * base[i];
        tops[0] = fmaxf(tops[0], base[i]);
        tops[1] = fmaxf(tops[1], height[i]);
    }
    assert_true(sea > 100 && carved > SAMPLES / 10);
    assert_near(tops[1] / tops[0], 1, 0.25);
    free(base);
    free(height);
}

static void land_far_from_any_sea_is_not_raised(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'hardness': 0.1}", "5000"},
        {"'hardness': 0.5}", "'5000 + x / 20'"},
        {"'hardness': 1, 'scale': 2048, 'octaves': 5}, 'rivers': {}",
         "'5000 + 30 * sin(x / 900) * sin(y / 700)'"}};
    for (size_t n = 0; n < COUNT(cases); n++) {
        scene opened = open_scene(
            json("{'format': 1, 'landforms': {%s, 'biomes': [{'name': 'a', 'height': %s}]}",
                 cases[n][0], cases[n][1]),
            1, NULL);
        float *base = sample(&opened, "base_height", grid_of(0, 0, 20, 64, 64));
        float *height = sample(&opened, "height", grid_of(0, 0, 20, 64, 64));
        double rise = 0;
        for (size_t i = 0; i < (size_t)64 * 64; i++) {
            rise += (height[i] - base[i]) / (64 * 64);
        }
        assert_true(rise < (n < 2 ? 50 : 1));
        free(base);
        free(height);
        close_scene(&opened);
    }
}

static void the_hardest_rock_is_left_as_it_was(void **state) {
    (void)state;
    float *base = channel_of("", "", "base_height");
    float *heights[] = {channel_of("'hardness': 1, 'strata': 1", "", "height"),
                        channel_of("'hardness': 0.2", "'landforms': {'hardness': 1},", "height")};
    for (size_t n = 0; n < COUNT(heights); n++) {
        assert_memory_equal(heights[n], base, SAMPLES * sizeof *base);
        free(heights[n]);
    }
    free(base);
}

static void each_key_changes_the_land_as_it_says(void **state) {
    (void)state;
    assert_true(mean_of("", "", "slope", 0.4) > 0.1);
    assert_true(mean_of("'talus': 0.25", "", "slope", 0.4) < mean_of("", "", "slope", 0.4) / 5);
    assert_true(mean_of("'talus': 9", "'landforms': {'talus': 0.25},", "slope", 0.4) <
                mean_of("", "", "slope", 0.4) / 5);
    assert_true(mean_of("'rounding': 1000", "", "curvature", 0.15) <
                mean_of("'rounding': 5", "", "curvature", 0.15) / 2);
    assert_true(mean_of("'strata': 1", "", "slope", 1.3) >
                5 * mean_of("", "", "slope", 1.3) + 0.01);
    assert_true(mean_of("'floors': 4", "", "sediment", -1) >
                1.2 * mean_of("'floors': 0", "", "sediment", -1));
}

static void deposits_only_add_loose_ground_and_lie_in_hollows(void **state) {
    (void)state;
    float *bare = channel_of("'deposits': 0", "", "height");
    float *buried = channel_of("", "", "height");
    float *sediment = channel_of("", "", "sediment");
    float *curvature = channel_of("", "", "curvature");
    double cones = 0;
    double loose = 0;
    double hollow = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        const bool is_cone = buried[i] > bare[i] + 1;
        assert_true(buried[i] > bare[i] - 1);
        cones += is_cone;
        loose += is_cone && sediment[i] > 0.5;
        hollow += is_cone && curvature[i] < 0;
    }
    assert_true(cones > SAMPLES / 200.0 && loose > 0.9 * cones && hollow > 0.8 * cones);
    float *planes[] = {bare, buried, sediment, curvature};
    for (size_t n = 0; n < COUNT(planes); n++) {
        free(planes[n]);
    }
}

/// The share of a straight coast where a channel is over `cut`, so far inland.
static double coast_over(double slope, double waves, double inland, const char *channel,
                         double cut) {
    enum { LENGTH = 500 };
    scene opened = open_scene(json("{'format': 1, 'landforms': {'scale': 512, 'waves': %g},"
                                   "'biomes': [{'name': 'a', 'height': '%g * x'}]}",
                                   waves, slope),
                              3, NULL);
    float *values = sample(&opened, channel, grid_of(inland, 0, 16, 1, LENGTH));
    double over = 0;
    for (size_t i = 0; i < LENGTH; i++) {
        over += values[i] > cut;
    }
    free(values);
    close_scene(&opened);
    return over / LENGTH;
}

static void gentle_coasts_have_beaches_and_steep_ones_cliffs(void **state) {
    (void)state;
    assert_true(coast_over(0.01, 32, 12, "height", 0.3) > 0.9);
    assert_true(coast_over(0.01, 32, 12, "sediment", 0.8) > 0.9);
    assert_true(coast_over(0.01, 32, 1.5, "slope", 0.15) == 0);
    assert_true(coast_over(0.01, 0, 12, "height", 0.3) == 0);
    // Valleys reach the sea between the cliffs.
    assert_near(coast_over(0.4, 64, 1.5, "slope", 1), 0.4, 0.25);
    assert_true(coast_over(0.4, 0, 1.5, "slope", 1) == 0);
}

static void hollows_are_wet_and_hold_sediment(void **state) {
    (void)state;
    float *curvature = channel_of("", "", "curvature");
    float *sediment = channel_of("", "", "sediment");
    float *wetness = channel_of("", "", "wetness");
    float *height = channel_of("", "", "height");
    float *bulge = allocate(SAMPLES, sizeof *bulge);
    for (size_t i = SIDE; i < SAMPLES - SIDE; i++) {
        const float around = height[i - 1] + height[i + 1] + height[i - SIDE] + height[i + SIDE];
        bulge[i] = (i + 1) % SIDE > 1 ? 4 * height[i] - around : 0;
        assert_true(fabsf(curvature[i]) <= 1 && sediment[i] >= 0 && sediment[i] <= 1.000001 &&
                    wetness[i] >= 0 && wetness[i] <= 1);
    }
    assert_true(correlation(curvature, bulge, SAMPLES) > 0.7);
    assert_true(correlation(sediment, bulge, SAMPLES) < -0.3);
    assert_true(correlation(wetness, bulge, SAMPLES) < -0.1);
    float *planes[] = {curvature, sediment, wetness, height, bulge};
    for (size_t n = 0; n < COUNT(planes); n++) {
        free(planes[n]);
    }
}

static void an_approximate_grid_is_exact_up_close_and_alike_from_afar(void **state) {
    (void)state;
    scene opened = open_hills("'scale': 512, 'octaves': 5", "");
    for (int step = 4; step <= 64; step *= 16) {
        fwl_grid grid = grid_of(0, 0, step, 64, 64);
        const size_t count = (size_t)grid.columns * grid.rows;
        float *exact = sample(&opened, "height", grid);
        grid.flags = FWL_GRID_APPROXIMATE;
        float *rough = sample(&opened, "height", grid);
        assert_int_equal(memcmp((const char *)exact, (const char *)rough, count * sizeof *exact) ==
                             0,
                         step == 4);
        assert_true(correlation(exact, rough, count) > 0.95);
        free(exact);
        free(rough);
    }
    close_scene(&opened);
}

/// With no sea, no slope, or heights at the limit, the assertions in the core must still hold.
static void any_heights_can_be_carved(void **state) {
    (void)state;
    static const char *const heights[] = {"50", "'1e4 + x / 3'", "'1e30 * sin(x / 99)'", "'1e-30'",
                                          "'40 - 50 * cos((x - 1e12) * pi / 128)'"};
    for (size_t n = 0; n < COUNT(heights); n++) {
        scene opened =
            open_scene(json("{'format': 1, 'landforms': {'strata': 1}, 'rivers': {'flow': [1, 9]},"
                            "'biomes': [{'name': 'a', 'height': %s}]}",
                            heights[n]),
                       n, NULL);
        float *water = sample(&opened, "water", grid_of(1e12 - 400, -1e12, 5, 64, 64));
        for (size_t i = 0; i < (size_t)64 * 64; i++) {
            assert_true(water[i] >= 0 && isfinite(water[i]));
        }
        free(water);
        close_scene(&opened);
    }
}

static void bad_keys_are_refused_with_their_cause(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"'landforms': {'scale': 1000}", "landforms.scale", "use 512 or 1024"},
        {"'landforms': {'scale': 64, 'octaves': 5}", "landforms.octaves", "at most 4 octaves"},
        {"'landforms': {'hardness': 0}", "landforms.hardness", "out of range"},
        {"'landforms': {'talus': 'slope'}", "landforms.talus", "slope"},
        {"'landforms': {'scale': 8192, 'octaves': 1}, 'rivers': {}", "rivers", "more \"octaves\""},
        {"'landforms': {}, 'ring': {}", "landforms", "cannot apply on a ring"},
        {"'overlays': [{'name': 'o', 'when': 'sediment'}]", "overlays[0].when", "landforms"}};
    for (size_t n = 0; n < COUNT(cases); n++) {
        expect_refusal(json("{'format': 1, %s, 'biomes': [{'name': 'a'}]}", cases[n][0]),
                       cases[n][1], cases[n][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sea_and_its_shore_stay_and_peaks_keep_about_their_height),
        cmocka_unit_test(land_far_from_any_sea_is_not_raised),
        cmocka_unit_test(the_hardest_rock_is_left_as_it_was),
        cmocka_unit_test(each_key_changes_the_land_as_it_says),
        cmocka_unit_test(deposits_only_add_loose_ground_and_lie_in_hollows),
        cmocka_unit_test(gentle_coasts_have_beaches_and_steep_ones_cliffs),
        cmocka_unit_test(hollows_are_wet_and_hold_sediment),
        cmocka_unit_test(an_approximate_grid_is_exact_up_close_and_alike_from_afar),
        cmocka_unit_test(any_heights_can_be_carved),
        cmocka_unit_test(bad_keys_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
