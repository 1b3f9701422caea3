// Every channel of one recipe in a few fixed views, boiled down to lines of text.
#include "snapshot.h"

#include "contents.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SAMPLES = 630, MOST_CHANNELS = 128, RASTER_COLUMNS = 9, RASTER_ROWS = 7 };
enum { MOST_BOX_SAMPLES = 20 * 20 * 20 };

#define SEED UINT64_C(0xFEDCBA9876543210)

/// Sums of these are exact, so the caller's rounding mode cannot move a point. The views whose
/// samples lie far apart are small, because each of their samples blends on its own.
static const struct {
    double x, y, step;
    int columns, rows;
    uint32_t flags;
    bool as_points;
} VIEWS[VIEW_COUNT] = {{-35, -4, 1, 70, 9, 0, false},
                       {1e11 - 20.5, -999999999000, 0.75, 37, 5, 0, false},
                       {-200, -40, 11.5, 35, 5, 0, false},
                       {-3e5, 7e8, 901.25, 5, 2, 0, false},
                       {2000, 2000, 9, 35, 5, FWL_GRID_APPROXIMATE, false},
                       {-9e11, -3e10, 47.5, 6, 2, 0, true}};

static float values[MOST_CHANNELS][MOST_SAMPLES];

void must(fwl_status status, const fwl_error *error) {
    if (status != FWL_OK) {
        printf("%s\n", error->message);
        exit(1);
    }
}

void position_in_view(int view, int column, int row, double xy[2]) {
    xy[0] = VIEWS[view].x + column * VIEWS[view].step;
    xy[1] = VIEWS[view].y + row * VIEWS[view].step;
}

static void fill_view(fwl_context *context, int view, uint32_t channel_count) {
    static double xy[MOST_SAMPLES][2];
    fwl_output outputs[MOST_CHANNELS];
    for (uint32_t n = 0; n < channel_count; n++) {
        outputs[n] = (fwl_output){
            .size = sizeof *outputs, .channel = n, .capacity = sizeof *values, .data = values[n]};
    }
    const int columns = VIEWS[view].columns;
    const int count = columns * VIEWS[view].rows;
    for (int i = 0; i < count; i++) {
        position_in_view(view, i % columns, i / columns, xy[i]);
    }
    const fwl_points points = {.size = sizeof points, .count = (uint32_t)count, .xy = xy[0]};
    const fwl_grid grid = {.size = sizeof grid,
                           .flags = VIEWS[view].flags,
                           .x = VIEWS[view].x,
                           .y = VIEWS[view].y,
                           .step = VIEWS[view].step,
                           .columns = (uint32_t)columns,
                           .rows = (uint32_t)VIEWS[view].rows};
    fwl_error error;
    must(VIEWS[view].as_points ? fwl_fill_points(context, &points, outputs, channel_count, &error)
                               : fwl_fill_grid(context, &grid, outputs, channel_count, &error),
         &error);
}

static uint64_t absorb(uint64_t hash, const float *value) {
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    hash = (hash ^ bits) * UINT64_C(0xD1342543DE82EF95) + 1;
    return hash ^ hash >> 29;
}

static char *describe_view(const fwl_world *world, int view, uint32_t channel_count, char *text) {
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-";
    const int columns = VIEWS[view].columns;
    uint64_t marks[MOST_SAMPLES] = {0};
    for (uint32_t n = 0; n < channel_count; n++) {
        uint64_t hash = 0;
        for (int i = 0; i < columns * VIEWS[view].rows; i++) {
            hash = absorb(hash, &values[n][i]);
            marks[i] = absorb(marks[i], &values[n][i]);
        }
        fwl_entry entry = {.size = sizeof entry};
        fwl_world_get_entry(world, FWL_KIND_CHANNEL, n, &entry, NULL);
        text += sprintf(text, "channel %d %.40s %016" PRIx64 "\n", view, entry.name, hash);
    }
    for (int row = 0; row < VIEWS[view].rows; row++) {
        text += sprintf(text, "row %d %d ", view, row);
        for (int column = 0; column < columns; column++) {
            *text++ = letters[marks[row * columns + column] >> 58];
        }
        text += sprintf(text, "\n");
    }
    return text;
}

static char *describe_box(const fwl_world *world, fwl_context *context, int box, fwl_volume volume,
                          char *text) {
    static float samples[MOST_BOX_SAMPLES];
    for (uint32_t n = 0; n < fwl_world_count(world, FWL_KIND_CHANNEL); n++) {
        fwl_entry entry = {.size = sizeof entry};
        fwl_world_get_entry(world, FWL_KIND_CHANNEL, n, &entry, NULL);
        if (!(entry.flags & FWL_ENTRY_VOLUMETRIC)) {
            continue;
        }
        const fwl_output output = {
            .size = sizeof output, .channel = n, .capacity = sizeof samples, .data = samples};
        fwl_error error;
        must(fwl_fill_volume(context, &volume, &output, 1, &error), &error);
        uint64_t hash = 0;
        for (uint32_t i = 0; i < volume.columns * volume.rows * volume.slices; i++) {
            hash = absorb(hash, &samples[i]);
        }
        text += sprintf(text, "volume %d %.40s %016" PRIx64 "\n", box, entry.name, hash);
    }
    return text;
}

/// Box 0 is at the origin and box 1 far from it. Box 2 lies round the mouth of the nearest cave.
static char *describe_volumes(const fwl_world *world, fwl_context *context, char *text) {
    const uint32_t size = sizeof(fwl_volume);
    if (fwl_world_count(world, FWL_KIND_SEGMENT) > 0) {
        return text;
    }
    text = describe_box(world, context, 0, (fwl_volume){size, 16, 5, 20, -7, -2, -15, .step = 1},
                        text);
    text = describe_box(world, context, 1,
                        (fwl_volume){size, 7, 3, 5, 1e11 - 20.5, -999999999000, 9e11, .step = 2.75},
                        text);
    if (fwl_world_count(world, FWL_KIND_CAVE) == 0) {
        return text;
    }
    const fwl_quest quest = {.size = sizeof quest, .name = "cave"};
    fwl_feature mouth = {.size = sizeof mouth};
    fwl_error error;
    must(fwl_locate(context, &quest, &mouth, &error), &error);
    // Whole numbers, so that the caller's rounding mode cannot move it.
    const fwl_volume around = {size, 20,  20,  20, (int)mouth.x, (int)mouth.y, (int)mouth.height,
                               2,    -10, -10, -14};
    return describe_box(world, context, 2, around, text);
}

void take_snapshot(const char *recipe_text, fwl_isa isa, char text[SNAPSHOT_BYTES]) {
    float pixels[RASTER_COLUMNS * RASTER_ROWS];
    for (int i = 0; i < RASTER_COLUMNS * RASTER_ROWS; i++) {
        pixels[i] = (float)(i * i % 17) / 16;
    }
    const fwl_raster raster = {sizeof raster, RASTER_COLUMNS, RASTER_ROWS, "mask", pixels};
    const fwl_world_options options = {.size = sizeof options,
                                       .isa = isa,
                                       .rasters = &raster,
                                       .raster_count = strstr(recipe_text, "\"mask\"") != NULL};
    fwl_recipe *recipe = NULL;
    fwl_world *world = NULL;
    fwl_context *context = NULL;
    fwl_world_info info = {.size = sizeof info};
    fwl_error error;
    must(fwl_recipe_parse(recipe_text, strlen(recipe_text), NULL, &recipe, &error), &error);
    must(fwl_world_create(recipe, SEED, &options, &world, &error), &error);
    must(fwl_context_create(world, NULL, &context, &error), &error);
    must(fwl_world_get_info(world, &info, &error), &error);
    const uint32_t channel_count = fwl_world_count(world, FWL_KIND_CHANNEL);
    if (channel_count > MOST_CHANNELS) {
        printf("a pinned recipe has at most %d channels\n", MOST_CHANNELS);
        exit(1);
    }
    text += sprintf(text, "fingerprint %016" PRIx64 "\n", info.fingerprint);
    for (int view = 0; view < VIEW_COUNT; view++) {
        fill_view(context, view, channel_count);
        text = describe_view(world, view, channel_count, text);
    }
    text = describe_volumes(world, context, text);
    describe_contents(recipe, world, context, text);
    fwl_context_destroy(context);
    fwl_world_destroy(world);
    fwl_recipe_destroy(recipe);
}
