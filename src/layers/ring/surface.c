// Walking a ring's segments, and the channels that follow from its heights.
#include "layers/ring/surface.h"

#include "base/hash.h"
#include "recipe/channels.h"

fwl_surface *fwl_surface_create(fwl_arena *arena, fwl_frame *frame, fwl_points_store *circle) {
    fwl_surface *surface = fwl_arena_take(arena, 1, sizeof *surface);
    if (arena->exhausted) {
        return NULL;
    }
    const fwl_world *world = frame->world;
    surface->world = world;
    surface->frame = frame;
    surface->circle = circle;
    surface->joined_index = -1;
    memset(&frame->workshop->profile, 0, sizeof frame->workshop->profile);
    fwl_start_finder(&surface->finder, world->recipe->ring.plan,
                     fwl_hash(world->stream, FWL_STREAM_SEGMENTS));
    return surface;
}

uint32_t fwl_biome_of_segment(const fwl_world *world, int64_t index) {
    const double value =
        2 * fwl_unit_from_hash(fwl_hash(world->cluster_stream, (uint64_t)index)) - 1;
    return (uint32_t)world->bands[fwl_band_of(world, value)].biome;
}

/// `start` is the segment's, in the lap of the run's first station.
static fwl_places list_run(const fwl_run_walk *walk, int64_t start) {
    const fwl_stations *stations = walk->stations;
    double *offsets = walk->surface->offsets;
    fwl_places run = {.offsets = offsets, .is_rising = true};
    for (; walk->first + run.count < stations->count; run.count++) {
        const int64_t offset = fwl_station(stations, walk->first + run.count) - start;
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
    const fwl_stations *stations = walk->stations;
    walk->first += walk->along.run.count;
    if (walk->first == stations->count) {
        return false;
    }
    const int64_t x = fwl_station(stations, walk->first);
    const int64_t wrapped = fwl_wrap(x, fwl_circumference(walk->surface));
    const fwl_segment segment = fwl_segment_at(&walk->surface->finder, wrapped);
    const int64_t offset = wrapped - segment.start;
    walk->along.segment = segment;
    walk->biome = fwl_biome_of_segment(walk->surface->world, segment.index);
    if (stations->list) {
        walk->along.run = list_run(walk, x - offset);
    } else {
        const int64_t fit = (segment.length - 1 - offset) / stations->step + 1;
        const uint32_t count = (uint32_t)fwl_min_i64(fit, stations->count - walk->first);
        walk->along.run = (fwl_places){count, (double)offset, (double)stations->step, NULL, true};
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

void fwl_ring_rises(fwl_surface *surface, const fwl_stations *stations, float *rises) {
    fwl_stations beside = *stations;
    beside.first = stations->first - FWL_UNIT;
    fwl_ring_heights(surface, &beside, surface->spare.values);
    beside.first = stations->first + FWL_UNIT;
    fwl_ring_heights(surface, &beside, rises);
    for (uint32_t i = 0; i < stations->count; i++) {
        rises[i] = (rises[i] - surface->spare.values[i]) * 0.5F;
    }
}

static void sample_orientation(fwl_surface *surface, const fwl_stations *stations, uint32_t channel,
                               float *values) {
    const fwl_kernels *kernels = surface->world->kernels;
    const float flat[FWL_MAX_LANES] = {0};
    float results[4][FWL_MAX_LANES];
    fwl_ring_rises(surface, stations, values);
    for (uint32_t i = 0; i < stations->count; i += kernels->lanes) {
        kernels->orient(values + i, flat, kernels->lanes,
                        (float *[]){results[0], results[1], results[2], results[3]});
        memcpy(values + i, results[channel - FWL_CHANNEL_SLOPE], kernels->lanes * sizeof *values);
    }
}

/// A segment's own biome has all the weight.
static float value_in_biome(const fwl_recipe *recipe, uint32_t channel, uint32_t biome) {
    const uint32_t first_weight = FWL_CHANNEL_FIRST_FIELD + recipe->scope.fields.count;
    if (fwl_channel_holds_biomes(channel)) {
        return (float)biome;
    }
    return channel == FWL_CHANNEL_SPLAT_WEIGHT || channel == first_weight + biome ? 1 : 0;
}

void fwl_ring_channel(fwl_surface *surface, const fwl_stations *stations, uint32_t channel,
                      float *values) {
    const fwl_recipe *recipe = surface->world->recipe;
    const fwl_kernels *kernels = surface->world->kernels;
    if (fwl_channel_needs_slope(channel)) {
        sample_orientation(surface, stations, channel, values);
        return;
    }
    if (channel <= FWL_CHANNEL_WATER) {
        fwl_ring_heights(surface, stations, values);
        if (channel == FWL_CHANNEL_WATER) {
            kernels->flood(values, (float)recipe->sea_level,
                           fwl_round_up(stations->count, kernels->lanes), values);
        }
        return;
    }
    const uint32_t field = channel - FWL_CHANNEL_FIRST_FIELD;
    for (fwl_run_walk walk = {.surface = surface, .stations = stations}; fwl_next_run(&walk);) {
        const uint32_t count = fwl_round_up(walk.along.run.count, kernels->lanes);
        if (field < recipe->scope.fields.count) {
            fwl_open_run(surface, &walk.along);
            memcpy(values + walk.first, fwl_field_values(surface->frame, field),
                   count * sizeof *values);
        } else {
            kernels->fill(value_in_biome(recipe, channel, walk.biome), count, values + walk.first);
        }
    }
}
