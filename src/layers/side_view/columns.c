// The columns of a ring's side view: strata, snow, a resource, and the neighbours' tops.
#include "layers/side_view/columns.h"

#include "base/hash.h"
#include "noise/ring_scatter.h"
#include "pipeline/channels.h"

/// Snow gains this many tiles for each unit above its line, up to its depth.
#define SNOW_GROWTH 0.5
#define THICKEST 1e8

static int64_t top_of(float height) {
    return -(int64_t)floor(fwl_clamp(-height, -2 * FWL_MAX_COORDINATE, 2 * FWL_MAX_COORDINATE));
}

static int64_t column_start(int64_t x, int64_t circumference) {
    return fwl_wrap(x, circumference) / FWL_UNIT * FWL_UNIT;
}

static void find_neighbours(fwl_side_view *view, const fwl_ring_samples *places) {
    const int64_t circumference = fwl_circumference(view->surface);
    for (size_t side = 0; side < 2; side++) {
        for (uint32_t i = 0; i < places->count; i++) {
            const int64_t start = view->columns[i].x * FWL_UNIT;
            view->places[i] = column_start(
                side ? fwl_min_i64(start + FWL_UNIT, circumference) : start - 1, circumference);
        }
        fwl_ring_heights(view->surface, places, view->heights.values);
        for (uint32_t i = 0; i < places->count; i++) {
            view->columns[i].beside[side] = top_of(view->heights.values[i]);
        }
    }
}

static const float *run_rule(fwl_side_view *view, const fwl_tape *rule) {
    fwl_run_tape(view->surface->frame, rule, view->rule.values);
    return view->rule.values;
}

static void lay_snow(fwl_side_view *view, const fwl_run_walk *walk) {
    const fwl_snow *snow = &view->surface->ring->snow;
    const fwl_source waver = {FWL_FROM_NOISE, .noise = &snow->noise, .stream = FWL_STREAM_SNOW};
    fwl_sample_source(view->surface->frame, &waver, view->waver.values);
    const float *line = run_rule(view, &snow->line);
    for (uint32_t i = 0; i < walk->along.run.count; i++) {
        const uint32_t at = walk->first + i;
        const double above = (double)view->heights.values[at] - line[i] - view->waver.values[i];
        const double depth =
            fwl_min(above * SNOW_GROWTH, snow->depth) / (1 + (double)view->slopes.values[at]);
        view->columns[at].snow =
            depth > 0 && view->water.values[at] == 0 ? (uint32_t)-floor(-depth) : 0;
    }
}

static void lay_strata(fwl_side_view *view, const fwl_run_walk *walk) {
    const fwl_strata *strata = &view->surface->ring->biomes[walk->biome];
    fwl_column *columns = view->columns + walk->first;
    for (uint32_t n = 0; n + 1 < strata->count; n++) {
        const float *depths = run_rule(view, &strata->strata[n].depth);
        for (uint32_t i = 0; i < walk->along.run.count; i++) {
            const uint32_t above = n > 0 ? columns[i].bottoms[n - 1] : 0;
            columns[i].bottoms[n] = above + (uint32_t)(fwl_clamp(depths[i], 0, THICKEST) + 0.5);
        }
    }
    lay_snow(view, walk);
}

static void put_resource(fwl_column *column, const fwl_resource *resource, uint32_t index,
                         uint64_t stream) {
    const fwl_interval range = resource->depth;
    const double depth = range.low + (range.high - range.low) *
                                         fwl_unit_from_hash(fwl_hash(~stream, (uint64_t)column->x));
    column->resource = (uint16_t)index;
    column->depth = (float)depth;
    column->resource_y = range.high > 0 ? column->top - 1 - (int64_t)depth : column->top;
}

static void place_resources(fwl_side_view *view, const fwl_run_walk *walk) {
    const fwl_world *world = view->surface->world;
    const int64_t column_count = fwl_circumference(view->surface) / FWL_UNIT;
    for (uint32_t n = 0; n < view->resources.count; n++) {
        const fwl_resource *resource = &view->resources.types[n];
        const float density = resource->densities[walk->biome];
        const uint64_t stream = fwl_hash(world->stream, resource->stream);
        const float *rule =
            density > 0 && resource->where.count > 0 ? run_rule(view, &resource->where) : NULL;
        for (uint32_t i = 0; density > 0 && i < walk->along.run.count; i++) {
            fwl_column *column = &view->columns[walk->first + i];
            if (column->resource != FWL_NO_RESOURCE || view->water.values[walk->first + i] > 0) {
                continue;
            }
            const float roll = fwl_ring_roll(&resource->pattern, stream, column_count, column->x);
            if (roll < density && (!rule || roll < density * rule[i])) {
                put_resource(column, resource, n, stream);
            }
        }
    }
}

static void judge_safety(fwl_side_view *view, const fwl_run_walk *walk) {
    const fwl_tape *where = view->spawn_where;
    const float *holds = where->count > 0 ? run_rule(view, where) : NULL;
    for (uint32_t i = 0; i < walk->along.run.count; i++) {
        view->columns[walk->first + i].is_safe = !holds || holds[i] != 0;
        view->columns[walk->first + i].is_dry = view->water.values[walk->first + i] == 0;
    }
}

static void apply_rules(fwl_side_view *view, const fwl_ring_samples *places, uint32_t wanted) {
    fwl_surface *surface = view->surface;
    const fwl_kernels *kernels = surface->world->kernels;
    kernels->flood(view->heights.values, (float)surface->world->recipe->info.sea_level,
                   fwl_round_up(places->count, kernels->lanes), view->water.values);
    fwl_ring_channel(surface, places, &fwl_pipeline_channels[FWL_CHANNEL_SLOPE],
                     view->slopes.values);
    for (fwl_run_walk walk = {.surface = surface, .samples = places}; fwl_next_run(&walk);) {
        const float **channels = surface->frame->channels;
        fwl_open_run(surface, &walk.along);
        channels[FWL_CHANNEL_HEIGHT] = view->heights.values + walk.first;
        channels[FWL_CHANNEL_WATER] = view->water.values + walk.first;
        channels[FWL_CHANNEL_SLOPE] = view->slopes.values + walk.first;
        channels[FWL_CHANNEL_BASE_BIOME] = view->biomes.values + walk.first;
        if (wanted & FWL_WITH_STRATA) {
            lay_strata(view, &walk);
        }
        if (wanted & FWL_WITH_RESOURCES) {
            place_resources(view, &walk);
        }
        if (wanted & FWL_WITH_SAFETY) {
            judge_safety(view, &walk);
        }
    }
}

const fwl_column *fwl_ring_columns(fwl_side_view *view, const fwl_ring_samples *samples,
                                   uint32_t wanted) {
    const fwl_ring_samples places = {.count = samples->count, .list = view->places};
    for (uint32_t i = 0; i < places.count; i++) {
        view->places[i] =
            column_start(fwl_ring_sample_x(samples, i), fwl_circumference(view->surface));
    }
    fwl_ring_heights(view->surface, &places, view->heights.values);
    fwl_ring_channel(view->surface, &places, &fwl_pipeline_channels[FWL_CHANNEL_BIOME],
                     view->biomes.values);
    for (uint32_t i = 0; i < places.count; i++) {
        fwl_column *column = &view->columns[i];
        column->x = view->places[i] / FWL_UNIT;
        column->height = view->heights.values[i];
        column->top = top_of(column->height);
        column->biome = (uint16_t)view->biomes.values[i];
        column->resource = FWL_NO_RESOURCE;
    }
    if (wanted & ~(uint32_t)FWL_WITH_NEIGHBOURS) {
        apply_rules(view, &places, wanted);
    }
    if (wanted & FWL_WITH_NEIGHBOURS) {
        find_neighbours(view, &places);
    }
    return view->columns;
}

uint16_t fwl_ring_tile(const fwl_side_view *view, const fwl_column *column, int64_t y,
                       bool with_resource) {
    const fwl_ring *ring = view->surface->ring;
    const fwl_strata *biome = &ring->biomes[column->biome];
    if (with_resource && column->resource != FWL_NO_RESOURCE && y == column->resource_y &&
        view->resources.types[column->resource].tile != FWL_NO_TILE) {
        return view->resources.types[column->resource].tile;
    }
    const int64_t depth = column->top - 1 - y;
    if (depth < 0) {
        return (double)y < view->surface->world->recipe->info.sea_level ? biome->water_tile
                                                                        : ring->air_tile;
    }
    if (depth < column->snow) {
        return ring->snow.tile;
    }
    uint32_t stratum = 0;
    while (stratum + 1 < biome->count && depth >= column->bottoms[stratum]) {
        stratum++;
    }
    return biome->strata[stratum].tile;
}

uint32_t fwl_ring_mask(const fwl_column *column, int64_t y) {
    const int64_t west = column->beside[0];
    const int64_t east = column->beside[1];
    const bool is_ground[] = {y + 1 < column->top, y + 1 < east, y < east,    y - 1 < east, true,
                              y - 1 < west,        y < west,     y + 1 < west};
    uint32_t mask = 0;
    for (uint32_t n = 0; y < column->top && n < 8; n++) {
        mask |= (uint32_t)is_ground[n] << n;
    }
    return mask;
}
