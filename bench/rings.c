// The scenes for ring planets, and the plain array algorithm that they race.
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PROFILE_LEVELS = 16, PROFILE_POINTS = 1 << PROFILE_LEVELS, SCATTERED = 1024 };

typedef struct ring_runner {
    runner base;
    uint64_t bytes; ///< That the library has asked for.
    fwl_recipe *recipe;
    fwl_world *world;
    fwl_context *context;
    double circumference;
    uint64_t random;
    float heights[PROFILE_POINTS + 1];
} ring_runner;

static uint64_t next_random(ring_runner *self) {
    self->random = self->random * 6364136223846793005U + 1442695040888963407U;
    return self->random;
}

static void *allocate_counted(void *self, uint64_t bytes) {
    ((ring_runner *)self)->bytes += bytes;
    return malloc((size_t)bytes);
}

static void release(void *self, void *memory, uint64_t bytes) {
    (void)self;
    (void)bytes;
    free(memory);
}

static void destroy(runner *base) {
    ring_runner *self = (ring_runner *)base;
    fwl_context_destroy(self->context);
    fwl_world_destroy(self->world);
    fwl_recipe_destroy(self->recipe);
    free(self);
}

static fwl_output heights_of(ring_runner *self) {
    fwl_output output = {
        .size = sizeof output, .capacity = sizeof self->heights, .data = self->heights};
    fwl_world_find(self->world, FWL_KIND_CHANNEL, "height", &output.channel, NULL);
    return output;
}

/// No profile is stored, so a further lap costs as much as the first.
static double run_profile(runner *base) {
    ring_runner *self = (ring_runner *)base;
    const uint32_t count =
        self->circumference < PROFILE_POINTS ? (uint32_t)self->circumference : PROFILE_POINTS;
    const fwl_grid grid = {
        .size = sizeof grid, .x = (double)(base->turn++ * count), .columns = count, .rows = 1};
    const fwl_output output = heights_of(self);
    fwl_error error;
    must(fwl_fill_grid(self->context, &grid, &output, 1, &error), &error);
    return count;
}

static double run_scattered(runner *base) {
    ring_runner *self = (ring_runner *)base;
    double xy[SCATTERED][2] = {{0}};
    for (size_t i = 0; i < SCATTERED; i++) {
        xy[i][0] = (double)(next_random(self) >> 11) * 0x1p-53 * self->circumference;
    }
    const fwl_points points = {.size = sizeof points, .count = SCATTERED, .xy = xy[0]};
    const fwl_output output = heights_of(self);
    fwl_error error;
    must(fwl_fill_points(self->context, &points, &output, 1, &error), &error);
    return SCATTERED;
}

runner *farwold_ring(double circumference, bool scattered) {
    char text[512];
    snprintf(text, sizeof text,
             "{\"format\": 1, \"ring\": {\"circumference\": %.0f, \"segment_length\": [400, "
             "1200]}, \"biomes\": ["
             "{\"name\": \"hills\", \"weight\": 3, \"height\": {\"noise\": \"midpoint\", "
             "\"displacement\": 40, \"gain\": 0.35}},"
             "{\"name\": \"spires\", \"height\": {\"noise\": \"midpoint\", \"displacement\": 300, "
             "\"gain\": 0.65}}]}",
             circumference);
    ring_runner *self = allocate(1, sizeof *self);
    const fwl_allocator allocator = {allocate_counted, release, self};
    const fwl_recipe_options options = {.size = sizeof options, .allocator = &allocator};
    fwl_error error;
    must(fwl_recipe_parse(text, strlen(text), &options, &self->recipe, &error), &error);
    must(fwl_world_create(self->recipe, 1, NULL, &self->world, &error), &error);
    must(fwl_context_create(self->world, NULL, &self->context, &error), &error);
    self->base = (runner){.run = scattered ? run_scattered : run_profile, .destroy = destroy};
    self->circumference = circumference;
    return &self->base;
}

/// Each lap has a new context, so it pays for planning the caves.
static double run_ring_tiles(runner *base) {
    enum { SIDE = 64, TIERS = 6 };
    ring_runner *self = (ring_runner *)base;
    const uint64_t column = base->turn++ % (uint64_t)(self->circumference / SIDE);
    fwl_output output = heights_of(self);
    fwl_error error;
    if (column == 0) {
        fwl_context_destroy(self->context);
        must(fwl_context_create(self->world, NULL, &self->context, &error), &error);
    }
    fwl_world_find(self->world, FWL_KIND_CHANNEL, "tile", &output.channel, NULL);
    for (int tier = -TIERS / 2; tier < TIERS / 2; tier++) {
        const fwl_grid grid = {.size = sizeof grid,
                               .x = (double)column * SIDE,
                               .y = tier * SIDE,
                               .columns = SIDE,
                               .rows = SIDE};
        must(fwl_fill_grid(self->context, &grid, &output, 1, &error), &error);
    }
    return SIDE * SIDE * TIERS;
}

runner *farwold_ring_tiles(const char *builtin) {
    ring_runner *self = allocate(1, sizeof *self);
    fwl_world_info info = {.size = sizeof info};
    fwl_error error;
    self->recipe = parse_builtin(builtin);
    must(fwl_world_create(self->recipe, 1, NULL, &self->world, &error), &error);
    must(fwl_world_get_info(self->world, &info, &error), &error);
    self->base = (runner){.run = run_ring_tiles, .destroy = destroy};
    self->circumference = info.circumference;
    return &self->base;
}

uint64_t farwold_ring_bytes(double circumference) {
    runner *ring = farwold_ring(circumference, true);
    ring->run(ring);
    run_profile(ring);
    const uint64_t bytes = ((ring_runner *)ring)->bytes;
    destroy(ring);
    return bytes;
}

/// It has every advantage: a one-multiply generator, an array that stays in the first cache, and
/// each point counted as a sample, with no resampling to whole units.
static double run_plain_array(runner *base) {
    enum { POINTS = 1024 };
    ring_runner *self = (ring_runner *)base;
    float *heights = self->heights;
    float range = 300 * 0x1p-31F;
    for (size_t half = POINTS / 2; half > 0; half /= 2) {
        for (size_t i = half; i < POINTS; i += 2 * half) {
            heights[i] = (heights[i - half] + heights[i + half]) * 0.5F +
                         (float)(int32_t)(next_random(self) >> 32) * range;
        }
        range *= 0.65F;
    }
    return POINTS;
}

runner *plain_midpoint_array(void) {
    ring_runner *self = allocate(1, sizeof *self);
    self->base = (runner){.run = run_plain_array, .destroy = destroy};
    return &self->base;
}
