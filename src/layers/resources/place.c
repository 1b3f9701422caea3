// Placing resources. Each depends on its own tile alone, and the first in the recipe takes a tile.
#include "layers/resources/place.h"

#include "layers/clearings/layer.h"
#include "pipeline/features.h"

/// How far a shore reaches from the water's edge, on each side.
#define SHORE_REACH 2.0

typedef struct placing {
    fwl_sampler *sampler;
    fwl_placements *results;
    const fwl_resource *resource;
    uint16_t index;
    const float *biomes;
    const float *water;  ///< NULL underground.
    const float *rule;   ///< NULL until a hit needs it.
    fwl_footing footing; ///< For a resource whose habitat is not land.
    bool may_be_clear;
} placing;

static bool is_habitable(const placing *job, uint32_t at) {
    const fwl_habitat *habitat = &job->resource->habitat;
    if (habitat->kind == FWL_ON_LAND) {
        return !(job->water && job->water[at] > 0) &&
               !fwl_is_solid(job->sampler->world->recipe,
                             (uint16_t)job->sampler->tiling->floors.values[at]);
    }
    return fwl_has_footing(&job->footing, at) && job->water[at] >= habitat->water_depth.low &&
           (habitat->kind == FWL_IN_WATER || fwl_is_near_shore(&job->footing, at, SHORE_REACH));
}

static void try_hit(placing *job, uint32_t at, int64_t x, int64_t y, float roll) {
    fwl_sampler *sampler = job->sampler;
    fwl_tiling *tiling = sampler->tiling;
    const fwl_resource *resource = job->resource;
    const float density = resource->densities[(int32_t)job->biomes[at]];
    if (roll >= density || !tiling->is_free[at] || !is_habitable(job, at)) {
        return;
    }
    if (resource->where.count > 0) {
        job->rule = job->rule ? job->rule : fwl_run_rule(sampler, &resource->where);
        if (roll >= density * job->rule[at]) {
            return;
        }
    }
    if (job->may_be_clear && fwl_is_kept_clear(sampler->context, fwl_tile_region(x, y))) {
        return;
    }
    FWL_ASSERT(job->results->count < FWL_COUNT(job->results->placed));
    tiling->is_free[at] = false;
    if (sampler->edits.root &&
        fwl_is_removed(&sampler->edits, fwl_make_id(resource->stream, x, y, tiling->level))) {
        fwl_mark_removed(sampler, at);
    } else {
        job->results->placed[job->results->count++] = (fwl_placed){(uint16_t)at, job->index};
    }
    if (resource->tile != FWL_NO_TILE) {
        tiling->tiles.values[at] = resource->tile;
    }
}

static void place_in_box(placing *job, uint64_t stream, fwl_tile_box box, float densest) {
    fwl_hit *hits = job->results->hits;
    const uint32_t count = fwl_scatter(&job->resource->pattern, stream, box, densest, hits);
    for (const fwl_hit *hit = hits; hit < hits + count; hit++) {
        try_hit(job, fwl_value_index(job->sampler, hit->column, hit->row), box.x + hit->column,
                box.y + hit->row, hit->roll);
    }
}

static void place_by_sample(placing *job, uint64_t stream) {
    const fwl_sampler *sampler = job->sampler;
    const fwl_samples *samples = &sampler->frame.samples;
    for (uint32_t j = 0; j < samples->rows; j++) {
        for (uint32_t i = 0; i < samples->columns; i++) {
            const uint32_t at = j * samples->stride + i;
            const float density = job->resource->densities[(int32_t)job->biomes[at]];
            if (density == 0 || !sampler->tiling->is_free[at]) {
                continue;
            }
            const fwl_tile_box tile = {fwl_tile_of(fwl_position(&samples->x, i)),
                                       fwl_tile_of(fwl_y_at(samples, i, j)), 1, 1};
            fwl_hit hit;
            if (fwl_scatter(&job->resource->pattern, stream, tile, density, &hit) > 0) {
                try_hit(job, at, tile.x, tile.y, hit.roll);
            }
        }
    }
}

static float densest_in_block(const fwl_sampler *sampler, const fwl_resource *resource) {
    float densest = 0;
    for (uint32_t n = 0; n < sampler->present_count; n++) {
        const float density = resource->densities[sampler->present[n]];
        densest = density > densest ? density : densest;
    }
    return densest;
}

void fwl_place_resources(fwl_sampler *sampler, fwl_tiling *tiling) {
    const fwl_resources plan = fwl_resources_of(sampler->world->recipe);
    const uint32_t level = tiling->level;
    placing job = {sampler, .results = fwl_sampler_state(sampler, &fwl_resources_layer)};
    job.results->count = 0;
    if (!memchr(tiling->is_free, true, sampler->frame.count)) {
        return;
    }
    fwl_region region = {0};
    const bool is_box = fwl_block_region(sampler, &region);
    const fwl_tile_box box = {region.west, region.south, (uint32_t)(region.east - region.west),
                              (uint32_t)(region.north - region.south)};
    job.biomes = fwl_block_biomes(sampler);
    job.water = level == 0 ? fwl_block_water(sampler) : NULL;
    job.may_be_clear = level == 0 && (!is_box || fwl_is_kept_clear(sampler->context, region));
    fwl_list_present_biomes(sampler);
    for (; job.index < plan.count; job.index++) {
        const fwl_resource *resource = &plan.types[job.index];
        const float densest = densest_in_block(sampler, resource);
        if (densest == 0 || level < resource->levels.low || level > resource->levels.high) {
            continue;
        }
        const uint64_t stream = fwl_resource_stream(sampler->world, resource, level);
        job.resource = resource;
        job.rule = NULL;
        if (resource->habitat.kind != FWL_ON_LAND) {
            job.footing = fwl_footing_on(sampler, &resource->habitat, tiling->floors.values);
        }
        if (is_box) {
            place_in_box(&job, stream, box, densest);
        } else {
            place_by_sample(&job, stream);
        }
    }
}
