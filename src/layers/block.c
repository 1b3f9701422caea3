// From a channel to the layer that computes it.
#include "layers/block.h"

#include "recipe/channels.h"

void fwl_open_block(fwl_context *context, const fwl_samples *samples) {
    fwl_open_frame(&context->frame, samples);
    context->has = (struct fwl_progress){0};
}

const float *fwl_block_biomes(fwl_context *context) {
    float *biomes = context->planes->biomes.values;
    if (!context->has.biomes) {
        fwl_classify(&context->classifier, &context->frame, biomes);
        context->has.biomes = true;
    }
    return biomes;
}

fwl_blend *fwl_block_blend(fwl_context *context) {
    fwl_blend *blend = &context->blend;
    if (!context->has.blend) {
        const bool hard = blend->method == FWL_BLEND_HARD;
        fwl_open_blend(blend, &context->frame.samples, hard ? fwl_block_biomes(context) : NULL);
        context->has.blend = true;
    }
    return blend;
}

static const float *block_water(fwl_context *context) {
    const fwl_world *world = context->world;
    float *water = context->planes->water.values;
    world->kernels->flood(fwl_block_height(context), (float)world->recipe->sea_level,
                          context->frame.count, water);
    return water;
}

const float *fwl_block_channel(fwl_context *context, uint32_t channel) {
    const fwl_planes *planes = context->planes;
    const uint32_t first_weight =
        FWL_CHANNEL_FIRST_FIELD + context->world->recipe->scope.fields.count;
    if (channel >= first_weight) {
        return fwl_block_weight(context, channel - first_weight);
    }
    if (channel >= FWL_CHANNEL_FIRST_FIELD) {
        return fwl_field_values(&context->frame, channel - FWL_CHANNEL_FIRST_FIELD);
    }
    if (channel >= FWL_CHANNEL_SPLAT_BIOME) {
        fwl_rank_block(context);
        return channel >= FWL_CHANNEL_SPLAT_WEIGHT
                   ? planes->splat_weights[channel - FWL_CHANNEL_SPLAT_WEIGHT].values
                   : planes->splat_biomes[channel - FWL_CHANNEL_SPLAT_BIOME].values;
    }
    if (fwl_channel_holds_biomes(channel)) {
        return fwl_block_biomes(context);
    }
    if (fwl_channel_needs_slope(channel)) {
        return planes->orientation[channel - FWL_CHANNEL_SLOPE].values;
    }
    return channel == FWL_CHANNEL_WATER ? block_water(context) : fwl_block_height(context);
}
