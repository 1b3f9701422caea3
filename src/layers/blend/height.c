// Each biome's own height, mixed by the blend weights, times the amplitude.
#include "layers/blend/height.h"

#include "layers/blend/weights.h"

/// Among samples that lie apart, a biome's height is computed only where it has weight.
static void sample_where_weighted(fwl_sampler *sampler, fwl_blender *blender,
                                  const fwl_source *source) {
    fwl_blend_planes *planes = blender->planes;
    const float *weights = planes->own_weights.values;
    uint32_t count = 0;
    for (uint32_t i = 0; i < sampler->frame.count; i++) {
        planes->picks[count] = i;
        count += weights[i] > 0;
    }
    sampler->world->kernels->fill(0, sampler->frame.count, planes->own_heights.values);
    if (count == 0) {
        return;
    }
    fwl_open_picks(&blender->spare, &sampler->frame, planes->picks, count, &planes->picked_points);
    fwl_sample_source(&blender->spare, source, planes->picked_heights.values);
    for (uint32_t i = 0; i < count; i++) {
        planes->own_heights.values[planes->picks[i]] = planes->picked_heights.values[i];
    }
}

/// @return The part of the block for which the biome's weights and heights are now in the planes.
static fwl_rectangle sample_biome(fwl_sampler *sampler, fwl_blender *blender, uint32_t biome,
                                  const fwl_source *source) {
    fwl_blend_planes *planes = blender->planes;
    const fwl_samples *samples = &sampler->frame.samples;
    const fwl_rectangle part =
        fwl_blend_weights(&blender->blend, biome, planes->own_weights.values);
    if (!samples->is_grid || blender->blend.method == FWL_BLEND_BY_POINT) {
        sample_where_weighted(sampler, blender, source);
    } else if (part.columns == samples->stride && part.rows == samples->rows) {
        fwl_sample_source(&sampler->frame, source, planes->own_heights.values);
    } else if (part.rows > 0) {
        fwl_open_part(&blender->spare, &sampler->frame, part);
        fwl_sample_source(&blender->spare, source, planes->own_heights.values);
    }
    return part;
}

static void mix_biomes(fwl_sampler *sampler, fwl_blender *blender, const fwl_biome *biomes) {
    const fwl_blend *blend = &blender->blend;
    const fwl_kernels *kernels = sampler->world->kernels;
    fwl_blend_planes *planes = blender->planes;
    fwl_mix_job job = {.weights = planes->own_weights.values,
                       .heights = planes->own_heights.values,
                       .stride = sampler->frame.samples.stride,
                       .totals = planes->totals.values,
                       .means = planes->height.values};
    kernels->fill(0, sampler->frame.count, job.totals);
    kernels->fill(0, sampler->frame.count, job.means);
    for (uint32_t n = 0; n < blend->present_count; n++) {
        job.part =
            sample_biome(sampler, blender, blend->present[n], &biomes[blend->present[n]].height);
        kernels->mix(&job);
    }
}

/// Whether the biomes present all have one field for their height. Mixing would then change no bit,
/// unless the lattice is so coarse that a weight could be under FLT_MIN.
static bool share_one_height(const fwl_blend *blend, const fwl_biome *biomes) {
    const fwl_step *first = biomes[blend->present[0]].height.tape.steps;
    for (uint32_t n = 0; n < blend->present_count; n++) {
        const fwl_source *own = &biomes[blend->present[n]].height;
        if (own->kind != FWL_FROM_TAPE || own->tape.count != 1 ||
            own->tape.steps->kind != FWL_STEP_FIELD || own->tape.steps->index != first->index) {
            return false;
        }
    }
    return blend->plan.spacing <= 1 << 21;
}

const float *fwl_mix_heights(fwl_sampler *sampler, const float *before) {
    (void)before;
    const fwl_recipe *recipe = sampler->world->recipe;
    const bool is_alone = recipe->biome_count == 1;
    fwl_blender *blender =
        is_alone ? fwl_sampler_state(sampler, &fwl_blend_layer) : fwl_blend_block(sampler);
    const fwl_biomes_plan *plan = fwl_plan_of(recipe, &fwl_biomes_layer);
    float *heights = blender->planes->height.values;
    if (!is_alone && blender->blend.present_count > 1 &&
        !share_one_height(&blender->blend, plan->biomes)) {
        mix_biomes(sampler, blender, plan->biomes);
    } else {
        fwl_sample_source(&sampler->frame,
                          &plan->biomes[is_alone ? 0 : blender->blend.present[0]].height, heights);
    }
    sampler->world->kernels->amplify((float)recipe->info.amplitude, sampler->frame.count, heights);
    return heights;
}
