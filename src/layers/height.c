// The fourth layer: each biome's own height, mixed by the blend weights, times the amplitude.
#include "layers/block.h"

/// Among samples that lie apart, a biome's height is computed only where it has weight.
static void sample_where_weighted(fwl_context *context, const fwl_source *source) {
    fwl_planes *planes = context->planes;
    const float *weights = planes->own_weights.values;
    uint32_t count = 0;
    for (uint32_t i = 0; i < context->frame.count; i++) {
        planes->picks[count] = i;
        count += weights[i] > 0;
    }
    context->world->kernels->fill(0, context->frame.count, planes->own_heights.values);
    if (count == 0) {
        return;
    }
    fwl_open_picks(&context->spare, &context->frame, planes->picks, count, &planes->picked_points);
    fwl_sample_source(&context->spare, source, planes->picked_heights.values);
    for (uint32_t i = 0; i < count; i++) {
        planes->own_heights.values[planes->picks[i]] = planes->picked_heights.values[i];
    }
}

/// @return The part of the block for which the biome's weights and heights are now in the planes.
static fwl_rectangle sample_biome(fwl_context *context, uint32_t biome) {
    fwl_planes *planes = context->planes;
    const fwl_samples *samples = &context->frame.samples;
    const fwl_source *source = &context->world->recipe->biomes[biome].height;
    const fwl_rectangle part =
        fwl_blend_weights(&context->blend, biome, planes->own_weights.values);
    if (!samples->is_grid || context->blend.method == FWL_BLEND_BY_POINT) {
        sample_where_weighted(context, source);
    } else if (part.columns == samples->stride && part.rows == samples->rows) {
        fwl_sample_source(&context->frame, source, planes->own_heights.values);
    } else if (part.rows > 0) {
        fwl_open_part(&context->spare, &context->frame, part);
        fwl_sample_source(&context->spare, source, planes->own_heights.values);
    }
    return part;
}

static void mix_biomes(fwl_context *context, const fwl_blend *blend) {
    const fwl_kernels *kernels = context->world->kernels;
    fwl_planes *planes = context->planes;
    fwl_mix_job job = {.weights = planes->own_weights.values,
                       .heights = planes->own_heights.values,
                       .stride = context->frame.samples.stride,
                       .totals = planes->totals.values,
                       .means = planes->height.values};
    kernels->fill(0, context->frame.count, job.totals);
    kernels->fill(0, context->frame.count, job.means);
    for (uint32_t n = 0; n < blend->present_count; n++) {
        job.part = sample_biome(context, blend->present[n]);
        kernels->mix(&job);
    }
}

const float *fwl_block_height(fwl_context *context) {
    const fwl_recipe *recipe = context->world->recipe;
    float *heights = context->planes->height.values;
    if (context->has.height) {
        return heights;
    }
    const fwl_blend *blend = recipe->biome_names.count > 1 ? fwl_block_blend(context) : NULL;
    if (blend && blend->present_count > 1) {
        mix_biomes(context, blend);
    } else {
        fwl_sample_source(&context->frame, &recipe->biomes[blend ? blend->present[0] : 0].height,
                          heights);
    }
    context->world->kernels->amplify((float)recipe->amplitude, context->frame.count, heights);
    context->has.height = true;
    return heights;
}
