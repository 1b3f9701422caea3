// Placing resources. Each depends on its own tile alone, and the first in the recipe takes a tile.
#include "layers/tiles.h"

typedef struct placing {
    fwl_context *context;
    const fwl_resource *resource;
    uint16_t index;
    const float *water; ///< NULL underground.
    const float *rule;  ///< NULL until a hit needs it.
    bool may_be_clear;
} placing;

static bool is_unbroken(const fwl_coordinates *coordinates, uint32_t count) {
    int32_t faults = coordinates->bases != NULL || fwl_position(coordinates, 0) % FWL_UNIT != 0;
    for (uint32_t i = 1; i < count; i++) {
        faults |= coordinates->offsets[i] != coordinates->offsets[i - 1] + FWL_UNIT;
    }
    return !faults;
}

bool fwl_block_box(const fwl_terrain *terrain, fwl_tile_box *box) {
    const fwl_samples *samples = &terrain->frame.samples;
    const uint32_t margin = terrain->margin;
    if (!samples->is_grid || !is_unbroken(&samples->x, samples->columns) ||
        !is_unbroken(&samples->y, samples->rows)) {
        return false;
    }
    *box = (fwl_tile_box){fwl_tile_of(fwl_position(&samples->x, margin)),
                          fwl_tile_of(fwl_position(&samples->y, margin)),
                          samples->columns - 2 * margin, samples->rows - 2 * margin};
    return true;
}

static void try_hit(placing *job, uint32_t at, int64_t x, int64_t y, float roll) {
    fwl_context *context = job->context;
    fwl_tiling *tiling = context->tiling;
    const fwl_resource *resource = job->resource;
    const float density = resource->densities[(int32_t)context->terrain.biomes[at]];
    if (roll >= density || !tiling->is_free[at] || (job->water && job->water[at] > 0) ||
        fwl_is_solid(&context->world->recipe->content, (uint16_t)tiling->floors.values[at])) {
        return;
    }
    if (resource->where.count > 0) {
        job->rule = job->rule ? job->rule : fwl_block_rule(&context->terrain, &resource->where);
        if (roll >= density * job->rule[at]) {
            return;
        }
    }
    if (job->may_be_clear && fwl_is_kept_clear(&context->sites, (fwl_region){x, y, x + 1, y + 1})) {
        return;
    }
    tiling->is_free[at] = false;
    tiling->placed[tiling->placed_count++] = (fwl_placed){(uint16_t)at, job->index};
    if (resource->tile != FWL_NO_TILE) {
        tiling->tiles.values[at] = resource->tile;
    }
}

static void place_in_box(placing *job, uint64_t stream, fwl_tile_box box, float densest) {
    fwl_hit *hits = job->context->tiling->hits;
    const uint32_t count = fwl_scatter(&job->resource->pattern, stream, box, densest, hits);
    for (const fwl_hit *hit = hits; hit < hits + count; hit++) {
        try_hit(job, fwl_value_index(&job->context->terrain, hit->column, hit->row),
                box.x + hit->column, box.y + hit->row, hit->roll);
    }
}

static void place_by_sample(placing *job, uint64_t stream) {
    const fwl_terrain *terrain = &job->context->terrain;
    const fwl_samples *samples = &terrain->frame.samples;
    for (uint32_t j = 0; j < samples->rows; j++) {
        for (uint32_t i = 0; i < samples->columns; i++) {
            const uint32_t at = j * samples->stride + i;
            const float density = job->resource->densities[(int32_t)terrain->biomes[at]];
            if (density == 0 || !job->context->tiling->is_free[at]) {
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

static float densest_in_block(const fwl_terrain *terrain, const fwl_resource *resource) {
    float densest = 0;
    for (uint32_t n = 0; n < terrain->present_count; n++) {
        const float density = resource->densities[terrain->present[n]];
        densest = density > densest ? density : densest;
    }
    return densest;
}

void fwl_place_resources(fwl_context *context) {
    const fwl_content *content = &context->world->recipe->content;
    fwl_terrain *terrain = &context->terrain;
    const uint32_t level = context->tiling->level;
    fwl_tile_box box = {0};
    const bool is_box = fwl_block_box(terrain, &box);
    const fwl_region region = {box.x, box.y, box.x + box.columns, box.y + box.rows};
    placing job = {.context = context,
                   .water = level == 0 ? fwl_block_water(terrain) : NULL,
                   .may_be_clear =
                       level == 0 && (!is_box || fwl_is_kept_clear(&context->sites, region))};
    fwl_list_present_biomes(terrain);
    terrain->frame.level = level;
    for (; job.index < content->resource_names.count; job.index++) {
        const fwl_resource *resource = &content->resources[job.index];
        const float densest = densest_in_block(terrain, resource);
        if (densest == 0 || level < resource->first_level || level > resource->last_level) {
            continue;
        }
        const uint64_t stream = fwl_resource_stream(context->world, resource, level);
        job.resource = resource;
        job.rule = NULL;
        if (is_box) {
            place_in_box(&job, stream, box, densest);
        } else {
            place_by_sample(&job, stream);
        }
    }
}
