// Finding biomes on a plane.
#include "layers/biomes/features.h"

#include "layers/biomes/presence.h"
#include "pipeline/channels.h"
#include "pipeline/nearest.h"

/// A share is measured on a lattice with at most this many steps to the radius.
enum { SHARE_STEPS = 64 };

/// Overlays can need the heights, so a base biome is sought beneath them first.
static bool block_may_have(fwl_sampler *sampler, uint32_t biome) {
    if (biome >= sampler->world->recipe->biome_count) {
        return fwl_may_have_biome(sampler, biome);
    }
    const float *biomes = fwl_block_channel(sampler, FWL_CHANNEL_BASE_BIOME);
    uint32_t count = 0;
    for (uint32_t i = 0; i < sampler->frame.count; i++) {
        count += biomes[i] == (float)biome;
    }
    return count > 0;
}

static void search_for_biome(fwl_nearest *search, fwl_region cell) {
    fwl_sampler *sampler = &search->context->sampler;
    const uint32_t biome = search->target.index;
    for (fwl_sweep sweep = fwl_sweep_tiles(sampler, cell, false); fwl_next_block(&sweep);) {
        if (!block_may_have(sampler, biome)) {
            continue;
        }
        const float *biomes = fwl_block_biomes(sampler);
        for (uint32_t j = 0; j < sweep.block.rows; j++) {
            const int64_t y = cell.south + sweep.block.row + j;
            for (uint32_t i = 0; i < sweep.block.columns; i++) {
                const int64_t x = cell.west + sweep.block.column + i;
                if (biomes[fwl_value_index(sampler, i, j)] == (float)biome &&
                    fwl_is_nearer(search, x, y)) {
                    fwl_take_nearest(search, (fwl_feature){.x = (double)x, .y = (double)y});
                }
            }
        }
    }
}

static bool may_hold_target(fwl_nearest *search, fwl_region square) {
    return fwl_may_hold_biome(search->context, square, search->target.index);
}

static void locate(fwl_nearest *search) {
    fwl_search_quadtree(search, may_hold_target, search_for_biome);
    if (search->is_found) {
        search->found = fwl_point_feature(search->context, FWL_KIND_BIOME, search->target.index,
                                          (int64_t)search->found.x, (int64_t)search->found.y);
    }
}

static void count_lattice(const fwl_circle *circle, double *counts) {
    fwl_sampler *sampler = &circle->context->sampler;
    const int64_t step = -(int64_t)floor(-circle->radius / SHARE_STEPS);
    const int64_t steps = (int64_t)circle->radius / step;
    const int64_t west = circle->x - steps * step;
    const int64_t south = circle->y - steps * step;
    const uint32_t side = (uint32_t)(2 * steps + 1);
    const fwl_grid grid = {
        .x = (double)west, .y = (double)south, .step = (double)step, .columns = side, .rows = side};

    for (fwl_sweep sweep = fwl_start_sweep(sampler, &grid, 0); fwl_next_block(&sweep);) {
        const fwl_rectangle block = sweep.block;
        const float *biomes = fwl_block_channel(
            sampler, circle->with_overlays ? FWL_CHANNEL_BIOME : FWL_CHANNEL_BASE_BIOME);
        for (uint32_t j = 0; j < block.rows; j++) {
            for (uint32_t i = 0; i < block.columns; i++) {
                if (fwl_circle_holds(circle, west + (block.column + i) * step,
                                     south + (block.row + j) * step)) {
                    counts[(int32_t)biomes[fwl_value_index(sampler, i, j)]]++;
                }
            }
        }
    }
}

const fwl_feature_type fwl_biome_features[] = {
    {FWL_KIND_BIOME, .locate = locate, .count = count_lattice}, {0}};
