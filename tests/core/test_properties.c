// The engine's rules, over random recipes. `test_properties FIRST COUNT` tries other seeds.
#include "exploring.h"
#include "random_recipe.h"

enum { SIDE = 24, SAMPLES = SIDE * SIDE, POINTS = 40 };

static uint64_t first_seed = 1;
static uint64_t seed_count;

typedef struct trial {
    uint64_t seed, dice;
    char *text;
    scene opened;
    fwl_world_info info;
    fwl_grid grid;
    uint32_t channel_count;
    float *whole; ///< SAMPLES for each channel.
} trial;

/// What the trials have met, so that a generator which stops reaching it is noticed.
static struct { uint64_t rings, rivers, mines, mixed_samples, features, volumes; } met;

#define HOLD(test, condition, ...)                                                                 \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "seed %llu: %s\n", (unsigned long long)(test)->seed, (test)->text),    \
            print_error(__VA_ARGS__), fail()))

static uint32_t pick(trial *test, uint32_t count) {
    return (uint32_t)(next_random(&test->dice) * count);
}

static const char *channel_name(const trial *test, uint32_t channel) {
    return name_of(&test->opened, FWL_KIND_CHANNEL, channel);
}

static fwl_output *outputs_into(const trial *test, float *values, size_t first) {
    fwl_output *outputs = allocate(test->channel_count, sizeof *outputs);
    for (uint32_t n = 0; n < test->channel_count; n++) {
        outputs[n] = floats_for(n, values + (size_t)n * SAMPLES + first, SAMPLES - first);
        outputs[n].row_stride = SIDE * sizeof(float);
    }
    return outputs;
}

/// With `one_by_one`, each channel has a call of its own, the last first.
static void fill_part(const trial *test, const scene *opened, const uint32_t part[4],
                      bool one_by_one, float *values) {
    fwl_grid grid = test->grid;
    grid.first_column = part[0];
    grid.first_row = part[1];
    grid.columns = part[2];
    grid.rows = part[3];
    fwl_output *outputs = outputs_into(test, values, (size_t)part[1] * SIDE + part[0]);
    const uint32_t together = one_by_one ? 1 : test->channel_count;
    for (uint32_t end = test->channel_count; end > 0; end -= together) {
        fwl_error error;
        expect_ok(fwl_fill_grid(opened->context, &grid, outputs + end - together, together, &error),
                  &error);
    }
    free(outputs);
}

static void expect_bits(const trial *test, const char *way, uint32_t channel, size_t at,
                        float value) {
    const float expected = test->whole[(size_t)channel * SAMPLES + at];
    uint32_t bits[2];
    memcpy(bits, (float[]){value, expected}, sizeof bits);
    HOLD(test, bits[0] == bits[1], "%s: %s is %.9g at sample %u, and %.9g in the whole grid\n", way,
         channel_name(test, channel), value, (unsigned)at, expected);
}

/// Slice 1 is at z = 0, where grids are. Only a channel that says so differs in the others.
static void check_volume(trial *test, const scene *other, uint32_t channel) {
    enum { SLICES = 4 };
    const fwl_entry entry = entry_of(&test->opened, FWL_KIND_CHANNEL, channel);
    const bool varies = entry.flags & FWL_ENTRY_VOLUMETRIC;
    const fwl_volume volume = volume_over(test->grid, -test->grid.step, SLICES);
    float *values = sample_volume(&test->opened, entry.name, volume);
    for (size_t n = varies ? SAMPLES : 0; n < (size_t)(varies ? 2 : SLICES) * SAMPLES; n++) {
        expect_bits(test, "a volume", channel, n % SAMPLES, values[n]);
    }
    free(values);
    if (varies) {
        assert_volume_splits(&test->opened, other, entry.name, pick(test, 2) ? "slope" : NULL,
                             volume, &test->dice);
        met.volumes++;
    }
}

static void check_volumes(trial *test, const scene *other) {
    const uint32_t flat = pick(test, test->channel_count);
    for (uint32_t n = 0; test->info.circumference == 0 && n < test->channel_count; n++) {
        const uint32_t flags = entry_of(&test->opened, FWL_KIND_CHANNEL, n).flags;
        if (flags & FWL_ENTRY_VOLUMETRIC || (n == flat && !(flags & FWL_ENTRY_HOLDS_TILES))) {
            check_volume(test, other, n);
        }
    }
}

static void check_split(trial *test, fwl_isa isa) {
    const fwl_world_options options = {.size = sizeof options, .isa = isa};
    const fwl_context_options small = {.size = sizeof small, .cache_bytes = 1};
    scene other = {0};
    fwl_error error;
    expect_ok(fwl_world_create(test->opened.recipe, test->seed, &options, &other.world, &error),
              &error);
    expect_ok(
        fwl_context_create(other.world, pick(test, 2) ? &small : NULL, &other.context, &error),
        &error);
    const uint32_t x = 1 + pick(test, SIDE - 1);
    const uint32_t y = 1 + pick(test, SIDE - 1);
    const uint32_t parts[4][4] = {
        {x, y, SIDE - x, SIDE - y}, {0, 0, x, y}, {0, y, x, SIDE - y}, {x, 0, SIDE - x, y}};
    float *values = allocate((size_t)test->channel_count * SAMPLES, sizeof *values);
    for (uint32_t n = 0, first = pick(test, 4); n < 4; n++) {
        fill_part(test, &other, parts[(first + n) % 4], n == 0, values);
    }
    for (size_t n = 0; n < (size_t)test->channel_count * SAMPLES; n++) {
        expect_bits(test, fwl_isa_name(isa), (uint32_t)(n / SAMPLES), n % SAMPLES, values[n]);
    }
    free(values);
    check_volumes(test, &other);
    close_scene(&other);
}

static void check_points(trial *test) {
    uint32_t picks[POINTS];
    double xy[POINTS][2];
    for (size_t n = 0; n < POINTS; n++) {
        picks[n] = pick(test, SAMPLES);
        const div_t place = div((int)picks[n], SIDE);
        xy[n][0] = test->grid.x + place.rem * test->grid.step;
        xy[n][1] = test->grid.y + place.quot * test->grid.step;
    }
    float *values = allocate((size_t)test->channel_count * SAMPLES, sizeof *values);
    fwl_output *outputs = outputs_into(test, values, 0);
    for (uint32_t n = 0; n < test->channel_count; n++) {
        outputs[n].row_stride = 0;
    }
    const fwl_points points = {
        .size = sizeof points, .count = POINTS, .xy = xy[0], .level = test->grid.level};
    fwl_error error;
    expect_ok(fwl_fill_points(test->opened.context, &points, outputs, test->channel_count, &error),
              &error);
    for (uint32_t channel = 0; channel < test->channel_count; channel++) {
        for (size_t n = 0; n < POINTS; n++) {
            expect_bits(test, "points", channel, picks[n], values[(size_t)channel * SAMPLES + n]);
        }
    }
    free(outputs);
    free(values);
}

static void check_values(const trial *test) {
    double sums[SAMPLES] = {0};
    for (uint32_t channel = 0; channel < test->channel_count; channel++) {
        const char *name = channel_name(test, channel);
        const bool is_weight = strncmp(name, "weight:", 7) == 0;
        for (size_t at = 0; at < SAMPLES; at++) {
            const float value = test->whole[(size_t)channel * SAMPLES + at];
            HOLD(test, isfinite(value) && (!is_weight || (value >= 0 && value <= 1)),
                 "%s is %.9g\n", name, value);
            sums[at] += is_weight ? value : 0;
            met.mixed_samples += is_weight && value > 0 && value < 1;
        }
    }
    for (size_t at = 0; at < SAMPLES; at++) {
        HOLD(test, fabs(sums[at] - 1) < 1e-5, "the weights sum to %.9g\n", sums[at]);
    }
}

static features anchored_in(const trial *test, fwl_kind kind, double x, double y, double width,
                            double height) {
    fwl_area area = area_of(kind, test->grid.x + x, test->grid.y + y, width, height);
    area.flags = FWL_AREA_ANCHORED;
    area.level = test->grid.level;
    return list_features(&test->opened, area);
}

/// The ids of a ring's features repeat in each lap, so a feature is its id and its x.
static size_t times_listed(features list, const fwl_feature *feature) {
    size_t count = 0;
    for (const fwl_feature *other = list.at; other < list.at + list.count; other++) {
        if (is_same_id(other->id, feature->id) && other->x == feature->x) {
            assert_same_feature(other, feature);
            count++;
        }
    }
    return count;
}

static void check_features(trial *test, fwl_kind kind) {
    enum { WIDTH = 40 };
    const double cut[] = {pick(test, 4 * WIDTH) / 4.0, pick(test, 4 * WIDTH) / 4.0};
    const features whole = anchored_in(test, kind, 0, 0, WIDTH, WIDTH);
    // A ring's segments touch every altitude, so it is cut along x alone.
    const double y = test->info.circumference > 0 ? 0 : cut[1];
    const features parts[] = {anchored_in(test, kind, cut[0], y, WIDTH - cut[0], WIDTH - y),
                              anchored_in(test, kind, 0, y, cut[0], WIDTH - y),
                              anchored_in(test, kind, 0, 0, y > 0 ? WIDTH : 0, y)};
    HOLD(test, parts[0].count + parts[1].count + parts[2].count == whole.count,
         "the parts list other features than the whole\n");
    for (const fwl_feature *feature = whole.at; feature < whole.at + whole.count; feature++) {
        const size_t count = times_listed(parts[0], feature) + times_listed(parts[1], feature) +
                             times_listed(parts[2], feature);
        HOLD(test, count == 1 && isfinite(feature->height),
             "the feature at %g, %g is listed %u times, at height %g\n", feature->x, feature->y,
             (unsigned)count, feature->height);
        if (feature->kind == FWL_KIND_STRUCTURE || feature == whole.at) {
            free(describe(&test->opened, feature->id).at);
        }
    }
    met.features += whole.count;
    free(whole.at);
    for (size_t n = 0; n < COUNT(parts); n++) {
        free(parts[n].at);
    }
}

static fwl_grid choose_grid(trial *test) {
    static const double origins[] = {-12, -12, 0.375, 1000, -77777.5, 999999000000, -1e12};
    static const double steps[] = {1, 1, 1, 0.25, 2, 3.5, 19};
    const double x = origins[pick(test, COUNT(origins))];
    const double y = test->info.circumference > 0 ? -12 : origins[pick(test, COUNT(origins))];
    fwl_grid grid = grid_of(x, y, steps[pick(test, COUNT(steps))], SIDE, SIDE);
    grid.level = pick(test, 2) * pick(test, test->info.levels + 1);
    return grid;
}

static void try_seed(uint64_t seed) {
    trial test = {
        .seed = seed, .dice = seed, .text = random_recipe(seed), .info.size = sizeof test.info};
    test.opened = open_scene(test.text, seed, NULL);
    assert_int_equal(fwl_world_get_info(test.opened.world, &test.info, NULL), FWL_OK);
    test.grid = choose_grid(&test);
    test.channel_count = fwl_world_count(test.opened.world, FWL_KIND_CHANNEL);
    test.whole = allocate((size_t)test.channel_count * SAMPLES, sizeof *test.whole);
    fill_part(&test, &test.opened, (uint32_t[]){0, 0, SIDE, SIDE}, false, test.whole);
    check_values(&test);
    check_points(&test);
    fwl_isa isa = 0;
    while (isa == 0 || !fwl_isa_supported(isa)) {
        isa = pick(&test, FWL_ISA_WASM + 1);
    }
    check_split(&test, isa);
    check_features(&test, 0);
    if (test.info.river_spacing > 0) {
        check_features(&test, FWL_KIND_RIVER);
    }
    met.rings += test.info.circumference > 0;
    met.rivers += test.info.river_spacing > 0;
    met.mines += test.info.levels > 0;
    free(test.whole);
    close_scene(&test.opened);
    free(test.text);
}

static void random_recipes_keep_the_rules(void **state) {
    (void)state;
    for (uint64_t n = 0; n < seed_count; n++) {
        try_seed(first_seed + n);
    }
    if (seed_count >= 100) {
        assert_true(met.rings && met.rivers && met.mines && met.mixed_samples && met.features &&
                    met.volumes);
    }
}

int main(int argument_count, char **arguments) {
    seed_count = seeds_to_try(120, 24);
    read_seeds(argument_count, arguments, &first_seed, &seed_count);
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_recipes_keep_the_rules)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
