// A position gives the same bits however it is asked for.
#include "support.h"

#include <pthread.h>

enum { COLUMNS = 83, ROWS = 70, SAMPLES = COLUMNS * ROWS, MOST_CHANNELS = 96, THREADS = 4 };

static const char *const RECIPES[] = {
    "tests/recipes/noises.json",  "tests/recipes/expressions.json", "tests/recipes/bands.json",
    "tests/recipes/cells.json",   "tests/recipes/narrow.json",      "tests/recipes/eroded.json",
    "tests/recipes/drained.json", "recipes/continents@1.json",      "recipes/highlands@1.json",
    "recipes/survival@1.json",    "tests/recipes/surface.json",     "tests/recipes/carved.json",
    "tests/recipes/drawn.json",   "tests/recipes/volumes.json"};

/// x, y and step: each way to the blend weights, both sides of the origin, and the world's edge.
static const double VIEWS[][3] = {
    {-41, -33, 1},         {-3.3, 7.77, 0.1}, {1e11 - 40.5, -1e9, 1}, {-400, 250, 7},
    {-700.25, -900, 15.5}, {5000, -9000, 61}, {-1e12, 1e12 - 69, 1},  {-9e11, -8e11, 2.1e10}};

/// Every channel over one grid.
typedef struct picture {
    const fwl_world *world;
    fwl_grid grid;
    uint32_t channel_count;
    float values[MOST_CHANNELS][SAMPLES];
} picture;

static picture whole;
static picture again;

static void blank(picture *target, const fwl_world *world, const double *view) {
    target->world = world;
    target->grid = grid_of(view[0], view[1], view[2], COLUMNS, ROWS);
    target->channel_count = fwl_world_count(world, FWL_KIND_CHANNEL);
    assert_in_range(target->channel_count, 1, MOST_CHANNELS);
    memset(target->values, 0xFF, target->channel_count * sizeof *target->values);
}

static fwl_status fill_piece(picture *target, fwl_context *context, uint32_t column, uint32_t row,
                             uint32_t columns, uint32_t rows) {
    fwl_grid grid = target->grid;
    grid.first_column = column;
    grid.first_row = row;
    grid.columns = columns;
    grid.rows = rows;
    fwl_output outputs[MOST_CHANNELS];
    const size_t first = (size_t)row * COLUMNS + column;
    for (uint32_t n = 0; n < target->channel_count; n++) {
        outputs[n] = floats_for(n, target->values[n] + first, SAMPLES - first);
        outputs[n].row_stride = COLUMNS * sizeof(float);
    }
    return fwl_fill_grid(context, &grid, outputs, target->channel_count, NULL);
}

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static void assert_same_sample(const char *recipe, uint32_t channel, size_t index, float value) {
    const float expected = whole.values[channel][index];
    if (!isfinite(value) || bits_of(value) != bits_of(expected)) {
        fwl_entry entry = {.size = sizeof entry};
        fwl_world_get_entry(whole.world, FWL_KIND_CHANNEL, channel, &entry, NULL);
        fail_msg("%s from %g, %g at step %g: %s at column %zu, row %zu is %.9g, not %.9g", recipe,
                 whole.grid.x, whole.grid.y, whole.grid.step, entry.name, index % COLUMNS,
                 index / COLUMNS, value, expected);
    }
}

static size_t sample_count(void) {
    return (size_t)COLUMNS * whole.grid.rows;
}

static void assert_same_picture(const char *recipe) {
    for (uint32_t channel = 0; channel < whole.channel_count; channel++) {
        for (size_t i = 0; i < sample_count(); i++) {
            assert_same_sample(recipe, channel, i, again.values[channel][i]);
        }
    }
}

static void fill_in_random_pieces(fwl_context *context, uint64_t *random, uint32_t column,
                                  uint32_t row, uint32_t columns, uint32_t rows) {
    if (columns * rows < 2 + 3000 * pow(next_random(random), 3)) {
        assert_int_equal(fill_piece(&again, context, column, row, columns, rows), FWL_OK);
        return;
    }
    const bool across = columns > rows;
    const uint32_t cut = 1 + (uint32_t)(next_random(random) * ((across ? columns : rows) - 1));
    const int first_half = next_random(random) < 0.5;
    for (int turn = 0; turn < 2; turn++) {
        if (turn == first_half) {
            fill_in_random_pieces(context, random, column, row, across ? cut : columns,
                                  across ? rows : cut);
        } else if (across) {
            fill_in_random_pieces(context, random, column + cut, row, columns - cut, rows);
        } else {
            fill_in_random_pieces(context, random, column, row + cut, columns, rows - cut);
        }
    }
}

static void check_pieces(const char *recipe, const scene *opened, uint64_t *random) {
    const fwl_context_options one_tile = {.size = sizeof one_tile, .cache_bytes = 1};
    fwl_context *context = NULL;
    const bool small_cache = whole.grid.step == 1 && whole.grid.x < 0;
    assert_int_equal(
        fwl_context_create(opened->world, small_cache ? &one_tile : NULL, &context, NULL), FWL_OK);
    fill_in_random_pieces(context, random, 0, 0, COLUMNS, whole.grid.rows);
    fwl_context_destroy(context);
    assert_same_picture(recipe);
}

static void check_points(const char *recipe, const scene *opened, uint64_t *random) {
    enum { POINTS = 150 };
    size_t indices[POINTS];
    double xy[POINTS][2];
    for (size_t n = 0; n < POINTS; n++) {
        // Every third point lies beside the one before, and so takes the path through the cache.
        indices[n] = n % 3 == 2 ? indices[n - 1] ^ 1
                                : (size_t)(next_random(random) * (double)sample_count());
        const size_t row = indices[n] / COLUMNS;
        xy[n][0] = whole.grid.x + (double)(indices[n] % COLUMNS) * whole.grid.step;
        xy[n][1] = whole.grid.y + (double)row * whole.grid.step;
    }
    // Calls of one to five points, whose octaves may share a vector, and then one of all the rest.
    for (uint32_t first = 0, count = 1; first < POINTS; first += count++) {
        count = count > 5 ? POINTS - first : count;
        const fwl_points points = {.size = sizeof points, .count = count, .xy = xy[first]};
        fwl_output outputs[MOST_CHANNELS];
        for (uint32_t n = 0; n < whole.channel_count; n++) {
            outputs[n] = floats_for(n, again.values[n] + first, count);
        }
        fwl_error error;
        expect_ok(fwl_fill_points(opened->context, &points, outputs, whole.channel_count, &error),
                  &error);
    }
    for (uint32_t channel = 0; channel < whole.channel_count; channel++) {
        for (size_t n = 0; n < POINTS; n++) {
            assert_same_sample(recipe, channel, indices[n], again.values[channel][n]);
        }
    }
}

static void check_channels_alone(const char *recipe, const scene *opened, uint64_t *random) {
    const uint32_t picks[] = {0, (uint32_t)(next_random(random) * whole.channel_count)};
    for (size_t n = 0; n < COUNT(picks); n++) {
        const fwl_output output = floats_for(picks[n], again.values[0], SAMPLES);
        assert_int_equal(fwl_fill_grid(opened->context, &whole.grid, &output, 1, NULL), FWL_OK);
        for (size_t i = 0; i < sample_count(); i++) {
            assert_same_sample(recipe, picks[n], i, again.values[0][i]);
        }
    }
}

static void check_coarser_step(const char *recipe, const scene *opened) {
    const uint32_t columns = (COLUMNS + 3) / 4;
    const uint32_t rows = (whole.grid.rows + 3) / 4;
    again.grid.step *= 4;
    assert_int_equal(fill_piece(&again, opened->context, 0, 0, columns, rows), FWL_OK);
    again.grid.step /= 4;
    for (uint32_t channel = 0; channel < whole.channel_count; channel++) {
        for (size_t i = 0; i < (size_t)columns * rows; i++) {
            const size_t index = i / columns * COLUMNS + i % columns;
            assert_same_sample(recipe, channel, 4 * index, again.values[channel][index]);
        }
    }
}

/// Samples that lie far apart each blend on their own, which is slow. One recipe fills whole blocks
/// of them.
static uint32_t rows_for(const char *recipe, double step) {
    return step > (is_brief() ? 50 : 1000) && !strstr(recipe, "bands") ? 8 : ROWS;
}

static void every_way_of_asking_gives_the_same_bits(void **state) {
    (void)state;
    uint64_t random = 1;
    for (size_t r = 0; r < COUNT(RECIPES); r++) {
        scene opened = open_scene(read_file(RECIPES[r]), r, NULL);
        // The built-in recipes cost more, and add no path of their own. The last view drains new
        // land for each sample, which is slow.
        const size_t view_count =
            RECIPES[r][0] != 't' ? 4 : COUNT(VIEWS) - fwl_world_count(opened.world, FWL_KIND_RIVER);
        for (size_t v = 0; v < view_count; v++) {
            blank(&whole, opened.world, VIEWS[v]);
            blank(&again, opened.world, VIEWS[v]);
            whole.grid.rows = rows_for(RECIPES[r], whole.grid.step);
            assert_int_equal(fill_piece(&whole, opened.context, 0, 0, COLUMNS, whole.grid.rows),
                             FWL_OK);
            check_pieces(RECIPES[r], &opened, &random);
            check_points(RECIPES[r], &opened, &random);
            check_channels_alone(RECIPES[r], &opened, &random);
            check_coarser_step(RECIPES[r], &opened);
        }
        close_scene(&opened);
    }
}

static void approximate_grids_split_exactly_too(void **state) {
    (void)state;
    uint64_t random = 2;
    const char *const paths[] = {"tests/recipes/bands.json", "tests/recipes/eroded.json",
                                 "tests/recipes/drained.json", "tests/recipes/weather.json"};
    for (size_t r = 0; r < COUNT(paths); r++) {
        scene opened = open_scene(read_file(paths[r]), 5, NULL);
        for (size_t v = 0; v < COUNT(VIEWS); v++) {
            blank(&whole, opened.world, VIEWS[v]);
            blank(&again, opened.world, VIEWS[v]);
            whole.grid.flags = again.grid.flags = FWL_GRID_APPROXIMATE;
            assert_int_equal(fill_piece(&whole, opened.context, 0, 0, COLUMNS, ROWS), FWL_OK);
            check_pieces(paths[r], &opened, &random);
        }
        close_scene(&opened);
    }
}

static void every_instruction_set_gives_the_same_bits(void **state) {
    (void)state;
    for (fwl_isa isa = FWL_ISA_SCALAR; fwl_isa_name(isa); isa++) {
        print_message("%s: %s\n", fwl_isa_name(isa),
                      fwl_isa_supported(isa) ? "compared" : "not on this processor");
        for (size_t r = 0; fwl_isa_supported(isa) && r < COUNT(RECIPES); r++) {
            const fwl_world_options options = {.size = sizeof options, .isa = isa};
            scene best = open_scene(read_file(RECIPES[r]), 3, NULL);
            scene other = open_scene(read_file(RECIPES[r]), 3, &options);
            // A brief run gives each recipe one of the views.
            for (size_t v = is_brief() ? r % 4 : 0; v < 4; v += is_brief() ? 4 : 1) {
                blank(&whole, best.world, VIEWS[v]);
                blank(&again, other.world, VIEWS[v]);
                assert_int_equal(fill_piece(&whole, best.context, 0, 0, COLUMNS, ROWS), FWL_OK);
                assert_int_equal(fill_piece(&again, other.context, 0, 0, COLUMNS, ROWS), FWL_OK);
                assert_same_picture(RECIPES[r]);
            }
            close_scene(&best);
            close_scene(&other);
        }
    }
}

/// Each channel that varies with z, and one that does not, against another instruction set's
/// pieces.
static void check_volumes(const char *path, const fwl_volume *volumes, size_t count,
                          const char *company) {
    uint64_t random = 3;
    scene best = open_scene(read_file(path), 4, NULL);
    for (fwl_isa isa = FWL_ISA_SCALAR; fwl_isa_name(isa); isa++) {
        if (!fwl_isa_supported(isa)) {
            continue;
        }
        scene other =
            open_scene(read_file(path), 4,
                       &(fwl_world_options){.size = sizeof(fwl_world_options), .isa = isa});
        for (uint32_t n = 0; n < fwl_world_count(best.world, FWL_KIND_CHANNEL); n++) {
            const fwl_entry channel = entry_of(&best, FWL_KIND_CHANNEL, n);
            for (size_t v = 0; v < count && (n == 0 || channel.flags & FWL_ENTRY_VOLUMETRIC); v++) {
                assert_volume_splits(&best, &other, channel.name,
                                     (n + isa + v) % 3 ? NULL : company, volumes[v], &random);
            }
        }
        close_scene(&other);
    }
    close_scene(&best);
}

static void volumes_of_noise_split_exactly(void **state) {
    (void)state;
    // Wider, deeper and taller than a block, in whole vectors and not, and far from the origin.
    const fwl_volume volumes[] = {volume_over(grid_of(-41, -3, 1, 96, 4), -2, 5),
                                  volume_over(grid_of(-3.3, 7.77, 2.1, 16, 70), 0.3, 3),
                                  volume_over(grid_of(1e11, -1e9, 0.7, 16, 3), -1e12, 70),
                                  volume_over(grid_of(-9e11, -8e11, 2.1e10, 7, 5), -4e10, 5)};
    check_volumes("tests/recipes/volumes.json", volumes, COUNT(volumes), "slope");
}

static void volumes_of_caves_split_exactly(void **state) {
    (void)state;
    scene opened = open_scene(read_file("tests/recipes/caves.json"), 4, NULL);
    const fwl_quest quest = {.size = sizeof quest, .name = "cave"};
    fwl_feature mouth = {.size = sizeof mouth};
    assert_int_equal(fwl_locate(opened.context, &quest, &mouth, NULL), FWL_OK);
    close_scene(&opened);
    const fwl_volume volumes[] = {
        volume_over(grid_of(floor(mouth.x) - 35, floor(mouth.y) - 8, 1, 70, 16),
                    floorf(mouth.height) - 12, 20),
        volume_over(grid_of(mouth.x - 40, mouth.y - 40, 4.3, 19, 19), mouth.height - 50, 16)};
    check_volumes("tests/recipes/caves.json", volumes, COUNT(volumes), "block");
}

static void *fill_share_of_rows(void *first_row) {
    fwl_context *context = NULL;
    fwl_context_create(again.world, NULL, &context, NULL);
    for (uint32_t row = *(uint32_t *)first_row; row < ROWS; row += THREADS) {
        fill_piece(&again, context, 0, row, COLUMNS, 1);
    }
    fwl_context_destroy(context);
    return NULL;
}

static void threads_share_a_world(void **state) {
    (void)state;
    scene opened = open_scene(read_file("tests/recipes/bands.json"), 9, NULL);
    blank(&whole, opened.world, VIEWS[3]);
    blank(&again, opened.world, VIEWS[3]);
    pthread_t threads[THREADS];
    uint32_t first_rows[THREADS];
    for (uint32_t n = 0; n < THREADS; n++) {
        first_rows[n] = n;
        assert_int_equal(pthread_create(&threads[n], NULL, fill_share_of_rows, &first_rows[n]), 0);
    }
    assert_int_equal(fill_piece(&whole, opened.context, 0, 0, COLUMNS, ROWS), FWL_OK);
    for (uint32_t n = 0; n < THREADS; n++) {
        pthread_join(threads[n], NULL);
    }
    assert_same_picture("bands");
    close_scene(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_asking_gives_the_same_bits),
        cmocka_unit_test(approximate_grids_split_exactly_too),
        cmocka_unit_test(every_instruction_set_gives_the_same_bits),
        cmocka_unit_test(volumes_of_noise_split_exactly),
        cmocka_unit_test(volumes_of_caves_split_exactly),
        cmocka_unit_test(threads_share_a_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
