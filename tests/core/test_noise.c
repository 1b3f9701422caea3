// The noises: their detail, their independence, their ranges and their spread.
#include "support.h"

enum { SIDE = 256, SAMPLES = SIDE * SIDE };

static const char *const KINDS[] = {"'perlin'",
                                    "'value'",
                                    "'simplex'",
                                    "'cellular'",
                                    "'cellular', 'cell': 'edge'",
                                    "'cellular', 'cell': 'value'"};
static const size_t CONTINUOUS_KINDS = COUNT(KINDS) - 1;

static scene open_noise(const char *kind, const char *keys, uint64_t seed) {
    return open_scene(
        json("{'format': 1, 'fields': {'n': {'noise': %s, %s}}, 'biomes': [{'name': 'a'}]}", kind,
             keys),
        seed, NULL);
}

/// With one site per cell, distances are a little shorter in the middle of every cell.
static double chance_likeness(size_t kind) {
    return kind == 3 || kind == 4 ? 0.15 : 0.025;
}

static float *square(const scene *opened, double x, double y, double step) {
    return sample(opened, "n", grid_of(x, y, step, SIDE, SIDE));
}

/// The mean and the largest change between neighbours in a row, and how many do not change.
static void measure_steps(const float *values, double results[3]) {
    results[0] = results[1] = results[2] = 0;
    for (size_t i = 1; i < SAMPLES; i++) {
        const double change = i % SIDE ? fabs((double)values[i] - values[i - 1]) : NAN;
        if (!isnan(change)) {
            results[0] += change / SAMPLES;
            results[1] = fmax(results[1], change);
            results[2] += change == 0;
        }
    }
}

static void terrain_far_away_is_as_detailed_as_at_the_origin(void **state) {
    (void)state;
    for (size_t k = 0; k < CONTINUOUS_KINDS; k++) {
        scene opened = open_noise(KINDS[k], "'scale': 0.25, 'octaves': 2, 'warp': 0.05", 1);
        float *near = square(&opened, 0, 0, 0.03125);
        float *far = square(&opened, 1e11, -9.99e11, 0.03125);
        double at_origin[3];
        double far_out[3];
        measure_steps(near, at_origin);
        measure_steps(far, far_out);
        assert_near(far_out[0] / at_origin[0], 1, 0.1);
        assert_near(far_out[2], 0, SAMPLES / 1000.0);
        free(near);
        free(far);
        close_scene(&opened);
    }
}

static void nothing_repeats(void **state) {
    (void)state;
    static const double cells[] = {16,     256,    289,    4096,   65536, 0x1p20,
                                   0x1p22, 0x1p24, 0x1p30, 0x1p31, 0x1p32};
    for (size_t k = 0; k < COUNT(KINDS); k++) {
        scene opened = open_noise(KINDS[k], "'scale': 1", 7);
        float *here = square(&opened, 0, 0, 2.75);
        for (size_t n = 0; n < 3 * COUNT(cells); n++) {
            const double shift = cells[n / 3];
            float *there = square(&opened, n % 3 == 0 ? 0 : shift, n % 3 == 1 ? 0 : shift, 2.75);
            assert_near(correlation(here, there, SAMPLES), 0, chance_likeness(k));
            free(there);
        }
        free(here);
        close_scene(&opened);
    }
}

static void each_bit_of_the_seed_gives_an_unrelated_world(void **state) {
    (void)state;
    for (size_t k = 0; k < COUNT(KINDS); k++) {
        scene first = open_noise(KINDS[k], "'scale': 3", 12345);
        float *base = square(&first, 0, 0, 7);
        for (int bit = 63; bit >= 0; bit -= k == 0 ? 1 : 31) {
            scene other = open_noise(KINDS[k], "'scale': 3", 12345 ^ (UINT64_C(1) << bit));
            float *values = square(&other, 0, 0, 7);
            assert_near(correlation(base, values, SAMPLES), 0, chance_likeness(k));
            free(values);
            close_scene(&other);
        }
        free(base);
        close_scene(&first);
    }
}

static void noise_has_no_jumps_even_where_lattice_keys_start_afresh(void **state) {
    (void)state;
    static const double places[] = {0, 0x1p20, 0x1p21, -0x1p21};
    for (size_t n = 0; n < CONTINUOUS_KINDS * COUNT(places); n++) {
        scene opened = open_noise(KINDS[n / COUNT(places)], "'scale': 1", 4);
        const double place = places[n % COUNT(places)] - 2;
        float *values = square(&opened, place, place, 1.0 / 64);
        double steps[3];
        measure_steps(values, steps);
        assert_near(steps[1], 0, 7.0 / 64);
        free(values);
        close_scene(&opened);
    }
}

static void noise_keeps_to_its_range_without_being_clipped(void **state) {
    (void)state;
    static const char *const fractals[] = {"fbm", "ridged", "billow"};
    for (size_t n = 0; n < 3 * COUNT(fractals); n++) {
        char keys[128];
        snprintf(keys, sizeof keys, "'scale': 9, 'fractal': '%s', 'range': [0.1, 0.7]",
                 fractals[n % 3]);
        scene opened = open_noise(KINDS[n / 3], keys, 2);
        float *values = square(&opened, 0, 0, 13.1);
        double low = 1;
        double high = 0;
        double at_ends = 0;
        for (size_t i = 0; i < SAMPLES; i++) {
            low = fmin(low, values[i]);
            high = fmax(high, values[i]);
            at_ends += values[i] < 0.1000001 || values[i] > 0.6999999;
        }
        assert_true(low >= 0.1 && high <= 0.7 && high - low > 0.35);
        assert_near(at_ends / SAMPLES, 0, 0.002);
        free(values);
        close_scene(&opened);
    }
}

static void even_spread_gives_each_tenth_of_the_range_a_tenth_of_the_world(void **state) {
    (void)state;
    static const char *const shapes[] = {"'octaves': 1", "'octaves': 6, 'warp': 40",
                                         "'octaves': 4, 'fractal': 'ridged'"};
    for (size_t n = 0; n < COUNT(KINDS) * COUNT(shapes); n++) {
        char keys[128];
        snprintf(keys, sizeof keys, "'scale': 100, 'range': [0, 1], 'spread': 'even', %s",
                 shapes[n % COUNT(shapes)]);
        scene opened = open_noise(KINDS[n / COUNT(shapes)], keys, n);
        float *values = square(&opened, 0, 0, 331.3);
        for (int tenth = 1; tenth < 10; tenth++) {
            double below = 0;
            for (size_t i = 0; i < SAMPLES; i++) {
                below += values[i] < tenth / 10.0;
            }
            assert_near(below / SAMPLES, tenth / 10.0, 0.012);
        }
        free(values);
        close_scene(&opened);
    }
}

static void slopes_favour_no_direction(void **state) {
    (void)state;
    for (size_t k = 0; k < CONTINUOUS_KINDS; k++) {
        scene opened = open_noise(KINDS[k], "'scale': 64", 6);
        float *here = square(&opened, 0, 0, 151.3);
        double energies[4] = {0};
        for (int turn = 0; turn < 4; turn++) {
            float *there = square(&opened, 4 * cos(turn * atan(1)), 4 * sin(turn * atan(1)), 151.3);
            for (size_t i = 0; i < SAMPLES; i++) {
                energies[turn] += pow((double)there[i] - here[i], 2);
            }
            assert_near(energies[turn] / energies[0], 1, 0.06);
            free(there);
        }
        free(here);
        close_scene(&opened);
    }
}

static void octaves_add_finer_noise_at_the_gain(void **state) {
    (void)state;
    scene one = open_noise("'perlin'", "'scale': 96", 8);
    scene two =
        open_noise("'perlin'", "'scale': 96, 'octaves': 2, 'gain': 0.25, 'lacunarity': 3", 8);
    scene fine = open_noise("'perlin'", "'scale': 32", 9);
    float *first = square(&one, 0, 0, 5);
    float *second = square(&two, 0, 0, 5);
    float *alike = square(&fine, 0, 0, 5);
    for (size_t i = 0; i < SAMPLES; i++) {
        second[i] = (second[i] * 1.25F - first[i]) / 0.25F;
    }
    double found[3];
    double expected[3];
    measure_steps(second, found);
    measure_steps(alike, expected);
    assert_near(found[0] / expected[0], 1, 0.05);
    free(first);
    free(second);
    free(alike);
    close_scene(&one);
    close_scene(&two);
    close_scene(&fine);
}

static void a_warp_moves_only_the_octaves_that_it_bends(void **state) {
    (void)state;
    static const char *const keys[] = {
        "'scale': 50", "'scale': 50, 'warp': 40", "'scale': 50, 'octaves': 2, 'gain': 1",
        "'scale': 50, 'octaves': 2, 'gain': 1, 'warp': {'amount': 40, 'bends': 1}"};
    float *values[4];
    for (size_t n = 0; n < 4; n++) {
        scene opened = open_noise("'perlin'", keys[n], 3);
        values[n] = square(&opened, 0, 0, 9);
        close_scene(&opened);
    }
    assert_near(correlation(values[0], values[1], SAMPLES), 0.45, 0.3);
    for (size_t i = 0; i < SAMPLES; i++) {
        assert_near(2 * values[3][i] - values[1][i], 2 * values[2][i] - values[0][i], 1e-6);
    }
    for (size_t n = 0; n < 4; n++) {
        free(values[n]);
    }
}

static void a_field_depends_on_its_name_and_on_no_other_field(void **state) {
    (void)state;
    scene alone = open_noise("'perlin'", "'scale': 5", 1);
    scene among = open_scene(json("{'format': 1, 'traits': {'t': [0, 1]}, 'fields': {"
                                  "'m': {'noise': 'perlin', 'scale': 5},"
                                  "'n': {'noise': 'perlin', 'scale': 5}},"
                                  "'biomes': [{'name': 'b'}, {'name': 'a'}]}"),
                             1, NULL);
    float *before = square(&alone, 0, 0, 7);
    float *after = square(&among, 0, 0, 7);
    float *twin = sample(&among, "m", grid_of(0, 0, 7, SIDE, SIDE));
    assert_memory_equal(before, after, SAMPLES * sizeof(float));
    assert_near(correlation(after, twin, SAMPLES), 0, 0.05);
    free(before);
    free(after);
    free(twin);
    close_scene(&alone);
    close_scene(&among);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terrain_far_away_is_as_detailed_as_at_the_origin),
        cmocka_unit_test(nothing_repeats),
        cmocka_unit_test(each_bit_of_the_seed_gives_an_unrelated_world),
        cmocka_unit_test(noise_has_no_jumps_even_where_lattice_keys_start_afresh),
        cmocka_unit_test(noise_keeps_to_its_range_without_being_clipped),
        cmocka_unit_test(even_spread_gives_each_tenth_of_the_range_a_tenth_of_the_world),
        cmocka_unit_test(slopes_favour_no_direction),
        cmocka_unit_test(octaves_add_finer_noise_at_the_gain),
        cmocka_unit_test(a_warp_moves_only_the_octaves_that_it_bends),
        cmocka_unit_test(a_field_depends_on_its_name_and_on_no_other_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
