// The biomes without their specks, in a recipe that has `smallest_patch`.
#ifndef FWL_LAYERS_BIOMES_SPECKS_H
#define FWL_LAYERS_BIOMES_SPECKS_H

#include "layers/biomes/classifier.h"
#include "layers/biomes/speck_finder.h"

/// The layer's state in a context.
void *fwl_create_speck_remover(fwl_context *context, const void *plan);

/// As fwl_classify, but without specks wherever the frame's sampler removes them.
void fwl_choose_biomes(fwl_classifier *classifier, fwl_frame *frame, float *biomes);

/// @return A tile's base biome. The recipe has a `smallest_patch`.
uint32_t fwl_base_biome_at(const fwl_context *context, int64_t x, int64_t y);

/// @return In tiles along each axis, the furthest that a base biome lies from where it was drawn.
int64_t fwl_speck_reach(const fwl_recipe *recipe);

/// @return About the most tiles that are drawn again, to remove the specks of a square.
double fwl_tiles_round_specks(const fwl_recipe *recipe, double side);

#endif
