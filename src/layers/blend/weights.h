// The layer that blends the biomes: its state in a sampler, and the weights as channels.
#ifndef FWL_LAYERS_BLEND_WEIGHTS_H
#define FWL_LAYERS_BLEND_WEIGHTS_H

#include "layers/blend/blend.h"
#include "pipeline/sampler.h"

typedef struct fwl_blend_planes {
    fwl_plane height, weight;
    fwl_plane splat_biomes[FWL_SPLAT_SLOTS], splat_weights[FWL_SPLAT_SLOTS], splat_totals;
    // Scratch for one biome at a time.
    fwl_plane own_weights, own_heights, picked_heights, totals;
    uint32_t picks[FWL_BLOCK_CAPACITY];
    fwl_points_store picked_points;
} fwl_blend_planes;

typedef struct fwl_blender {
    fwl_blend blend;
    fwl_frame spare; ///< The blend lattice, or one biome's part of the block.
    fwl_blend_planes *planes;
    uint64_t opened, ranked; ///< The blocks that the blend and the splat planes are of.
} fwl_blender;

extern const fwl_layer fwl_blend_layer;

/// @return The sampler's own, with the blend open on the block.
fwl_blender *fwl_blend_block(fwl_sampler *sampler);

const float *fwl_block_weight(fwl_sampler *sampler, uint32_t biome);

/// The biomes, and the weights, of the heaviest four at each sample.
const float *fwl_block_splat_biome(fwl_sampler *sampler, uint32_t slot);
const float *fwl_block_splat_weight(fwl_sampler *sampler, uint32_t slot);

#endif
