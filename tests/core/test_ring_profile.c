// A ring's segments, their midpoint profiles and their joins.
#include "test_ring.h"

static const char ONE_TYPE[] =
    "{'format': 1, 'ring': {'circumference': %.17g, 'segment_length': [%.17g, %.17g]},"
    "'biomes': [{'name': 'peaks', 'height': {'noise': 'midpoint', 'displacement': 100,"
    "'gain': %g, %s}}]}";

// ---- Midpoint displacement, the plain way -------------------------------------------------------

typedef struct plain_profile {
    uint32_t key;
    double gain;
    bool stays_above;
    double *offsets; ///< From the line between the ends.
} plain_profile;

static uint64_t branch(uint64_t stream, uint64_t value) {
    uint64_t hash = stream + (value + 1) * 0x9E3779B97F4A7C15U;
    hash = (hash ^ hash >> 30) * 0xBF58476D1CE4E5B9U;
    hash = (hash ^ hash >> 27) * 0x94D049BB133111EBU;
    return hash ^ hash >> 31;
}

static uint32_t key_of(uint64_t seed, const char *biome, size_t segment) {
    enum { HEIGHT_STREAM = 6 };
    uint64_t name = branch(0, HEIGHT_STREAM);
    for (size_t n = 0; n <= strlen(biome); n++) {
        name = branch(name, (unsigned char)biome[n]);
    }
    return (uint32_t)(branch(branch(branch(0, seed), name), segment) >> 32);
}

/// From -1 up to 1. The root is node 1, and the halves of node n are 2n and 2n + 1.
static double move_of(uint32_t key, uint32_t node) {
    uint32_t hash = node * 0x9E3779B9U + key;
    hash = (hash ^ hash >> 16) * 0x7FEB352DU;
    hash = (hash ^ hash >> 15) * 0x846CA68BU;
    return hash * 0x1p-31 - (hash >> 31 ? 2 : 0);
}

static void displace(const plain_profile *plain, size_t left, size_t right, uint32_t node,
                     double range) {
    if (right - left < 2) {
        return;
    }
    const size_t middle = (left + right) / 2;
    const double offset =
        (plain->offsets[left] + plain->offsets[right]) / 2 + range * move_of(plain->key, node);
    plain->offsets[middle] = plain->stays_above ? fabs(offset) : offset;
    displace(plain, left, middle, 2 * node, range * plain->gain);
    displace(plain, middle, right, 2 * node + 1, range * plain->gain);
}

static void compare_segment(const scene *opened, const fwl_feature *segment, plain_profile plain,
                            int levels) {
    const double length = segment->bounds[2];
    const size_t stretches = (size_t)1 << (levels < 0 ? (int)floor(log2(length)) : levels);
    plain.offsets = allocate(stretches + 1, sizeof(double));
    displace(&plain, 0, stretches, 1, 100);
    const double start = sample_at(opened, "height", segment->x, 0);
    const double end = sample_at(opened, "height", segment->x + length, 0);
    const size_t count = (size_t)ceil(length * 4);
    float *heights = ring_row(opened, "height", segment->x, 0.25, count);
    for (size_t i = 0; i < count; i++) {
        const double share = (double)i / 4 / length;
        const double along = share * (double)stretches;
        const double *offset = plain.offsets + (size_t)along;
        const double between = offset[0] + (offset[1] - offset[0]) * (along - floor(along));
        assert_near(heights[i], start + (end - start) * share + between, 2e-4);
    }
    free(heights);
    free(plain.offsets);
}

static void the_profile_is_plain_recursive_midpoint_displacement(void **state) {
    (void)state;
    const double gains[] = {0, 0.35, 0.5, 0.65, 1};
    const int depths[] = {-1, 0, 1, 4, 9, 14};
    for (size_t n = 0; n < COUNT(gains) * COUNT(depths) * 2; n++) {
        const double gain = gains[n % COUNT(gains)];
        const int levels = depths[n / COUNT(gains) % COUNT(depths)];
        const bool stays_above = n >= COUNT(gains) * COUNT(depths);
        char keys[64];
        const int length =
            snprintf(keys, sizeof keys, "'above_base': %s,", stays_above ? "true" : "false");
        if (levels >= 0) {
            snprintf(keys + length, sizeof keys - (size_t)length, "'levels': %d", levels);
        }
        const uint64_t seed = UINT64_MAX / 61 * n;
        scene opened =
            open_scene(json(ONE_TYPE, n % 2 ? 5003 : 4999.625, 90., 1300., gain, keys), seed, NULL);
        const ring_features segments = ring_lap(&opened, FWL_KIND_SEGMENT);
        for (size_t k = 0; k < segments.count; k++) {
            const plain_profile plain = {key_of(seed, "peaks", k), gain, stays_above, NULL};
            compare_segment(&opened, &segments.items[k], plain, levels);
        }
        free(segments.items);
        close_scene(&opened);
    }
}

// ---- Displacements, from the heights alone ------------------------------------------------------

typedef struct spread {
    double deviation, largest, share_up;
} spread;

/// Of how far the points `half` from a multiple of twice that lie from their neighbours' middle.
static spread spread_of_moves(const float *heights, size_t length, size_t half) {
    spread found = {0};
    const double count = (double)length / (double)(2 * half);
    for (size_t i = half; i < length; i += 2 * half) {
        const double move = heights[i] - ((double)heights[i - half] + heights[i + half]) / 2;
        found.deviation += move * move / count;
        found.largest = fmax(found.largest, fabs(move));
        found.share_up += (move > 0) / count;
    }
    found.deviation = sqrt(found.deviation);
    return found;
}

static void the_spread_of_displacements_falls_by_the_gain_at_each_level(void **state) {
    (void)state;
    enum { LEVELS = 8, POINTS = 1 << LEVELS, LENGTH = 20000 * POINTS };
    const double gains[] = {0.35, 0.5, 0.65, 0.9};
    for (size_t n = 0; n < COUNT(gains); n++) {
        scene opened = open_scene(
            json(ONE_TYPE, (double)LENGTH, (double)POINTS, (double)POINTS, gains[n], ""), n, NULL);
        float *heights = ring_row(&opened, "height", 0, 1, LENGTH + 1);
        double before = 0;
        for (int level = 0; level < LEVELS; level++) {
            const spread moves = spread_of_moves(heights, LENGTH, POINTS / 2 >> level);
            const double range = 100 * pow(gains[n], level);
            assert_near(moves.deviation / range, 1 / sqrt(3), 0.008);
            assert_true(moves.largest > 0.999 * range && moves.largest < range + 1e-4);
            assert_near(moves.share_up, 0.5, 0.015 / sqrt(1 << level));
            if (level > 0) {
                assert_near(moves.deviation / before / gains[n], 1, 0.015);
            }
            before = moves.deviation;
        }
        free(heights);
        close_scene(&opened);
    }
}

static void by_default_a_profile_goes_down_to_between_one_and_two_units(void **state) {
    (void)state;
    const double lengths[] = {8, 255, 256, 257, 700, 4095};
    for (size_t n = 0; n < COUNT(lengths); n++) {
        const double length = lengths[n];
        scene opened = open_scene(json(ONE_TYPE, length, length, length, 0.99, ""), 3, NULL);
        const size_t count = (size_t)length * 8;
        float *heights = ring_row(&opened, "height", 0, 0.125, count + 2);
        // A corner bends one sample, or the two that it lies between.
        double corners = 0;
        bool was_bent = false;
        for (size_t i = 1; i <= count; i++) {
            const bool is_bent = fabs(heights[i - 1] - 2.0 * heights[i] + heights[i + 1]) > 1e-3;
            corners += is_bent && !was_bent;
            was_bent = is_bent;
        }
        assert_true(length / corners >= 1 && length / corners < 2.01);
        free(heights);
        close_scene(&opened);
    }
}

static void above_base_keeps_mountains_above_the_base_line(void **state) {
    (void)state;
    enum { LENGTH = 200000 };
    for (int stays_above = 0; stays_above < 2; stays_above++) {
        scene opened = open_scene(
            json("{'format': 1, 'ring': {'circumference': %d, 'segment_length': [50, 400]},"
                 "'biomes': [{'name': 'peaks', 'height': {'noise': 'midpoint', 'base': 70,"
                 "'displacement': 100, 'gain': 0.7, 'above_base': %s}}, {'name': 'pit',"
                 "'height': -200}, {'name': 'low', 'height': {'noise': 'midpoint',"
                 "'displacement': 5, 'base': -30}}]}",
                 LENGTH, stays_above ? "true" : "false"),
            1, NULL);
        float *heights = ring_row(&opened, "height", 0, 1, LENGTH);
        float *biomes = ring_row(&opened, "biome", 0, 1, LENGTH);
        double lowest = INFINITY;
        double highest = -INFINITY;
        for (size_t i = 0; i < LENGTH; i++) {
            lowest = biomes[i] == 0 ? fmin(lowest, heights[i]) : lowest;
            highest = biomes[i] == 0 ? fmax(highest, heights[i]) : highest;
        }
        assert_true(stays_above ? lowest >= 70 - 1e-4 : lowest < -30);
        assert_true(highest > 170);
        free(heights);
        free(biomes);
        close_scene(&opened);
    }
}

// ---- Segments -----------------------------------------------------------------------------------

static void assert_lengths_fit(ring_features segments, const double plan[3]) {
    for (size_t k = 0; k < segments.count; k++) {
        const fwl_feature *segment = &segments.items[k];
        assert_true(segment->bounds[2] >= plan[1] && segment->bounds[2] <= plan[2]);
        assert_true(segment->bounds[0] == segment->x);
        assert_true(k == 0 || segment[-1].x + segment[-1].bounds[2] == segment->x);
    }
}

static void every_length_is_in_range_and_they_add_up_to_the_circumference(void **state) {
    (void)state;
    const double plans[][3] = {{20000, 400, 1200},
                               {20011, 400, 1200},
                               {9973.37109375, 100.5, 333.25},
                               {1000, 1000, 1000},
                               {777, 500, 1e9},
                               {1201, 400, 1200},
                               {12000, 400, 400},
                               {12001, 400, 401},
                               {12029, 400, 401},
                               {1003, 100, 101},
                               {8, 1, 8},
                               {101.5, 1, 1.0078125},
                               {801, 400, 799},
                               {65537.5, 1, 30000.5}};
    for (size_t n = 0; n < COUNT(plans); n++) {
        const double *plan = plans[n];
        scene opened = open_scene(json(HILLS_AND_SPIRES, plan[0], plan[1], plan[2]), 0, NULL);
        for (uint64_t seed = 1; seed <= 200; seed++) {
            ring_reseed(&opened, seed * seed << 40 | seed);
            const ring_features segments = ring_lap(&opened, FWL_KIND_SEGMENT);
            assert_lengths_fit(segments, plan);
            const fwl_feature *last = &segments.items[segments.count - 1];
            assert_true(segments.items[0].x == 0 && last->x + last->bounds[2] == plan[0]);
            free(segments.items);
        }
        close_scene(&opened);
    }
}

static void lengths_are_in_range_anywhere_on_a_huge_ring(void **state) {
    (void)state;
    const double plans[][3] = {{1e9, 400, 1200},
                               {1e12, 400, 1200},
                               {1e12 - 0.5, 1, 2},
                               {1e12, 1e8, 1e9},
                               {1e9 + 7, 9, 9.5}};
    uint64_t random = 1;
    for (size_t n = 0; n < COUNT(plans) * 4; n++) {
        const double *plan = plans[n / 4];
        scene opened = open_scene(json(HILLS_AND_SPIRES, plan[0], plan[1], plan[2]), n, NULL);
        const double width = 20 * plan[2];
        for (int trial = 0; trial < 20; trial++) {
            // The first stretch crosses the wrap.
            const double x = trial ? floor(next_random(&random) * (plan[0] - width)) : -width / 2;
            const ring_features segments =
                ring_list(&opened, ring_area(FWL_KIND_SEGMENT, 0, x, width));
            assert_lengths_fit(segments, plan);
            const fwl_feature *last = &segments.items[segments.count - 1];
            assert_true(segments.items[0].x <= x && last->x + last->bounds[2] >= x + width);
            free(segments.items);
        }
        close_scene(&opened);
    }
}

static void lengths_vary_over_their_range_and_the_last_is_like_any_other(void **state) {
    (void)state;
    enum { SEEDS = 1500, BINS = 4 };
    double shares[3][BINS] = {{0}};
    scene opened = open_scene(json(HILLS_AND_SPIRES, 20000., 400., 1200.), 0, NULL);
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        ring_reseed(&opened, seed);
        const ring_features segments = ring_lap(&opened, FWL_KIND_SEGMENT);
        const size_t picks[] = {0, segments.count / 3, segments.count - 1};
        for (size_t n = 0; n < COUNT(picks); n++) {
            const double length = segments.items[picks[n]].bounds[2];
            shares[n][(size_t)((length - 400) / 801 * BINS)] += 1.0 / SEEDS;
        }
        free(segments.items);
    }
    for (size_t n = 0; n < COUNT(shares) * BINS; n++) {
        assert_near(shares[n / BINS][n % BINS], 1.0 / BINS, 0.12);
    }
    for (size_t n = 0; n < COUNT(shares); n++) {
        assert_near(shares[n][0] + shares[n][1], 0.5, 0.04);
    }
    close_scene(&opened);
}

static void each_segment_holds_one_biome_and_shares_follow_the_weights(void **state) {
    (void)state;
    enum { LENGTH = 1000003 };
    const double weights[] = {3, 0, 1, 0.25, 5.75};
    scene opened = open_scene(
        json("{'format': 1, 'ring': {'circumference': %d, 'segment_length': [10, 40]}, 'biomes': ["
             "{'name': 'a', 'weight': 3}, {'name': 'b', 'weight': 0}, {'name': 'c'},"
             "{'name': 'd', 'weight': 0.25}, {'name': 'e', 'weight': 5.75}]}",
             LENGTH),
        1, NULL);
    const ring_features segments = ring_lap(&opened, FWL_KIND_SEGMENT);
    float *biomes = ring_row(&opened, "biome", 0, 1, LENGTH);
    float *own = ring_row(&opened, "weight:c", 0, 1, LENGTH);
    double shares[COUNT(weights)] = {0};
    double repeats = 0;
    for (size_t k = 0; k < segments.count; k++) {
        const fwl_feature *segment = &segments.items[k];
        for (size_t x = (size_t)segment->x; x < (size_t)(segment->x + segment->bounds[2]); x++) {
            assert_true(biomes[x] == (float)segment->index && own[x] == (segment->index == 2));
        }
        shares[segment->index] += segment->bounds[2] / LENGTH;
        repeats += k > 0 && segment[-1].index == segment->index;
    }
    double chance_of_repeat = 0;
    for (size_t n = 0; n < COUNT(weights); n++) {
        assert_near(shares[n], weights[n] / 10, 0.015 * sqrt(weights[n] / 10));
        chance_of_repeat += weights[n] * weights[n] / 100;
    }
    assert_near(repeats / (double)segments.count, chance_of_repeat, 0.01);
    assert_int_equal(find(&opened, FWL_KIND_SEGMENT, "d"), 3);
    free(own);
    free(biomes);
    free(segments.items);
    close_scene(&opened);
}

// ---- Joins --------------------------------------------------------------------------------------

/// The change across `x`, less what the slope just before it accounts for.
static double step_at(const scene *opened, const char *channel, double x) {
    float *near = ring_row(opened, channel, x - 2 * FWL_MIN_STEP, FWL_MIN_STEP, 3);
    const double step = fabs(near[2] - 2.0 * near[1] + near[0]);
    free(near);
    return step;
}

static void midpoint_segments_join_without_a_step_at_the_wrap_too(void **state) {
    (void)state;
    const double circumferences[] = {20000, 20011, 7919.37109375, 1201, 401};
    for (size_t n = 0; n < COUNT(circumferences); n++) {
        scene opened = open_scene(json(HILLS_AND_SPIRES, circumferences[n], 400., 1200.), 0, NULL);
        for (uint64_t seed = 1; seed <= 200; seed++) {
            ring_reseed(&opened, seed);
            const ring_features segments = ring_lap(&opened, FWL_KIND_SEGMENT);
            for (size_t k = 0; k < segments.count; k++) {
                assert_near(step_at(&opened, "height", segments.items[k].x), 0, 1e-4);
            }
            free(segments.items);
        }
        close_scene(&opened);
    }
}

static void heights_of_every_kind_join_without_a_step(void **state) {
    (void)state;
    enum { KINDS = 5 };
    bool has_met[2][KINDS][KINDS] = {{{false}}};
    scene opened = open_scene(json(EVERY_KIND, 3001.25), 0, NULL);
    for (uint64_t seed = 1; seed <= 300; seed++) {
        ring_reseed(&opened, seed);
        const ring_features segments = ring_lap(&opened, FWL_KIND_SEGMENT);
        for (size_t k = 0; k < segments.count; k++) {
            const fwl_feature *after = &segments.items[k];
            const fwl_feature *before = &segments.items[(k ? k : segments.count) - 1];
            has_met[k == 0][before->index][after->index] = true;
            assert_near(step_at(&opened, "height", after->x), 0, before->index < 3 ? 0.02 : 1e-4);
            assert_near(step_at(&opened, "jagged", after->x), 0, 1e-4);
            assert_true(after->height == sample_at(&opened, "height", after->x, 0));
        }
        free(segments.items);
    }
    assert_null(memchr(has_met, false, sizeof has_met));
    close_scene(&opened);
}

static void other_heights_bend_smoothly_to_their_joins_and_keep_their_middles(void **state) {
    (void)state;
    enum { LENGTH = 20011 };
    scene opened =
        open_scene(json("{'format': 1, 'amplitude': 2, 'ring': {'circumference': %d,"
                        "'segment_length': [200, 400]}, 'biomes': [{'name': 'low', 'height': -10},"
                        "{'name': 'ramp', 'height': '20 + x / 1000'}]}",
                        LENGTH),
                   5, NULL);
    const ring_features segments = ring_lap(&opened, FWL_KIND_SEGMENT);
    for (size_t k = 1; k < segments.count; k++) {
        const fwl_feature *segment = &segments.items[k];
        const double x = segment->x + segment->bounds[2] / 2;
        assert_near(sample_at(&opened, "height", x, 0), segment->index ? 40 + x / 500 : -20, 1e-4);
        const double ramps = segment->index + segment[-1].index;
        assert_near(segment->height, ramps * (20 + segment->x / 1000) - (2 - ramps) * 10, 1e-3);
    }
    float *heights = ring_row(&opened, "height", -1, 1, LENGTH + 2);
    for (size_t i = 1; i <= LENGTH; i++) {
        assert_near(heights[i - 1] - 2.0 * heights[i] + heights[i + 1], 0, 0.15);
    }
    free(heights);
    free(segments.items);
    close_scene(&opened);
}

static void joins_lie_at_varied_heights_that_suit_the_gentler_neighbour(void **state) {
    (void)state;
    scene opened = open_scene(json(HILLS_AND_SPIRES, 2e7, 400., 1200.), 1, NULL);
    const ring_features segments = ring_lap(&opened, FWL_KIND_SEGMENT);
    // By how many of the two neighbours are spires.
    const double ranges[] = {20, 20, 150};
    double squares[3] = {0};
    double counts[3] = {0};
    for (size_t k = 1; k < segments.count; k++) {
        const size_t spires = segments.items[k - 1].index + segments.items[k].index;
        const double height = segments.items[k].height;
        assert_near(height, 0, ranges[spires]);
        squares[spires] += height * height;
        counts[spires]++;
    }
    for (size_t n = 0; n < COUNT(ranges); n++) {
        assert_near(sqrt(squares[n] / counts[n]) / ranges[n], 1 / sqrt(3), 0.03);
    }
    free(segments.items);
    close_scene(&opened);
}

static void a_join_lies_between_its_neighbours_bases_and_nearer_the_gentler(void **state) {
    (void)state;
    scene opened = open_scene(
        json("{'format': 1, 'ring': {'circumference': 1e5, 'segment_length': [100, 200]},"
             "'biomes': [{'name': 'flats', 'height': {'noise': 'midpoint', 'displacement': 10}},"
             "{'name': 'alps', 'height': {'noise': 'midpoint', 'displacement': 90,"
             "'base': 200}}]}"),
        1, NULL);
    const ring_features segments = ring_lap(&opened, FWL_KIND_SEGMENT);
    for (size_t k = 1; k < segments.count; k++) {
        const size_t alps = segments.items[k - 1].index + segments.items[k].index;
        const double middles[] = {0, 20, 200};
        assert_near(segments.items[k].height, middles[alps], alps == 2 ? 45 : 5);
    }
    free(segments.items);
    close_scene(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_profile_is_plain_recursive_midpoint_displacement),
        cmocka_unit_test(the_spread_of_displacements_falls_by_the_gain_at_each_level),
        cmocka_unit_test(by_default_a_profile_goes_down_to_between_one_and_two_units),
        cmocka_unit_test(above_base_keeps_mountains_above_the_base_line),
        cmocka_unit_test(every_length_is_in_range_and_they_add_up_to_the_circumference),
        cmocka_unit_test(lengths_are_in_range_anywhere_on_a_huge_ring),
        cmocka_unit_test(lengths_vary_over_their_range_and_the_last_is_like_any_other),
        cmocka_unit_test(each_segment_holds_one_biome_and_shares_follow_the_weights),
        cmocka_unit_test(midpoint_segments_join_without_a_step_at_the_wrap_too),
        cmocka_unit_test(heights_of_every_kind_join_without_a_step),
        cmocka_unit_test(other_heights_bend_smoothly_to_their_joins_and_keep_their_middles),
        cmocka_unit_test(joins_lie_at_varied_heights_that_suit_the_gentler_neighbour),
        cmocka_unit_test(a_join_lies_between_its_neighbours_bases_and_nearer_the_gentler),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
