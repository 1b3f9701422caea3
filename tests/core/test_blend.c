// Blending, against a plain Gaussian over every sample, and the channels that follow from it.
#include "support.h"

enum { SIDE = 200, SAMPLES = SIDE * SIDE, BIOMES = 5 };

static const double RADII[] = {1, 2, 3, 5.5, 8, 15, 16, 23, 32, 64};
static const char *const WEIGHTS[] = {"weight:a", "weight:b", "weight:c", "weight:d", "weight:e"};
static const char *const HEIGHTS[] = {"fa", "fb", "fc", "fd", "fe"};

static scene open_blended(const char *noise, double scale, double radius) {
    return open_scene(
        json("{'format': 1, 'amplitude': 70, 'sea_level': 9, 'blend': {'radius': %g},"
             "'clusters': {'noise': '%s', 'scale': %g}, 'fields': {'fa': -0.3, 'fb': 'sin(x / 9)',"
             "'fc': {'noise': 'perlin', 'scale': 20}, 'fd': 0.77, 'fe': 'fc * fb'}, 'biomes': ["
             "{'name': 'a', 'height': 'fa'}, {'name': 'b', 'height': 'fb'},"
             "{'name': 'c', 'height': 'fc'}, {'name': 'd', 'height': 'fd'},"
             "{'name': 'e', 'height': 'fe'}]}",
             radius, noise, scale),
        11, NULL);
}

static fwl_grid area(int margin) {
    const uint32_t side = (uint32_t)(SIDE + 2 * margin);
    return grid_of(-90 - margin, -110 - margin, 1, side, side);
}

static void plain_gaussian(const float *biomes, int margin, double radius, int column, int row,
                           double weights[BIOMES]) {
    double curve[129] = {0};
    double total = 0;
    for (int d = -margin; d <= margin; d++) {
        curve[d + margin] = exp(-d * d / (2 * pow(radius / 3, 2)));
        total += curve[d + margin];
    }
    memset(weights, 0, BIOMES * sizeof *weights);
    for (int j = 0; j <= 2 * margin; j++) {
        for (int i = 0; i <= 2 * margin; i++) {
            const int biome = (int)biomes[(row + j) * (SIDE + 2 * margin) + column + i];
            weights[biome] += curve[i] * curve[j] / (total * total);
        }
    }
}

static void weights_sum_to_one_and_match_a_plain_gaussian(void **state) {
    (void)state;
    double worst = 0;
    double worst_mean = 0;
    for (size_t n = 0; n < 2 * COUNT(RADII); n++) {
        const double radius = RADII[n / 2];
        scene opened = open_blended(n % 2 ? "value" : "cellular", 30 + 3 * radius, radius);
        float *biomes = sample(&opened, "biome", area((int)radius));
        float *weights[BIOMES];
        for (size_t b = 0; b < BIOMES; b++) {
            weights[b] = sample(&opened, WEIGHTS[b], area(0));
        }
        double errors = 0;
        double compared = 0;
        for (int i = 0; i < SAMPLES; i += 23) {
            double expected[BIOMES];
            plain_gaussian(biomes, (int)radius, radius, i % SIDE, i / SIDE, expected);
            double sum = 0;
            for (size_t b = 0; b < BIOMES; b++, compared++) {
                worst = fmax(worst, fabs(weights[b][i] - expected[b]));
                errors += fabs(weights[b][i] - expected[b]);
                sum += weights[b][i];
            }
            assert_near(sum, 1, 1e-6);
        }
        worst_mean = fmax(worst_mean, errors / compared);
        for (size_t b = 0; b < BIOMES; b++) {
            free(weights[b]);
        }
        free(biomes);
        close_scene(&opened);
    }
    print_message("worst error %.4f; worst mean error %.5f\n", worst, worst_mean);
    assert_near(worst, 0, 0.15);
    assert_near(worst_mean, 0, 0.005);
}

static void between_two_flat_biomes_the_height_rises_smoothly_from_one_to_the_other(void **state) {
    (void)state;
    for (size_t n = 0; n < COUNT(RADII); n++) {
        const double radius = RADII[n];
        scene opened = open_scene(json("{'format': 1, 'blend': {'radius': %g}, 'biomes': ["
                                       "{'name': 'a', 'when': 'x + 0.3 * y < 0', 'height': 0.1},"
                                       "{'name': 'b', 'height': 0.7}]}",
                                       radius),
                                  1, NULL);
        const double step = radius / 32;
        float *heights =
            sample(&opened, "height", grid_of(-100 * step, -100 * step, step, SIDE, SIDE));
        for (size_t i = 0; i < SAMPLES; i++) {
            assert_true(heights[i] >= 0.1F && heights[i] <= 0.7F);
            if (i % SIDE >= 2) {
                assert_true(heights[i] >= heights[i - 1] - 1e-6);
                assert_near(heights[i] - 2 * heights[i - 1] + heights[i - 2], 0,
                            radius < 3 ? 0.01 : 0.003);
            }
        }
        assert_true(heights[0] == 0.1F && heights[SAMPLES - 1] == 0.7F);
        free(heights);
        close_scene(&opened);
    }
}

static bool is_alone(const float *biomes, int margin, int column, int row) {
    const int stride = SIDE + 2 * margin;
    const float *corner = biomes + (ptrdiff_t)row * stride + column;
    for (int j = 0; j <= 2 * margin; j++) {
        for (int i = 0; i <= 2 * margin; i++) {
            if (corner[j * stride + i] != corner[0]) {
                return false;
            }
        }
    }
    return true;
}

static void away_from_borders_the_height_is_exactly_the_biomes_own(void **state) {
    (void)state;
    static const double radii[] = {0, 1, 2, 3, 8, 16, 23};
    for (size_t n = 0; n < COUNT(radii); n++) {
        const int margin = (int)(2 * radii[n]);
        scene opened = open_blended("cellular", 25 + 7 * radii[n], radii[n]);
        float *biomes = sample(&opened, "biome", area(margin));
        float *heights = sample(&opened, "height", area(0));
        size_t checked = 0;
        for (int i = 0; i < SAMPLES; i += 7) {
            const int row = i / SIDE;
            if (is_alone(biomes, margin, i % SIDE, row)) {
                const int biome = (int)biomes[row * (SIDE + 2 * margin) + i % SIDE];
                const float own = sample_at(&opened, HEIGHTS[biome], i % SIDE - 90, row - 110);
                assert_near(heights[i], own * 70.0F, 0);
                checked++;
            }
        }
        assert_true(checked > 200);
        free(biomes);
        free(heights);
        close_scene(&opened);
    }
}

static void the_height_is_the_weighted_sum_and_splats_are_the_heaviest(void **state) {
    (void)state;
    scene opened = open_blended("cellular", 20, 24);
    for (int n = 0; n < 300; n++) {
        const double x = n * 7.3;
        const double y = n * -3.1;
        double sum = 0;
        float weights[BIOMES];
        for (size_t b = 0; b < BIOMES; b++) {
            weights[b] = sample_at(&opened, WEIGHTS[b], x, y);
            sum += 70.0 * weights[b] * sample_at(&opened, HEIGHTS[b], x, y);
        }
        assert_near(sample_at(&opened, "height", x, y), sum, 1e-4);
        assert_near(sample_at(&opened, "base_height", x, y), sum, 1e-4);
        assert_near(sample_at(&opened, "water", x, y), fmax(9 - sum, 0), 1e-4);
        for (int slot = 0; slot < 4; slot++) {
            size_t heaviest = 0;
            for (size_t b = 1; b < BIOMES; b++) {
                heaviest = weights[b] > weights[heaviest] ? b : heaviest;
            }
            assert_near(sample_at(&opened, json("splat_weight:%d", slot), x, y), weights[heaviest],
                        0);
            const float named = sample_at(&opened, json("splat_biome:%d", slot), x, y);
            assert_near(named,
                        weights[heaviest] > 0 ? (float)heaviest
                                              : sample_at(&opened, "splat_biome:0", x, y),
                        0);
            weights[heaviest] = 0;
        }
    }
    close_scene(&opened);
}

static void an_approximate_grid_stays_close_and_is_exact_at_fine_steps(void **state) {
    (void)state;
    static const double steps[] = {1, 4, 9, 20, 50};
    scene opened = open_blended("value", 600, 32);
    for (size_t n = 0; n < COUNT(steps); n++) {
        fwl_grid grid = grid_of(0, 0, steps[n], SIDE, SIDE);
        float *exact = sample(&opened, "height", grid);
        grid.flags = FWL_GRID_APPROXIMATE;
        float *rough = sample(&opened, "height", grid);
        double error = 0;
        for (size_t i = 0; i < SAMPLES; i++) {
            error += fabs((double)exact[i] - rough[i]) / SAMPLES;
        }
        assert_true(steps[n] <= 4 ? error == 0 : error > 0 && error < 3);
        free(exact);
        free(rough);
    }
    close_scene(&opened);
}

static void a_plane_has_its_slope_and_normal(void **state) {
    (void)state;
    scene opened = open_scene(json("{'format': 1, 'amplitude': 2, 'biomes': [{'name': 'a',"
                                   "'height': '1.5 * (x - 1e11) - 2 * y'}]}"),
                              1, NULL);
    assert_near(sample_at(&opened, "slope", 1e11 + 3, 5), 5, 1e-6);
    assert_near(sample_at(&opened, "normal_x", 1e11 + 3, 5), -3 / sqrt(26), 1e-6);
    assert_near(sample_at(&opened, "normal_y", 1e11 + 3, 5), 4 / sqrt(26), 1e-6);
    assert_near(sample_at(&opened, "normal_z", 1e11 + 3, 5), 1 / sqrt(26), 1e-6);
    close_scene(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weights_sum_to_one_and_match_a_plain_gaussian),
        cmocka_unit_test(between_two_flat_biomes_the_height_rises_smoothly_from_one_to_the_other),
        cmocka_unit_test(away_from_borders_the_height_is_exactly_the_biomes_own),
        cmocka_unit_test(the_height_is_the_weighted_sum_and_splats_are_the_heaviest),
        cmocka_unit_test(an_approximate_grid_stays_close_and_is_exact_at_fine_steps),
        cmocka_unit_test(a_plane_has_its_slope_and_normal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
