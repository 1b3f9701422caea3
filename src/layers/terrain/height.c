// The fourth layer: each biome's own height, mixed by the blend weights, times the amplitude.
#include "layers/terrain/block.h"

/// Among samples that lie apart, a biome's height is computed only where it has weight.
static void sample_where_weighted(fwl_terrain *terrain, const fwl_source *source) {
    fwl_planes *planes = terrain->planes;
    const float *weights = planes->own_weights.values;
    uint32_t count = 0;
    for (uint32_t i = 0; i < terrain->frame.count; i++) {
        planes->picks[count] = i;
        count += weights[i] > 0;
    }
    terrain->world->kernels->fill(0, terrain->frame.count, planes->own_heights.values);
    if (count == 0) {
        return;
    }
    fwl_open_picks(&terrain->spare, &terrain->frame, planes->picks, count, &planes->picked_points);
    fwl_sample_source(&terrain->spare, source, planes->picked_heights.values);
    for (uint32_t i = 0; i < count; i++) {
        planes->own_heights.values[planes->picks[i]] = planes->picked_heights.values[i];
    }
}

/// @return The part of the block for which the biome's weights and heights are now in the planes.
static fwl_rectangle sample_biome(fwl_terrain *terrain, uint32_t biome) {
    fwl_planes *planes = terrain->planes;
    const fwl_samples *samples = &terrain->frame.samples;
    const fwl_source *source = &terrain->world->recipe->biomes[biome].height;
    const fwl_rectangle part =
        fwl_blend_weights(&terrain->blend, biome, planes->own_weights.values);
    if (!samples->is_grid || terrain->blend.method == FWL_BLEND_BY_POINT) {
        sample_where_weighted(terrain, source);
    } else if (part.columns == samples->stride && part.rows == samples->rows) {
        fwl_sample_source(&terrain->frame, source, planes->own_heights.values);
    } else if (part.rows > 0) {
        fwl_open_part(&terrain->spare, &terrain->frame, part);
        fwl_sample_source(&terrain->spare, source, planes->own_heights.values);
    }
    return part;
}

static void mix_biomes(fwl_terrain *terrain, const fwl_blend *blend) {
    const fwl_kernels *kernels = terrain->world->kernels;
    fwl_planes *planes = terrain->planes;
    fwl_mix_job job = {.weights = planes->own_weights.values,
                       .heights = planes->own_heights.values,
                       .stride = terrain->frame.samples.stride,
                       .totals = planes->totals.values,
                       .means = planes->base_height.values};
    kernels->fill(0, terrain->frame.count, job.totals);
    kernels->fill(0, terrain->frame.count, job.means);
    for (uint32_t n = 0; n < blend->present_count; n++) {
        job.part = sample_biome(terrain, blend->present[n]);
        kernels->mix(&job);
    }
}

const float *fwl_block_base_height(fwl_terrain *terrain) {
    const fwl_recipe *recipe = terrain->world->recipe;
    float *heights = terrain->planes->base_height.values;
    if (terrain->has.base_height) {
        return heights;
    }
    const fwl_blend *blend = recipe->biome_count > 1 ? fwl_block_blend(terrain) : NULL;
    if (blend && blend->present_count > 1) {
        mix_biomes(terrain, blend);
    } else {
        fwl_sample_source(&terrain->frame, &recipe->biomes[blend ? blend->present[0] : 0].height,
                          heights);
    }
    terrain->world->kernels->amplify((float)recipe->amplitude, terrain->frame.count, heights);
    terrain->has.base_height = true;
    return heights;
}
