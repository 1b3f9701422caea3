// The blend weights as channels: the four heaviest at each sample, and any one biome's.
#include "layers/blend/weights.h"

#include "pipeline/channels.h"

fwl_blender *fwl_blend_block(fwl_sampler *sampler) {
    fwl_blender *blender = fwl_sampler_state(sampler, &fwl_blend_layer);
    if (blender->opened != sampler->block) {
        const bool is_hard = blender->blend.method == FWL_BLEND_HARD;
        fwl_open_blend(&blender->blend, &sampler->frame.samples,
                       is_hard ? fwl_block_channel(sampler, FWL_CHANNEL_BASE_BIOME) : NULL);
        blender->opened = sampler->block;
    }
    FWL_ASSERT(blender->blend.present_count > 0);
    return blender;
}

static fwl_ranking ranking_from(fwl_blend_planes *planes, size_t first) {
    fwl_ranking ranking = {.totals = planes->splat_totals.values + first};
    for (size_t slot = 0; slot < FWL_SPLAT_SLOTS; slot++) {
        ranking.weights[slot] = planes->splat_weights[slot].values + first;
        ranking.biomes[slot] = planes->splat_biomes[slot].values + first;
    }
    return ranking;
}

static void rank_biome(fwl_sampler *sampler, fwl_blender *blender, uint32_t biome) {
    fwl_blend_planes *planes = blender->planes;
    const size_t stride = sampler->frame.samples.stride;
    const fwl_rectangle part =
        fwl_blend_weights(&blender->blend, biome, planes->own_weights.values);
    for (size_t row = 0; row < part.rows; row++) {
        const fwl_ranking ranking = ranking_from(planes, (part.row + row) * stride + part.column);
        sampler->world->kernels->rank(planes->own_weights.values + row * part.columns, (float)biome,
                                      part.columns, &ranking);
    }
}

static const fwl_blend_planes *rank_block(fwl_sampler *sampler) {
    fwl_blender *blender = fwl_blend_block(sampler);
    if (blender->ranked == sampler->block) {
        return blender->planes;
    }
    const fwl_kernels *kernels = sampler->world->kernels;
    const fwl_blend *blend = &blender->blend;
    const fwl_ranking ranking = ranking_from(blender->planes, 0);
    const uint32_t count = sampler->frame.count;
    const bool alone = blend->present_count == 1;
    kernels->fill(0, count, ranking.totals);
    for (size_t slot = 0; slot < FWL_SPLAT_SLOTS; slot++) {
        kernels->fill(alone && slot == 0 ? 1 : 0, count, ranking.weights[slot]);
        kernels->fill(blend->present[0], count, ranking.biomes[slot]);
    }
    if (!alone) {
        for (uint32_t n = 0; n < blend->present_count; n++) {
            rank_biome(sampler, blender, blend->present[n]);
        }
        kernels->finish_ranking(count, &ranking);
    }
    blender->ranked = sampler->block;
    return blender->planes;
}

const float *fwl_block_splat_biome(fwl_sampler *sampler, uint32_t slot) {
    return rank_block(sampler)->splat_biomes[slot].values;
}

const float *fwl_block_splat_weight(fwl_sampler *sampler, uint32_t slot) {
    return rank_block(sampler)->splat_weights[slot].values;
}

static bool is_present(const fwl_blend *blend, uint32_t biome) {
    uint32_t n = 0;
    while (n < blend->present_count && blend->present[n] != biome) {
        n++;
    }
    return n < blend->present_count;
}

const float *fwl_block_weight(fwl_sampler *sampler, uint32_t biome) {
    const fwl_kernels *kernels = sampler->world->kernels;
    fwl_blender *blender = fwl_blend_block(sampler);
    fwl_blend_planes *planes = blender->planes;
    fwl_blend *blend = &blender->blend;
    const bool present = is_present(blend, biome);
    const bool alone = present && blend->present_count == 1;
    kernels->fill(alone ? 1 : 0, sampler->frame.count, planes->weight.values);
    if (!present || alone) {
        return planes->weight.values;
    }
    rank_block(sampler);
    const fwl_rectangle part = fwl_blend_weights(blend, biome, planes->own_weights.values);
    for (size_t row = 0; row < part.rows; row++) {
        const size_t first = (part.row + row) * sampler->frame.samples.stride + part.column;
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
