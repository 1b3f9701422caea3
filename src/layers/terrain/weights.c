// The blend weights as channels: the four heaviest at each sample, and any one biome's.
#include "layers/terrain/block.h"

static fwl_ranking ranking_from(fwl_planes *planes, size_t first) {
    fwl_ranking ranking = {.totals = planes->splat_totals.values + first};
    for (size_t slot = 0; slot < FWL_SPLAT_SLOTS; slot++) {
        ranking.weights[slot] = planes->splat_weights[slot].values + first;
        ranking.biomes[slot] = planes->splat_biomes[slot].values + first;
    }
    return ranking;
}

static void rank_biome(fwl_terrain *terrain, uint32_t biome) {
    fwl_planes *planes = terrain->planes;
    const size_t stride = terrain->frame.samples.stride;
    const fwl_rectangle part =
        fwl_blend_weights(&terrain->blend, biome, planes->own_weights.values);
    for (size_t row = 0; row < part.rows; row++) {
        const fwl_ranking ranking = ranking_from(planes, (part.row + row) * stride + part.column);
        terrain->world->kernels->rank(planes->own_weights.values + row * part.columns, (float)biome,
                                      part.columns, &ranking);
    }
}

void fwl_rank_block(fwl_terrain *terrain) {
    if (terrain->has.splat) {
        return;
    }
    const fwl_kernels *kernels = terrain->world->kernels;
    const fwl_blend *blend = fwl_block_blend(terrain);
    const fwl_ranking ranking = ranking_from(terrain->planes, 0);
    const uint32_t count = terrain->frame.count;
    const bool alone = blend->present_count == 1;
    kernels->fill(0, count, ranking.totals);
    for (size_t slot = 0; slot < FWL_SPLAT_SLOTS; slot++) {
        kernels->fill(alone && slot == 0 ? 1 : 0, count, ranking.weights[slot]);
        kernels->fill(blend->present[0], count, ranking.biomes[slot]);
    }
    if (!alone) {
        for (uint32_t n = 0; n < blend->present_count; n++) {
            rank_biome(terrain, blend->present[n]);
        }
        kernels->finish_ranking(count, &ranking);
    }
    terrain->has.splat = true;
}

static bool is_present(const fwl_blend *blend, uint32_t biome) {
    uint32_t n = 0;
    while (n < blend->present_count && blend->present[n] != biome) {
        n++;
    }
    return n < blend->present_count;
}

const float *fwl_block_weight(fwl_terrain *terrain, uint32_t biome) {
    const fwl_kernels *kernels = terrain->world->kernels;
    fwl_planes *planes = terrain->planes;
    fwl_blend *blend = fwl_block_blend(terrain);
    const bool present = is_present(blend, biome);
    const bool alone = present && blend->present_count == 1;
    kernels->fill(alone ? 1 : 0, terrain->frame.count, planes->weight.values);
    if (!present || alone) {
        return planes->weight.values;
    }
    fwl_rank_block(terrain);
    const fwl_rectangle part = fwl_blend_weights(blend, biome, planes->own_weights.values);
    for (size_t row = 0; row < part.rows; row++) {
        const size_t first = (part.row + row) * terrain->frame.samples.stride + part.column;
        const float *weights = planes->own_weights.values + row * part.columns;
        kernels->operate(
            &(fwl_operation){.op = FWL_OP_DIVIDE,
                             .count = part.columns,
                             .operands = {weights, planes->splat_totals.values + first, weights},
                             .index_masks = {UINT32_MAX, UINT32_MAX, 0},
                             .results = planes->weight.values + first});
    }
    return planes->weight.values;
}
