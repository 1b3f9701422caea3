// Walking a ring's segments, and the channels that follow from its heights.
#include "layers/ring/surface.h"

#include "base/hash.h"

void *fwl_surface_create(fwl_context *context, const void *plan) {
    const fwl_world *world = context->world;
    fwl_surface *surface = fwl_arena_take(&context->arena, 1, sizeof *surface);
    if (!surface) {
        return NULL;
    }
    surface->world = world;
    surface->ring = plan;
    surface->biomes =
        ((const fwl_biomes_plan *)fwl_plan_of(world->recipe, &fwl_biomes_layer))->biomes;
    surface->bands = fwl_world_state(world, &fwl_biomes_layer);
    surface->frame = &context->sampler.frame;
    surface->circle = context->points_store;
    surface->joined_index = -1;
    memset(&surface->frame->scratch->profile, 0, sizeof surface->frame->scratch->profile);
    fwl_start_finder(&surface->finder, surface->ring->segments,
                     fwl_hash(world->stream, FWL_STREAM_SEGMENTS));
    return surface;
}

uint32_t fwl_biome_of_segment(const fwl_surface *surface, int64_t index) {
    const fwl_bands *bands = surface->bands;
    const double value = 2 * fwl_unit_from_hash(fwl_hash(bands->stream, (uint64_t)index)) - 1;
    return (uint32_t)bands->bands[fwl_band_of(bands, value)].biome;
}

/// `start` is the segment's, in the lap of the run's first sample.
static fwl_places list_run(const fwl_run_walk *walk, int64_t start) {
    const fwl_ring_samples *samples = walk->samples;
    double *offsets = walk->surface->offsets;
    fwl_places run = {.offsets = offsets, .is_rising = true};
    for (; walk->first + run.count < samples->count; run.count++) {
        const int64_t offset = fwl_ring_sample_x(samples, walk->first + run.count) - start;
        if (offset < 0 || offset >= walk->along.segment.length) {
            break;
        }
        offsets[run.count] = (double)offset;
        run.is_rising &= run.count == 0 || offsets[run.count - 1] <= offsets[run.count];
    }
    for (uint32_t i = run.count; i < run.count + FWL_MAX_LANES; i++) {
        offsets[i] = offsets[i - 1];
    }
    return run;
}

bool fwl_next_run(fwl_run_walk *walk) {
    const fwl_ring_samples *samples = walk->samples;
    walk->first += walk->along.run.count;
    if (walk->first == samples->count) {
        return false;
    }
    const int64_t x = fwl_ring_sample_x(samples, walk->first);
    const int64_t wrapped = fwl_wrap(x, fwl_circumference(walk->surface));
    const fwl_segment segment = fwl_segment_at(&walk->surface->finder, wrapped);
    const int64_t offset = wrapped - segment.start;
    walk->along.segment = segment;
    walk->biome = fwl_biome_of_segment(walk->surface, segment.index);
    if (samples->list) {
        walk->along.run = list_run(walk, x - offset);
    } else {
        const int64_t fit = (segment.length - 1 - offset) / samples->step + 1;
        const uint32_t count = (uint32_t)fwl_min_i64(fit, samples->count - walk->first);
        walk->along.run = (fwl_places){count, (double)offset, (double)samples->step, NULL, true};
    }
    return true;
}

void fwl_open_run(fwl_surface *surface, const fwl_segment_run *along) {
    const double circumference = (double)fwl_circumference(surface);
    const double radius = fwl_ring_radius(surface);
    for (uint32_t i = 0; i < along->run.count; i++) {
        double sine;
        double cosine;
        fwl_turn((double)fwl_run_position(along, i) / circumference, &sine, &cosine);
        surface->circle->x[i] = fwl_to_fixed(radius * sine);
        surface->circle->y[i] = fwl_to_fixed(radius * cosine);
    }
    const fwl_samples samples =
        fwl_point_samples(surface->world->kernels, surface->circle, along->run.count);
    fwl_open_frame(surface->frame, &samples);
    surface->frame->run = along;
}

void fwl_ring_rises(fwl_surface *surface, const fwl_ring_samples *samples, float *rises) {
    fwl_ring_samples beside = *samples;
    beside.first = samples->first - FWL_UNIT;
    fwl_ring_heights(surface, &beside, surface->spare.values);
    beside.first = samples->first + FWL_UNIT;
    fwl_ring_heights(surface, &beside, rises);
    for (uint32_t i = 0; i < samples->count; i++) {
        rises[i] = (rises[i] - surface->spare.values[i]) * 0.5F;
    }
}

static void sample_orientation(fwl_surface *surface, const fwl_ring_samples *samples, uint32_t part,
                               float *values) {
    const fwl_kernels *kernels = surface->world->kernels;
    const float flat[FWL_MAX_LANES] = {0};
    float results[4][FWL_MAX_LANES];
    fwl_ring_rises(surface, samples, values);
    for (uint32_t i = 0; i < samples->count; i += kernels->lanes) {
        kernels->orient(values + i, flat, kernels->lanes,
                        (float *[]){results[0], results[1], results[2], results[3]});
        memcpy(values + i, results[part], kernels->lanes * sizeof *values);
    }
}

/// A segment's own biome has all the weight.
static float value_in_biome(const fwl_channel *channel, uint32_t biome) {
    return (float)(channel->quantity == FWL_BIOME
                       ? biome
                       : channel->index == (channel->quantity == FWL_WEIGHT ? biome : 0));
}

void fwl_ring_channel(fwl_surface *surface, const fwl_ring_samples *samples,
                      const fwl_channel *channel, float *values) {
    FWL_ASSERT(samples->count <= FWL_LONGEST_RUN && !(channel->quantity & (FWL_TILE | FWL_OTHER)));
    const fwl_recipe *recipe = surface->world->recipe;
    const fwl_kernels *kernels = surface->world->kernels;
    if (channel->quantity == FWL_SLOPE) {
        sample_orientation(surface, samples, channel->index, values);
        return;
    }
    if (channel->quantity & (FWL_HEIGHT | FWL_BASE_HEIGHT | FWL_WATER)) {
        fwl_ring_heights(surface, samples, values);
        if (channel->quantity == FWL_WATER) {
            kernels->flood(values, (float)recipe->info.sea_level,
                           fwl_round_up(samples->count, kernels->lanes), values);
        }
        return;
    }
    for (fwl_run_walk walk = {.surface = surface, .samples = samples}; fwl_next_run(&walk);) {
        const uint32_t count = fwl_round_up(walk.along.run.count, kernels->lanes);
        if (channel->quantity == FWL_FIELD) {
            fwl_open_run(surface, &walk.along);
            memcpy(values + walk.first, fwl_field_values(surface->frame, channel->index),
                   count * sizeof *values);
        } else {
            kernels->fill(value_in_biome(channel, walk.biome), count, values + walk.first);
        }
    }
}
