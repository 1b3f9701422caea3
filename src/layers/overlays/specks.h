// The overlays without specks, in a recipe that has `smallest_patch`.
#ifndef FWL_LAYERS_OVERLAYS_SPECKS_H
#define FWL_LAYERS_OVERLAYS_SPECKS_H

#include "layers/biomes/speck_finder.h"

/// `draw` lays the overlays by their rules, on the open block of the finder's `stage`.
/// @return NULL if the recipe keeps its specks.
fwl_speck_finder *fwl_create_overlay_finder(fwl_context *context, const fwl_layer *overlays,
                                            const float *(*draw)(fwl_speck_finder *finder));

/// `overlay` is its index among the biomes.
/// @return false if it covers none of the samples. It draws no tile.
bool fwl_overlay_may_cover(fwl_speck_finder *finder, uint32_t overlay, const fwl_samples *samples);

#endif
