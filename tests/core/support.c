// What the core's tests share.
#include "support.h"

static char text_buffer[1 << 18];

void check_near(double value, double expected, double tolerance, const char *what, const char *file,
                int line) {
    if (!(fabs(value - expected) <= tolerance)) {
        fail_msg("%s:%d: %s is %.9g, not within %g of %.9g", file, line, what, value, tolerance,
                 expected);
    }
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("<%s> lacks <%s>", text, part);
    }
}

void expect_ok(fwl_status status, const fwl_error *error) {
    if (status != FWL_OK) {
        fail_msg("%s", error->message);
    }
}

const char *json(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text_buffer, sizeof text_buffer, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof text_buffer - 1);
    for (char *quote = strchr(text_buffer, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return text_buffer;
}

const char *read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail_msg("cannot open %s; run tests from the repository's root", path);
        return "";
    }
    text_buffer[fread(text_buffer, 1, sizeof text_buffer - 1, file)] = 0;
    fclose(file);
    return text_buffer;
}

const char *edit(const char *text, const char *from, const char *to) {
    // A copy, since `text` may be the buffer itself.
    char *old = allocate(strlen(text), 1);
    char *wanted = allocate(strlen(from), 1);
    char *given = allocate(strlen(to), 1);
    memcpy(old, text, strlen(text) + 1);
    memcpy(wanted, json("%s", from), strlen(from) + 1);
    memcpy(given, json("%s", to), strlen(to) + 1);
    assert_non_null(strstr(old, wanted));
    size_t length = 0;
    for (const char *rest = old; rest;) {
        const char *match = strstr(rest, wanted);
        const int kept = (int)(match ? (size_t)(match - rest) : strlen(rest));
        length += (size_t)snprintf(text_buffer + length, sizeof text_buffer - length, "%.*s%s",
                                   kept, rest, match ? given : "");
        assert_in_range(length, 0, sizeof text_buffer - 1);
        rest = match ? match + strlen(wanted) : NULL;
    }
    free(old);
    free(wanted);
    free(given);
    return text_buffer;
}

scene open_scene(const char *text, uint64_t seed, const fwl_world_options *options) {
    scene opened;
    fwl_error error;
    expect_ok(fwl_recipe_parse(text, strlen(text), NULL, &opened.recipe, &error), &error);
    expect_ok(fwl_world_create(opened.recipe, seed, options, &opened.world, &error), &error);
    expect_ok(fwl_context_create(opened.world, NULL, &opened.context, &error), &error);
    return opened;
}

void close_scene(scene *opened) {
    fwl_context_destroy(opened->context);
    fwl_world_destroy(opened->world);
    fwl_recipe_destroy(opened->recipe);
}

void reseed(scene *opened, uint64_t seed) {
    fwl_error error;
    fwl_context_destroy(opened->context);
    fwl_world_destroy(opened->world);
    expect_ok(fwl_world_create(opened->recipe, seed, NULL, &opened->world, &error), &error);
    expect_ok(fwl_context_create(opened->world, NULL, &opened->context, &error), &error);
}

uint32_t find(const scene *opened, fwl_kind kind, const char *name) {
    uint32_t index = 0;
    fwl_error error;
    expect_ok(fwl_world_find(opened->world, kind, name, &index, &error), &error);
    return index;
}

fwl_entry entry_of(const scene *opened, fwl_kind kind, uint32_t index) {
    fwl_entry entry = {.size = sizeof entry};
    assert_int_equal(fwl_world_get_entry(opened->world, kind, index, &entry, NULL), FWL_OK);
    return entry;
}

fwl_grid grid_of(double x, double y, double step, uint32_t columns, uint32_t rows) {
    return (fwl_grid){
        .size = sizeof(fwl_grid), .x = x, .y = y, .step = step, .columns = columns, .rows = rows};
}

fwl_output floats_for(uint32_t channel, float *values, size_t count) {
    return (fwl_output){.size = sizeof(fwl_output),
                        .channel = channel,
                        .capacity = count * sizeof *values,
                        .data = values};
}

void *allocate(size_t count, size_t bytes) {
    void *memory = calloc(count + 1, bytes);
    if (!memory) {
        abort();
    }
    return memory;
}

static void *lend(void *user, uint64_t bytes) {
    ledger *book = user;
    if (++book->calls == book->refuse_at) {
        return NULL;
    }
    book->bytes += bytes;
    // Filled, so that a read of what the library never wrote shows in the results.
    return memset(allocate(bytes, 1), 0xFF, bytes);
}

static void take_back(void *user, void *memory, uint64_t bytes) {
    ((ledger *)user)->bytes -= bytes;
    free(memory);
}

fwl_allocator allocator_for(ledger *book) {
    return (fwl_allocator){lend, take_back, book};
}

float *sample(const scene *opened, const char *channel, fwl_grid grid) {
    const size_t count = (size_t)grid.columns * grid.rows;
    float *values = allocate(count, sizeof *values);
    const fwl_output output = floats_for(find(opened, FWL_KIND_CHANNEL, channel), values, count);
    fwl_error error;
    expect_ok(fwl_fill_grid(opened->context, &grid, &output, 1, &error), &error);
    return values;
}

fwl_volume volume_over(fwl_grid grid, double z, uint32_t slices) {
    return (fwl_volume){
        sizeof(fwl_volume), grid.columns,      grid.rows,      slices, grid.x, grid.y, z,
        grid.step,          grid.first_column, grid.first_row, 0};
}

float *sample_volume(const scene *opened, const char *channel, fwl_volume volume) {
    const size_t count = (size_t)volume.columns * volume.rows * volume.slices;
    float *values = allocate(count, sizeof *values);
    const fwl_output output = floats_for(find(opened, FWL_KIND_CHANNEL, channel), values, count);
    fwl_error error;
    expect_ok(fwl_fill_volume(opened->context, &volume, &output, 1, &error), &error);
    return values;
}

static void check_piece(const scene *opened, const char *channel, const char *company,
                        fwl_volume piece, fwl_volume whole, const float *expected) {
    const size_t count = (size_t)piece.columns * piece.rows * piece.slices;
    float *values = allocate(2 * count, sizeof *values);
    const fwl_output outputs[] = {
        floats_for(find(opened, FWL_KIND_CHANNEL, channel), values, count),
        floats_for(company ? find(opened, FWL_KIND_CHANNEL, company) : 0, values + count, count)};
    fwl_error error;
    expect_ok(fwl_fill_volume(opened->context, &piece, outputs, company ? 2 : 1, &error), &error);
    for (size_t n = 0; n < count; n++) {
        const size_t i = n % piece.columns + (size_t)(piece.first_column - whole.first_column);
        const size_t j =
            n / piece.columns % piece.rows + (size_t)(piece.first_row - whole.first_row);
        const size_t k =
            n / piece.columns / piece.rows + (size_t)(piece.first_slice - whole.first_slice);
        const float wanted = expected[(k * whole.rows + j) * whole.columns + i];
        if (!isfinite(wanted) || values[n] != wanted || signbit(values[n]) != signbit(wanted)) {
            fail_msg("%s from %g, %g, %g at step %g: sample %zu, %zu, %zu is %.9g, and %.9g in the "
                     "whole",
                     channel, whole.x, whole.y, whole.z, whole.step, i, j, k, values[n], wanted);
        }
    }
    free(values);
}

void assert_volume_splits(const scene *opened, const scene *other, const char *channel,
                          const char *company, fwl_volume volume, uint64_t *random) {
    enum { PIECES = 6 };
    float *expected = sample_volume(opened, channel, volume);
    fwl_volume pieces[PIECES] = {volume};
    for (size_t count = 1; count < PIECES; count++) {
        fwl_volume *old = &pieces[(size_t)(next_random(random) * (double)count)];
        fwl_volume *added = &pieces[count];
        const size_t axis = (size_t)(next_random(random) * 3);
        *added = *old;
        uint32_t *kept = (uint32_t *[]){&old->columns, &old->rows, &old->slices}[axis];
        *kept = (uint32_t)(next_random(random) * *kept);
        *(uint32_t *[]){&added->columns, &added->rows, &added->slices}[axis] -= *kept;
        *(int64_t *[]){&added->first_column, &added->first_row, &added->first_slice}[axis] += *kept;
    }
    for (size_t left = PIECES; left > 0; left--) {
        fwl_volume *next = &pieces[(size_t)(next_random(random) * (double)left)];
        check_piece(other, channel, company, *next, volume, expected);
        *next = pieces[left - 1];
    }
    free(expected);
}

float sample_at(const scene *opened, const char *channel, double x, double y) {
    float *values = sample(opened, channel, grid_of(x, y, 1, 1, 1));
    const float value = values[0];
    free(values);
    return value;
}

bool is_brief(void) {
    return getenv("FARWOLD_BRIEF") != NULL;
}

uint64_t seeds_to_try(uint64_t all, uint64_t few) {
    if (is_brief()) {
        print_message("FARWOLD_BRIEF: %u of %u seeds\n", (unsigned)few, (unsigned)all);
    }
    return is_brief() ? few : all;
}

void read_seeds(int argument_count, char **arguments, uint64_t *first, uint64_t *count) {
    if (argument_count == 3) {
        *first = strtoull(arguments[1], NULL, 10);
        *count = strtoull(arguments[2], NULL, 10);
    }
}

void skip_if_brief(void) {
    if (is_brief()) {
        skip();
    }
}

double next_random(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (double)(*state >> 11) * 0x1p-53;
}

double correlation(const float *a, const float *b, size_t count) {
    double mean_a = 0;
    double mean_b = 0;
    for (size_t i = 0; i < count; i++) {
        mean_a += a[i] / (double)count;
        mean_b += b[i] / (double)count;
    }
    double ab = 0;
    double aa = 0;
    double bb = 0;
    for (size_t i = 0; i < count; i++) {
        ab += (a[i] - mean_a) * (b[i] - mean_b);
        aa += (a[i] - mean_a) * (a[i] - mean_a);
        bb += (b[i] - mean_b) * (b[i] - mean_b);
    }
    return ab / sqrt(aa * bb);
}

void expect_failure(fwl_status status, const fwl_error *error, const char *cause) {
    assert_int_not_equal(status, FWL_OK);
    assert_contains(error->cause, cause);
}

void expect_refusal(const char *text, const char *path, const char *cause) {
    fwl_recipe *recipe = NULL;
    fwl_error error;
    assert_int_equal(fwl_recipe_parse(text, strlen(text), NULL, &recipe, &error), FWL_ERROR_RECIPE);
    assert_contains(error.path, path);
    assert_contains(error.cause, cause);
}

int32_t go_on(void *user, double progress) {
    patience *own = user;
    assert_true(own->calls_left > 0 && progress >= own->progress && progress <= 1);
    own->progress = progress;
    return --own->calls_left > 0;
}
