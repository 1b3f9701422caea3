// Noises and expressions of three dimensions.
#include "../../src/base/hash.h"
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
    expect_refusal(json(recipe, ring, "'z'"), "fields.n", "unknown field");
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

// The noises once more, a sample at a time in doubles, as textbooks give them.

static const int GRADIENTS[16][3] = {
    {184, 85, 469},    {-281, -292, -311}, {467, -188, -85}, {-210, -108, 453},
    {-462, 193, -102}, {213, -78, -458},   {298, 307, -279}, {-460, -209, 75},
    {-309, 282, 294},  {-96, 465, -190},   {455, 204, 112},  {107, -455, -207},
    {79, 458, 213},    {292, -297, 296},   {-91, -468, 184}, {-187, 102, -465}};

/// A position in one octave's lattice.
typedef struct lattice_position {
    double t[3];
    uint32_t keys[3], key_steps[3];
} lattice_position;

/// For the field "n", near the origin.
static lattice_position locate(uint64_t seed, size_t kind, uint64_t octave, double scale,
                               const double xyz[3]) {
    const uint64_t stream = fwl_hash(fwl_hash(0, seed), fwl_hash_text(fwl_hash(0, 3), "n"));
    lattice_position found = {
        .key_steps = {0x9E3779B1U * (kind == 1 ? 2 : 1), 0x6C8E9CF5U, 0xB5297A4DU}};
    for (size_t axis = 0; axis < 3; axis++) {
        const uint64_t own = fwl_hash(stream, axis < 2 ? 2 * octave + axis : 51 + octave);
        const double place = xyz[axis] / scale + (uint32_t)own * 0x1p-32;
        found.t[axis] = place - floor(place);
        found.keys[axis] =
            (uint32_t)fwl_hash(own, 0) + (uint32_t)(int32_t)floor(place) * found.key_steps[axis];
    }
    return found;
}

static uint32_t hash_at(const lattice_position *at, const int corner[3]) {
    uint32_t key = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        key ^= at->keys[axis] + (uint32_t)corner[axis] * at->key_steps[axis];
    }
    return key * 0xA3D95A6BU;
}

static uint32_t stir(uint32_t hash) {
    return (hash ^ hash >> 15) * 0x2C1B3C6DU;
}

static double plain_perlin(const lattice_position *at) {
    double sum = 0;
    for (int n = 0; n < 8; n++) {
        const int corner[] = {n % 2, n / 2 % 2, n / 4};
        const int *gradient = GRADIENTS[hash_at(at, corner) >> 28];
        double weight = 1;
        double dot = 0;
        for (size_t axis = 0; axis < 3; axis++) {
            const double offset = at->t[axis] - corner[axis];
            const double t = fabs(offset);
            weight *= 1 - (6 * pow(t, 5) - 15 * pow(t, 4) + 10 * pow(t, 3));
            // The components are packed, so each has the next in its low bits.
            const double next = axis < 2 ? (gradient[axis + 1] & 1023) / 1024.0 : 0;
            dot += (gradient[axis] + next) / 512 * offset;
        }
        sum += weight * dot;
    }
    return 1.236 * sum;
}

static double plain_noise(size_t kind, const lattice_position *at) {
    double sum = 0;
    double nearest[] = {9, 9};
    double value = 0;
    for (int n = 0; n < 27; n++) {
        const int cell[] = {n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1};
        const uint32_t hash = hash_at(at, cell);
        const uint32_t jitters[] = {hash, stir(hash), stir(hash) << 16};
        double weight = 1;
        double square = 0;
        for (size_t axis = 0; axis < 3; axis++) {
            const double offset = cell[axis] + 0.5 - at->t[axis];
            weight *= cell[axis] ? pow(1.5 - fabs(offset), 2) / 2 : 0.75 - offset * offset;
            square += pow(offset + 0.45 * (int32_t)jitters[axis] * 0x1p-31, 2);
        }
        sum += weight * (int32_t)stir(hash) * 0x1p-31;
        value = square < nearest[0] ? (int32_t)stir(stir(hash)) * 0x1p-31 : value;
        nearest[1] = fmin(nearest[1], fmax(nearest[0], square));
        nearest[0] = fmin(nearest[0], square);
    }
    const double first = fmin(sqrt(nearest[0]) / 1.05, 1);
    const double second = fmin(sqrt(nearest[1]) / 1.05, 1);
    return (double[]){plain_perlin(at), sum, 2 * first - 1, 2 * (second - first) - 1, value}[kind];
}

static void each_noise_is_its_plain_formula(void **state) {
    (void)state;
    enum { COLUMNS = 16, ROWS = 11, SLICES = 13, SEED = 5 };
    for (size_t kind = 0; kind < COUNT(KINDS); kind++) {
        scene opened = open_noise(KINDS[kind], "'scale': 16, 'octaves': 3", SEED);
        float *values = sample_volume(
            &opened, "n", volume_over(grid_of(-9, -7, 1.75, COLUMNS, ROWS), -11, SLICES));
        for (int n = 0; n < COLUMNS * ROWS * SLICES; n++) {
            const div_t row = div(n, COLUMNS);
            const div_t slice = div(row.quot, ROWS);
            const double xyz[] = {row.rem * 1.75 - 9, slice.rem * 1.75 - 7, slice.quot * 1.75 - 11};
            double sum = 0;
            for (uint32_t octave = 0; octave < 3; octave++) {
                const lattice_position at = locate(SEED, kind, octave, 16 >> octave, xyz);
                sum += plain_noise(kind, &at) * (4 >> octave) / 7;
            }
            assert_near(values[n], sum, 5e-6);
        }
        free(values);
        close_scene(&opened);
    }
}

/// The sums are not clamped, so this rests on the gradients alone.
static void perlin_noise_cannot_leave_its_range(void **state) {
    (void)state;
    enum { STEPS = 40 };
    double peak = 0;
    for (int n = 0; n < STEPS * STEPS * STEPS; n++) {
        const int steps[] = {n % STEPS, n / STEPS % STEPS, n / STEPS / STEPS};
        double sum = 0;
        for (int corner = 0; corner < 8; corner++) {
            double weight = 1;
            double dots[16] = {0};
            for (int axis = 0; axis < 3; axis++) {
                const double offset = (double)steps[axis] / STEPS - (corner >> axis & 1);
                const double t = fabs(offset);
                weight *= 1 - t * t * t * (t * (6 * t - 15) + 10);
                for (size_t g = 0; g < 16; g++) {
                    dots[g] += GRADIENTS[g][axis] * offset;
                }
            }
            double largest = 0;
            for (size_t g = 0; g < 16; g++) {
                largest = dots[g] > largest ? dots[g] : largest;
            }
            sum += weight * largest;
        }
        peak = fmax(peak, sum * 1.236 / 512);
    }
    assert_near(peak, 0.9975, 0.002);
}

static void perlin_noise_prefers_no_direction(void **state) {
    (void)state;
    scene opened = open_noise(KINDS[0], "'scale': 1", 9);
    float *here = cube(&opened, 0, 0, 0, 1.37);
    double along_x = 0;
    // Along the axes, the faces' diagonals and the cell's.
    for (int n = 1; n < 14; n++) {
        const int way[] = {(n + 13) % 3 - 1, (n + 13) / 3 % 3 - 1, (n + 13) / 9 - 1};
        const double length = sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
        for (int far = 0; far < 2; far++) {
            const double shift = far ? 3 : 0.25 / length;
            float *there = cube(&opened, way[0] * shift, way[1] * shift, way[2] * shift, 1.37);
            const double likeness = correlation(here, there, SAMPLES);
            along_x = n == 1 && !far ? likeness : along_x;
            assert_near(likeness, far ? 0 : along_x, 0.02);
            free(there);
        }
    }
    assert_true(along_x > 0.5);
    free(here);
    close_scene(&opened);
}

static void an_even_spread_fills_its_range_evenly(void **state) {
    (void)state;
    for (size_t kind = 0; kind < COUNT(KINDS); kind++) {
        // The flat noise has the same octaves, and must not lend its spread.
        scene opened = open_scene(
            json("{'format': 1, 'fields': {'flat': {'noise': %s, 'scale': 1, 'spread': 'even'}, "
                 "'n': {'noise': %s, 'dimensions': 3, 'scale': 1, 'spread': 'even', "
                 "'range': [0, 10]}}, 'biomes': [{'name': 'a'}]}",
                 KINDS[kind], KINDS[kind]),
            2, NULL);
        float *values = cube(&opened, 0, 0, 0, 1.37);
        double shares[10] = {0};
        for (size_t i = 0; i < SAMPLES; i++) {
            assert_true(values[i] >= 0 && values[i] <= 10);
            shares[(int)fmin(values[i], 9)] += 1.0 / SAMPLES;
        }
        for (size_t n = 0; n < COUNT(shares); n++) {
            assert_near(shares[n], 0.1, 0.01);
        }
        free(values);
        close_scene(&opened);
    }
}

static void a_volume_of_noise_keeps_to_the_outputs_layout(void **state) {
    (void)state;
    enum { COLUMNS = 32, ROWS = 3, SLICES = 4, BYTES = 4096 };
    // The type, then in bytes the start, the sample stride and the row stride.
    static const uint32_t layouts[][4] = {{FWL_TYPE_F32, 0, 4, 160},
                                          {FWL_TYPE_F32, 1, 4, 160},
                                          {FWL_TYPE_F32, 0, 4, 131},
                                          {FWL_TYPE_F32, 4, 8, 256},
                                          {FWL_TYPE_F64, 0, 8, 256}};
    scene opened = open_noise(KINDS[0], "'scale': 7, 'octaves': 2", 1);
    const fwl_volume volume = volume_over(grid_of(0, 0, 1, COLUMNS, ROWS), 0, SLICES);
    float *values = sample_volume(&opened, "n", volume);
    for (size_t n = 0; n < COUNT(layouts); n++) {
        const uint32_t *layout = layouts[n];
        char *found = allocate(2, BYTES);
        char *expected = found + BYTES + layout[1];
        const fwl_output output = {.size = sizeof output,
                                   .channel = find(&opened, FWL_KIND_CHANNEL, "n"),
                                   .type = layout[0],
                                   .sample_stride = layout[2],
                                   .row_stride = layout[3],
                                   .capacity = BYTES - layout[1],
                                   .data = found + layout[1]};
        assert_int_equal(fwl_fill_volume(opened.context, &volume, &output, 1, NULL), FWL_OK);
        for (size_t i = 0; i < (size_t)COLUMNS * ROWS * SLICES; i++) {
            const bool is_wide = layout[0] == FWL_TYPE_F64;
            memcpy(expected + i / COLUMNS * layout[3] + i % COLUMNS * layout[2],
                   is_wide ? (void *)&(double){values[i]} : &values[i], is_wide ? 8 : 4);
        }
        assert_memory_equal(found, found + BYTES, BYTES);
        free(found);
    }
    free(values);
    close_scene(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_take_z_at_any_height),
        cmocka_unit_test(a_field_or_trait_named_z_keeps_its_meaning),
        cmocka_unit_test(what_is_seen_from_above_cannot_vary_with_z),
        cmocka_unit_test(rings_and_simplex_noise_have_no_z),
        cmocka_unit_test(noises_are_alike_along_each_axis_and_far_away),
        cmocka_unit_test(each_noise_is_its_plain_formula),
        cmocka_unit_test(perlin_noise_cannot_leave_its_range),
        cmocka_unit_test(perlin_noise_prefers_no_direction),
        cmocka_unit_test(an_even_spread_fills_its_range_evenly),
        cmocka_unit_test(a_volume_of_noise_keeps_to_the_outputs_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
