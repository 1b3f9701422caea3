// Samples many worlds of a recipe, at many scales and places, until every biome has been seen.
#include "cli/biome_coverage.h"

#include "common/message.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_WORLDS = 48,
    LEAST_WORLDS = 4,
    /// Each world copies the rasters, so large ones allow fewer worlds.
    PIXEL_BUDGET = 1 << 26,
    /// Samples along the side of a square: many in the world that was asked for, few in the rest.
    FIRST_SIDE = 128,
    LATER_SIDE = 24,
    /// Squares around the origin, each ZOOM_FACTOR times as wide as the last.
    ZOOM_FACTOR = 4,
    SMALLEST_SPAN = 16,
    NEAR_ZOOMS = 8,
    DEFAULT_SCALE = 256,
    SCALES_BETWEEN_SAMPLES = 3,
    /// An overlay can be too thin for any grid, so every tile this near the origin is tried.
    OVERLAY_REACH = 1024,
    RING_SAMPLES = 4096,
};

typedef struct search {
    const loaded_world *loaded;
    const double *area;
    biome_coverage *found;
    uint32_t channel;
    uint64_t random_state;
    fwl_context *context;
    uint32_t side;
    uint16_t biomes[FIRST_SIDE * FIRST_SIDE];
    fwl_error error;
} search;

/// @return A number in [0, 1), from a sequence that is the same in every run.
static double next_random(search *state) {
    state->random_state = state->random_state * 6364136223846793005U + 1442695040888963407U;
    return ldexp((double)(state->random_state >> 32), -32);
}

static double into_world(double start, double span) {
    return fmin(fmax(start, -FWL_MAX_COORDINATE), FWL_MAX_COORDINATE - span);
}

// The grid shifts at random, so that each world tries other spots of a place that never changes.
static void sample_area(search *state, double x, double y, double width, double height) {
    if (state->found->unseen_count == 0 || state->error.status != FWL_OK) {
        return;
    }
    double span = fmin(fmax(width, height), 1.9 * FWL_MAX_COORDINATE);
    double step = fmax(span / state->side, FWL_MIN_STEP);
    span = step * (state->side + 1);
    // Each exact sample of a coarse grid would drain a catchment. The fine grids still have rivers.
    fwl_grid grid = {.size = sizeof grid,
                     .flags = is_drained(state->loaded->world) ? FWL_GRID_APPROXIMATE : 0,
                     .step = step,
                     .columns = (uint32_t)fmax(1, fmin(ceil(width / step), state->side)),
                     .rows = (uint32_t)fmax(1, fmin(ceil(height / step), state->side))};
    grid.x = into_world(x, span) + next_random(state) * fmin(step, width);
    grid.y = into_world(y, span) + next_random(state) * fmin(step, height);
    uint32_t count = grid.columns * grid.rows;
    fwl_output output = index_output(state->channel, state->biomes, count);
    if (fwl_fill_grid(state->context, &grid, &output, 1, &state->error) != FWL_OK) {
        return;
    }
    state->found->samples += count;
    for (uint32_t i = 0; i < count; i++) {
        state->found->unseen_count -= !state->found->is_seen[state->biomes[i]];
        state->found->is_seen[state->biomes[i]] = true;
    }
}

static void sample_around_origin(search *state, double span) {
    sample_area(state, -span / 2, -span / 2, span, span);
}

static void sample_plane(search *state, const fwl_world *world) {
    double scale = state->loaded->info.largest_scale;
    // Samples this far apart are independent, which gives a rare biome its best chance.
    scale = scale > 0 ? scale : DEFAULT_SCALE;
    sample_around_origin(state, scale * SCALES_BETWEEN_SAMPLES * state->side);
    for (uint32_t i = 0; i < fwl_world_count(world, FWL_KIND_INPUT); i++) {
        fwl_entry input = world_entry(world, FWL_KIND_INPUT, i);
        sample_area(state, input.area[0], input.area[1], input.area[2], input.area[3]);
    }
    if (state->area) {
        sample_area(state, state->area[0], state->area[1], state->area[2], state->area[3]);
    }
    double span = SMALLEST_SPAN;
    for (int zoom = 0; zoom < NEAR_ZOOMS; zoom++) {
        sample_around_origin(state, span);
        span *= ZOOM_FACTOR;
    }
    // Between them, the worlds cover the remaining scales out to the edge.
    double rest = 2 * FWL_MAX_COORDINATE / span;
    sample_around_origin(state, span * pow(rest, 1 - (double)state->found->worlds / MOST_WORLDS));
}

static void sample_ring(search *state, const fwl_world *world) {
    biome_coverage *found = state->found;
    for (uint32_t i = 0; i < fwl_world_count(world, FWL_KIND_BIOME); i++) {
        if (!found->is_seen[i] && world_entry(world, FWL_KIND_BIOME, i).value > 0) {
            found->is_seen[i] = true;
            found->unseen_count--;
        }
    }
    float heights[RING_SAMPLES];
    fwl_output outputs[] = {float_output(channel_index(world, "height"), heights, RING_SAMPLES),
                            index_output(state->channel, state->biomes, RING_SAMPLES)};
    fwl_grid grid = {.size = sizeof grid,
                     .step = fmax(world_info(world).circumference / RING_SAMPLES, FWL_MIN_STEP),
                     .columns = RING_SAMPLES,
                     .rows = 1};
    if (fwl_fill_grid(state->context, &grid, outputs, 2, &state->error) != FWL_OK) {
        return;
    }
    found->samples += RING_SAMPLES;
    for (uint32_t i = 0; i < RING_SAMPLES; i++) {
        if (heights[i] < found->lowest) {
            found->lowest = heights[i];
            found->lowest_biome = state->biomes[i];
            found->lowest_seed = world_info(world).seed;
        }
    }
}

static void sample_world(search *state, const fwl_world *world, uint32_t side) {
    if (fwl_context_create(world, NULL, &state->context, &state->error) == FWL_OK) {
        state->side = side;
        (is_ring(state->loaded->world) ? sample_ring : sample_plane)(state, world);
        state->found->worlds++;
        fwl_context_destroy(state->context);
    }
}

/// Pins each trait near one end of its range, where seeds seldom land but some do.
static void pin_extremes(search *state, fwl_trait *traits, fwl_world_options *settings) {
    const double inset = 1e-4;
    const fwl_world *world = state->loaded->world;
    settings->traits = traits;
    settings->trait_count = fwl_world_count(world, FWL_KIND_TRAIT);
    for (uint32_t i = 0; i < settings->trait_count; i++) {
        fwl_entry entry = world_entry(world, FWL_KIND_TRAIT, i);
        double margin = (entry.maximum - entry.minimum) * inset;
        double end = next_random(state) < 0.5 ? entry.minimum + margin : entry.maximum - margin;
        traits[i] = (fwl_trait){.size = sizeof *traits, .name = entry.name, .value = end};
        for (uint32_t j = 0; j < state->loaded->world_options.trait_count; j++) {
            const fwl_trait *pinned = &state->loaded->world_options.traits[j];
            traits[i] = strcmp(pinned->name, entry.name) == 0 ? *pinned : traits[i];
        }
    }
}

uint32_t affordable_worlds(const fwl_world_options *settings) {
    uint64_t pixels = 1;
    for (uint32_t i = 0; i < settings->raster_count; i++) {
        pixels += (uint64_t)settings->rasters[i].columns * settings->rasters[i].rows;
    }
    uint64_t worlds = LEAST_WORLDS + PIXEL_BUDGET / pixels;
    return worlds < MOST_WORLDS ? (uint32_t)worlds : MOST_WORLDS;
}

static void sample_worlds(search *state, fwl_trait *traits) {
    const loaded_world *loaded = state->loaded;
    sample_world(state, loaded->world, FIRST_SIDE);
    uint32_t worlds = affordable_worlds(&loaded->world_options);
    for (uint32_t i = 1; i < worlds && !state->error.status; i++) {
        if (state->found->unseen_count == 0 && !is_ring(loaded->world)) {
            return;
        }
        fwl_world_options settings = loaded->world_options;
        if (i % 2 == 0) {
            pin_extremes(state, traits, &settings);
        }
        fwl_world *world = NULL;
        uint64_t seed = loaded->info.seed + i;
        if (fwl_world_create(loaded->recipe, seed, &settings, &world, &state->error) == FWL_OK) {
            sample_world(state, world, LATER_SIDE);
            fwl_world_destroy(world);
        }
    }
}

static void locate_overlays(search *state) {
    const fwl_world *world = state->loaded->world;
    if (state->found->unseen_count == 0 || state->error.status != FWL_OK) {
        return;
    }
    for (uint32_t i = 0; i < fwl_world_count(world, FWL_KIND_BIOME); i++) {
        fwl_entry biome = world_entry(world, FWL_KIND_BIOME, i);
        fwl_quest query = {.size = sizeof query, .name = biome.name, .within = OVERLAY_REACH};
        fwl_feature point = {.size = sizeof point};
        if (!state->found->is_seen[i] && biome.flags & FWL_ENTRY_OVERLAY &&
            fwl_locate(state->loaded->context, &query, &point, NULL) == FWL_OK) {
            state->found->is_seen[i] = true;
            state->found->unseen_count--;
        }
    }
}

bool measure_biome_coverage(const loaded_world *loaded, const double *area, biome_coverage *found) {
    uint32_t biome_count = fwl_world_count(loaded->world, FWL_KIND_BIOME);
    *found =
        (biome_coverage){.is_seen = calloc(biome_count, sizeof(bool)), .unseen_count = biome_count};
    search state = {.loaded = loaded,
                    .area = area,
                    .found = found,
                    .channel = channel_index(loaded->world, "biome")};
    fwl_trait *traits = calloc(fwl_world_count(loaded->world, FWL_KIND_TRAIT) + 1, sizeof *traits);
    bool has_memory = found->is_seen && traits;
    if (has_memory) {
        sample_worlds(&state, traits);
        locate_overlays(&state);
    }
    free(traits);
    if (!has_memory) {
        return fail_out_of_memory();
    }
    return state.error.status == FWL_OK || fail("%s", state.error.message);
}
