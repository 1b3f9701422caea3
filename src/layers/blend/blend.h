// Each biome's weight at each sample.
#ifndef FWL_LAYERS_BLEND_BLEND_H
#define FWL_LAYERS_BLEND_BLEND_H

#include "layers/blend/filter.h"

/// The ways to the weights. They differ in speed alone, but for FWL_BLEND_HARD.
typedef enum fwl_blend_method {
    FWL_BLEND_HARD,    ///< Each sample's own biome has all the weight.
    FWL_BLEND_WINDOW,  ///< One window serves the whole block.
    FWL_BLEND_BY_POINT ///< The samples lie far apart, so each has its own window.
} fwl_blend_method;

/// One biome's weight at one sample.
typedef struct fwl_point_weight {
    uint32_t next; ///< Another of the same biome, or FWL_NO_RUN.
    uint32_t sample;
    float weight;
} fwl_point_weight;

typedef struct fwl_blend {
    const fwl_world *world;
    fwl_blend_plan plan;
    fwl_blend_method method;
    fwl_filter filter;

    const fwl_samples *samples;
    const float *hard_biomes;
    uint16_t *present; ///< The biomes that may have weight in the block, rising.
    uint32_t present_count;

    uint32_t *first_weights; ///< By biome.
    fwl_point_weight *point_weights;
    fwl_grid_store point_store;
} fwl_blend;

/// `frame` is borrowed during fwl_open_blend.
void fwl_blend_create(fwl_blend *blend, fwl_arena *arena, fwl_classifier *classifier,
                      fwl_frame *frame);

/// Chooses the method for a grid of `step` units.
/// @return The most samples along each side of a block.
uint32_t fwl_prepare_blend_for_grid(fwl_blend *blend, double step, bool approximate);

/// @return The most points in a block.
uint32_t fwl_prepare_blend_for_points(fwl_blend *blend);

/// Lists the biomes present. `biomes` are the samples' own, needed only for hard borders.
void fwl_open_blend(fwl_blend *blend, const fwl_samples *samples, const float *biomes);

/// Writes the weights, not yet normalised, of one of several biomes present.
/// @return The part of the block that `weights` covers; outside it they are 0. It may be empty.
fwl_rectangle fwl_blend_weights(fwl_blend *blend, uint32_t biome, float *weights);

#endif
