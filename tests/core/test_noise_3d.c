// Noises and expressions of three dimensions.
#include "support.h"

enum { SIDE = 40, SAMPLES = SIDE * SIDE * SIDE };

static const char *const KINDS[] = {"'perlin'", "'value'", "'cellular'",
                                    "'cellular', 'cell': 'edge'", "'cellular', 'cell': 'value'"};
static const size_t STRIDES[] = {1, SIDE, (size_t)SIDE *SIDE};

static scene open_noise(const char *kind, const char *keys, uint64_t seed) {
    return open_scene(json("{'format': 1, 'fields': {'n': {'noise': %s, 'dimensions': 3, %s}}, "
                           "'biomes': [{'name': 'a'}]}",
                           kind, keys),
                      seed, NULL);
}

static float *cube(const scene *opened, double x, double y, double z, double step) {
    return sample_volume(opened, "n", volume_over(grid_of(x, y, step, SIDE, SIDE), z, SIDE));
}

static void expressions_take_z_at_any_height(void **state) {
    (void)state;
    scene opened = open_scene(json("{'format': 1, 'fields': {'flat': 'x + y', 'up': 'z - 1e11', "
                                   "'both': 'flat + 2 * up'}, 'biomes': [{'name': 'a'}]}"),
                              1, NULL);
    float *values = sample_volume(&opened, "both", volume_over(grid_of(3, 5, 0.25, 2, 1), 1e11, 3));
    const float expected[] = {8, 8.25F, 8.5F, 8.75F, 9, 9.25F};
    assert_memory_equal(values, expected, sizeof expected);
    assert_true(sample_at(&opened, "up", 3, 5) == -1e11F);
    const char *const names[] = {"flat", "up", "both"};
    for (size_t n = 0; n < COUNT(names); n++) {
        const uint32_t channel = find(&opened, FWL_KIND_CHANNEL, names[n]);
        assert_int_equal(entry_of(&opened, FWL_KIND_CHANNEL, channel).flags,
                         n > 0 ? FWL_ENTRY_VOLUMETRIC : 0);
    }
    free(values);
    close_scene(&opened);
}

static void a_field_or_trait_named_z_keeps_its_meaning(void **state) {
    (void)state;
    for (size_t n = 0; n < 2; n++) {
        scene opened = open_scene(
            json("{'format': 1, '%s': {'z': 7}, 'biomes': [{'name': 'a', 'height': 'z + 1'}]}",
                 n ? "traits" : "fields"),
            1, NULL);
        float *values =
            sample_volume(&opened, "height", volume_over(grid_of(0, 0, 1, 1, 1), 50, 2));
        assert_true(values[0] == 8 && values[1] == 8);
        free(values);
        close_scene(&opened);
    }
}

static void what_is_seen_from_above_cannot_vary_with_z(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"", "'height': 'z'", "", "biomes[0].height"},
        {"", "'height': 'derived'", "", "biomes[0].height"},
        {"", "'height': {'noise': 'value', 'scale': 9, 'dimensions': 3}", "", "height.dimensions"},
        {"", "'when': 'solid > 0'}, {'name': 'b'", "", "biomes[0].when"},
        {", 's': {'shape': 'patches', 'spacing': 9, 'size': 3, 'where': 'derived > 0'}",
         "'height': 1", "", "fields.s.where"},
        {"", "'height': 1", ", 'climate': {'rain': 'derived'}", "climate"},
        {"", "'height': 1", ", 'climate': {'height': 'z'}", "climate"},
        {"", "'height': 1", ", 'spawn': {'where': 'solid > 0'}", "spawn.where"},
        {"", "'height': 1", ", 'rivers': {'rain': 'derived'}", "rivers.rain"}};
    for (size_t n = 0; n < COUNT(cases); n++) {
        expect_refusal(json("{'format': 1, 'fields': {'derived': 'solid + 1', 'solid': {'noise': "
                            "'perlin', 'scale': 9, 'dimensions': 3}%s}, "
                            "'biomes': [{'name': 'a', %s}]%s}",
                            cases[n][0], cases[n][1], cases[n][2]),
                       cases[n][3], "seen from above");
    }
}

static void rings_and_simplex_noise_have_no_z(void **state) {
    (void)state;
    static const char *const recipe =
        "{'format': 1, %s 'fields': {'n': %s}, 'biomes': [{'name': 'a'}]}";
    static const char *const ring = "'ring': {'circumference': 99, 'segment_length': 9},";
    expect_refusal(json(recipe, ring, "'z'"), "fields.n", "a ring has no z");
    expect_refusal(json(recipe, ring, "{'noise': 'perlin', 'scale': 9, 'dimensions': 3}"),
                   "fields.n.dimensions", "a ring has no z");
    expect_refusal(json(recipe, "", "{'noise': 'simplex', 'scale': 9, 'dimensions': 3}"),
                   "fields.n.dimensions", "only two dimensions");
}

/// The mean square change between neighbours along an axis.
static double roughness(const float *values, size_t axis) {
    double sum = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        sum += i / STRIDES[axis] % SIDE ? pow(values[i] - values[i - STRIDES[axis]], 2) : 0;
    }
    return sum / SAMPLES;
}

static void noises_are_alike_along_each_axis_and_far_away(void **state) {
    (void)state;
    for (size_t k = 0; k < 2 * COUNT(KINDS); k++) {
        scene opened =
            open_noise(KINDS[k / 2], k % 2 ? "'scale': 1, 'warp': 1.5" : "'scale': 1", 3);
        float *near = cube(&opened, 0, 0, 0, 0.40625);
        float *far = cube(&opened, 1e11, -9e11, 9.9e11, 0.40625);
        for (size_t axis = 0; axis < 3; axis++) {
            assert_near(roughness(near, axis) / roughness(near, 0), 1, 0.12);
            assert_near(roughness(far, axis) / roughness(near, 0), 1, 0.12);
        }
        free(near);
        free(far);
        close_scene(&opened);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_take_z_at_any_height),
        cmocka_unit_test(a_field_or_trait_named_z_keeps_its_meaning),
        cmocka_unit_test(what_is_seen_from_above_cannot_vary_with_z),
        cmocka_unit_test(rings_and_simplex_noise_have_no_z),
        cmocka_unit_test(noises_are_alike_along_each_axis_and_far_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
