// Each segment's height, and the joins between segments.
#include "base/hash.h"
#include "layers/ring/surface.h"

/// A height that is not by midpoint displacement bends to its joins over this share of each end.
#define BEND_SHARE 0.25

static const fwl_source *source_of(const fwl_surface *surface, int64_t index) {
    return &surface->biomes[fwl_biome_of_segment(surface, index)].height;
}

static float own_height_at(fwl_surface *surface, const fwl_source *source,
                           const fwl_segment *segment, int64_t offset) {
    const fwl_segment_run along = {*segment, {1, (double)offset, 1, NULL, true}};
    float values[FWL_MAX_LANES];
    fwl_open_run(surface, &along);
    fwl_sample_source(surface->frame, source, values);
    surface->frame->run = NULL;
    return values[0];
}

/// Where `after` starts. `own` gets each side's own height there, if it is not by midpoint.
static float join(fwl_surface *surface, int64_t before_index, int64_t after_index, int64_t x,
                  float own[2]) {
    const uint64_t stream = fwl_hash(surface->finder.stream, UINT64_MAX);
    const fwl_source *sources[] = {source_of(surface, before_index),
                                   source_of(surface, after_index)};
    for (int64_t side = 0; side < 2; side++) {
        if (!sources[side]->midpoint) {
            const int64_t at = fwl_wrap(x - 1 + side, fwl_circumference(surface));
            const fwl_segment segment = fwl_segment_at(&surface->finder, at);
            own[side] = own_height_at(surface, sources[side], &segment, at - segment.start);
        }
    }
    if (!sources[0]->midpoint && !sources[1]->midpoint) {
        return (own[0] + own[1]) * 0.5F;
    }
    // A height of another kind counts as a midpoint one about itself, as rough as the gap to close.
    const size_t other = sources[0]->midpoint != NULL;
    const double gap = own[other] - sources[!other]->midpoint->base;
    const fwl_midpoint stand_in = {.displacement = fwl_max(gap, -gap) / 2, .base = own[other]};
    return fwl_join_height(sources[0]->midpoint ? sources[0]->midpoint : &stand_in,
                           sources[1]->midpoint ? sources[1]->midpoint : &stand_in, stream,
                           after_index);
}

static void join_ends(fwl_surface *surface, const fwl_segment *segment) {
    if (surface->joined_index == segment->index) {
        return;
    }
    const int64_t before =
        (segment->index > 0 ? segment->index : fwl_segment_count(&surface->finder)) - 1;
    float own[2] = {0};
    if (surface->joined_index == before) {
        surface->ends[0] = surface->ends[1];
        surface->own_ends[0] = surface->own_next;
    } else {
        surface->ends[0] = join(surface, before, segment->index, segment->start, own);
        surface->own_ends[0] = own[1];
    }
    surface->ends[1] =
        join(surface, segment->index, segment->next_index, segment->start + segment->length, own);
    surface->own_ends[1] = own[0];
    surface->own_next = own[1];
    surface->joined_index = segment->index;
}

static void bend_to_ends(const fwl_surface *surface, const fwl_segment_run *along, float *heights) {
    const double last = (double)(along->segment.length - 1);
    for (uint32_t i = 0; i < along->run.count; i++) {
        const double share = (double)(fwl_run_position(along, i) - along->segment.start) / last;
        const size_t end = share > 0.5;
        const double t = fwl_max(1 - (end ? 1 - share : share) / BEND_SHARE, 0);
        const double gap = (double)surface->ends[end] - surface->own_ends[end];
        heights[i] = (float)(heights[i] + gap * (t * t * (3 - 2 * t)));
    }
}

void fwl_ring_heights(fwl_surface *surface, const fwl_ring_samples *samples, float *heights) {
    const fwl_world *world = surface->world;
    const fwl_kernels *kernels = world->kernels;
    for (fwl_run_walk walk = {.surface = surface, .samples = samples}; fwl_next_run(&walk);) {
        const fwl_source *source = &surface->biomes[walk.biome].height;
        const fwl_segment_run *along = &walk.along;
        join_ends(surface, &along->segment);
        if (source->midpoint) {
            const fwl_profile profile =
                fwl_profile_between(source->midpoint, fwl_hash(world->stream, source->stream),
                                    &along->segment, surface->ends[0], surface->ends[1]);
            kernels->sample_profile(&profile, &along->run, &surface->frame->scratch->profile,
                                    heights + walk.first);
        } else {
            fwl_open_run(surface, along);
            fwl_sample_source(surface->frame, source, heights + walk.first);
            bend_to_ends(surface, along, heights + walk.first);
        }
    }
    const uint32_t count = fwl_round_up(samples->count, kernels->lanes);
    for (uint32_t i = samples->count; i < count; i++) {
        heights[i] = 0;
    }
    if (world->recipe->info.amplitude != 1) {
        kernels->amplify((float)world->recipe->info.amplitude, count, heights);
    }
}

float fwl_ring_height_at(fwl_surface *surface, int64_t x) {
    float heights[2 * FWL_MAX_LANES] = {0};
    fwl_ring_heights(surface, &(fwl_ring_samples){1, x, 1, NULL}, heights);
    return heights[0];
}
