// What edits cost where there are none, and how their time and memory grow with their number.
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 64, ROUNDS = 3, FEWEST = 10000, MOST = 1000000, WALKED_WIDTH = 64 * CHUNK };

/// Cheap ground, so that it hides little.
static const char RECIPE[] =
    "{\"format\": 1, \"biomes\": [{\"name\": \"hills\", \"height\":"
    "{\"noise\": \"perlin\", \"scale\": 256, \"octaves\": 6, \"range\": [0, 20]}}],"
    "\"tiles\": [{\"name\": \"brick\"}, {\"name\": \"path\"}],"
    "\"materials\": [{\"name\": \"grass\"}, {\"name\": \"sand\", \"weight\": \"x > 0\"}],"
    "\"caves\": {\"entrances\": 0, \"overhangs\": {\"amount\": 0}, \"arches\": {\"amount\": 0}}}";

static const char *const CHANNELS[] = {"height", "tile", "material", "density"};

enum { CHANNEL_COUNT = sizeof CHANNELS / sizeof *CHANNELS, DENSITY = CHANNEL_COUNT - 1 };

typedef struct reader {
    runner base;
    fwl_context *context;
    uint32_t channel_count;
    fwl_output outputs[CHANNEL_COUNT];
    float values[CHANNEL_COUNT][CHUNK * CHUNK];
} reader;

static void read_chunk(reader *self, double x, double y) {
    const fwl_volume slice = {sizeof slice, CHUNK, CHUNK, 1, x, y, 10, .step = 1};
    const fwl_grid grid = {.size = sizeof grid, .x = x, .y = y, .columns = CHUNK, .rows = CHUNK};
    fwl_error error;
    const uint32_t from_above = self->channel_count < DENSITY ? self->channel_count : DENSITY;
    must(fwl_fill_grid(self->context, &grid, self->outputs, from_above, &error), &error);
    if (self->channel_count > DENSITY) {
        must(fwl_fill_volume(self->context, &slice, &self->outputs[DENSITY], 1, &error), &error);
    }
}

static double read_next_chunk(runner *self) {
    double corner[2];
    next_corner(self, CHUNK, corner);
    read_chunk((reader *)self, corner[0], corner[1]);
    return CHUNK * CHUNK;
}

static void destroy_reader(runner *self) {
    fwl_context_destroy(((reader *)self)->context);
    free(self);
}

static reader *create_reader(const fwl_world *world, const fwl_edits *edits, uint32_t channels) {
    reader *self = allocate(1, sizeof *self);
    self->base = (runner){.run = read_next_chunk, .destroy = destroy_reader};
    self->channel_count = channels;
    fwl_error error;
    must(fwl_context_create(world, NULL, &self->context, &error), &error);
    must(fwl_context_set_edits(self->context, edits, &error), &error);
    for (uint32_t n = 0; n < channels; n++) {
        uint32_t channel = 0;
        must(fwl_world_find(world, FWL_KIND_CHANNEL, CHANNELS[n], &channel, &error), &error);
        self->outputs[n] = floats_of(channel, self->values[n], (size_t)CHUNK * CHUNK);
    }
    return self;
}

static double draw(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (double)(*state >> 40) / (1 << 24);
}

/// Brushes with radii of 1 to 3, of each type but a removal in turn.
static void scatter_edits(fwl_edits *edits, uint32_t count, double west, double width,
                          double height) {
    uint64_t state = 1;
    for (uint32_t n = 0; n < count; n++) {
        fwl_edit edit = {.size = sizeof edit, .type = 1 + n % FWL_EDIT_MATERIAL};
        edit.x = west + width * draw(&state);
        edit.y = height * draw(&state);
        edit.radius = 1 + 2 * draw(&state);
        if (edit.type == FWL_EDIT_RAISE || edit.type == FWL_EDIT_LEVEL) {
            edit.height = 4 * draw(&state);
            edit.falloff = 2;
        } else if (edit.type == FWL_EDIT_DIG || edit.type == FWL_EDIT_FILL) {
            edit.z = 20 * draw(&state);
        } else {
            edit.index = n % 2;
        }
        fwl_error error;
        must(fwl_edits_add(edits, NULL, &edit, NULL, &error), &error);
    }
}

/// The edits line both sides of the ground that is read, so that the search for them goes deep.
static void run_unedited_scene(const char *name, const fwl_world *world, uint32_t channels) {
    enum { MARGIN = 2 * CHUNK, LENGTH = 1 << 19 };
    fwl_edits *edits = NULL;
    fwl_error error;
    must(fwl_edits_create(world, NULL, &edits, &error), &error);
    scatter_edits(edits, MOST / 2, -MARGIN, CHUNK, LENGTH);
    scatter_edits(edits, MOST / 2, WALKED_WIDTH + MARGIN - CHUNK, CHUNK, LENGTH);
    double rates[2];
    double ratios[2];
    race((runner *[]){&create_reader(world, NULL, channels)->base,
                      &create_reader(world, edits, channels)->base},
         2, rates, ratios);
    printf("%-40s %8.1f %8.1f %7.3fx\n", name, rates[0] / 1e6, rates[1] / 1e6, ratios[1]);
    fwl_edits_destroy(edits);
}

typedef enum measure { ADDING, SAVING, LOADING, SAMPLING, MEMORY, SAVED_BYTES, MEASURES } measure;

static void *take(void *held, uint64_t bytes) {
    *(double *)held += (double)bytes;
    return malloc(bytes);
}

static void give_back(void *held, void *memory, uint64_t bytes) {
    *(double *)held -= (double)bytes;
    free(memory);
}

/// Ends the program unless both sets give the same samples over the whole square.
/// @return The seconds that the first took.
static double sample_both(const fwl_world *world, fwl_edits *const sets[2], double side) {
    reader *first = create_reader(world, sets[0], CHANNEL_COUNT);
    reader *second = create_reader(world, sets[1], CHANNEL_COUNT);
    double seconds = 0;
    for (int y = 0; y < side; y += CHUNK) {
        for (int x = 0; x < side; x += CHUNK) {
            const double start = processor_time();
            read_chunk(first, x, y);
            seconds += processor_time() - start;
            read_chunk(second, x, y);
            // NOLINTNEXTLINE(*memory-comparison*): the same bits are wanted.
            if (memcmp(first->values, second->values, sizeof first->values) != 0) {
                fprintf(stderr, "bench: the loaded edits differ in the chunk at %d, %d\n", x, y);
                exit(1);
            }
        }
    }
    destroy_reader(&first->base);
    destroy_reader(&second->base);
    return seconds;
}

static void measure_edits(const fwl_world *world, uint32_t count, double side,
                          double costs[MEASURES]) {
    double held = 0;
    const fwl_allocator allocator = {take, give_back, &held};
    const fwl_edits_options options = {sizeof options, &allocator};
    fwl_edits *sets[2] = {NULL};
    uint64_t bytes = 0;
    fwl_error error;
    must(fwl_edits_create(world, &options, &sets[0], &error), &error);
    must(fwl_edits_create(world, NULL, &sets[1], &error), &error);
    double start = processor_time();
    scatter_edits(sets[0], count, 0, side, side);
    costs[ADDING] = processor_time() - start;
    costs[MEMORY] = held;

    must(fwl_edits_save(sets[0], NULL, NULL, 0, &bytes, &error), &error);
    void *saved = allocate(bytes, 1);
    start = processor_time();
    must(fwl_edits_save(sets[0], NULL, saved, bytes, &bytes, &error), &error);
    costs[SAVING] = processor_time() - start;
    costs[SAVED_BYTES] = (double)bytes;

    start = processor_time();
    must(fwl_edits_load(sets[1], saved, bytes, NULL, &error), &error);
    costs[LOADING] = processor_time() - start;
    costs[SAMPLING] = sample_both(world, sets, side);
    free(saved);
    fwl_edits_destroy(sets[0]);
    fwl_edits_destroy(sets[1]);
}

/// Edits either spread over more ground, 16 square units to each, or pile up on the same.
static void run_growth_scene(const char *name, const fwl_world *world, bool spreads) {
    double fewest[MEASURES];
    for (uint32_t count = FEWEST; count <= MOST; count *= 10) {
        double least[MEASURES];
        for (int round = 0; round < ROUNDS; round++) {
            double costs[MEASURES];
            measure_edits(world, count, 4 * sqrt(spreads ? count : FEWEST), costs);
            for (measure n = ADDING; n < MEASURES; n++) {
                least[n] = round == 0 ? costs[n] / count : fmin(least[n], costs[n] / count);
                fewest[n] = count == FEWEST ? least[n] : fewest[n];
            }
        }
        printf("%-32s %7u", name, (unsigned)count);
        for (measure n = ADDING; n < MEASURES; n++) {
            printf(" %5.0f %4.2fx", least[n] * (n < MEMORY ? 1e9 : 1), least[n] / fewest[n]);
        }
        puts(" equal");
        fflush(stdout);
    }
}

void run_edit_scenes(const char *wanted) {
    static const char *const unedited[] = {"edits: none near, heights",
                                           "edits: none near, four channels"};
    static const char *const growing[] = {"edits: piled up", "edits: spread out"};
    fwl_recipe *recipe = NULL;
    fwl_world *world = NULL;
    fwl_error error;
    must(fwl_recipe_parse(RECIPE, strlen(RECIPE), NULL, &recipe, &error), &error);
    must(fwl_world_create(recipe, 1, NULL, &world, &error), &error);
    printf("\n%-40s %8s %8s %8s\n", "ground among a million edits", "no edits", "edits", "cost");
    for (size_t n = 0; n < 2; n++) {
        if (strstr(unedited[n], wanted)) {
            run_unedited_scene(unedited[n], world, n ? CHANNEL_COUNT : 1);
        }
    }
    printf("\n%-40s %11s %11s %11s %11s %11s %11s loaded\n",
           "ns or bytes an edit, and times 10,000's", "add", "save", "load", "sample", "memory",
           "saved");
    for (size_t n = 0; n < 2; n++) {
        if (strstr(growing[n], wanted)) {
            run_growth_scene(growing[n], world, n);
        }
    }
    fwl_world_destroy(world);
    fwl_recipe_destroy(recipe);
}
