// The caves in a sampler's open block.
#ifndef FWL_LAYERS_CAVES_CARVE_H
#define FWL_LAYERS_CAVES_CARVE_H

#include "layers/caves/plan.h"

void *fwl_cave_slice_create(fwl_sampler *sampler, const void *plan);

/// From the open slice to the space that caves carve: negative inside, and at most FWL_MAX_DENSITY.
/// @return Valid until the next call.
const float *fwl_cave_distances(fwl_sampler *sampler);

const float *fwl_block_water_table(fwl_sampler *sampler, uint32_t unused);

uint32_t fwl_classify_caves(fwl_sampler *sampler, fwl_interval z);

/// Keeps resources off the openings.
void fwl_clear_openings(fwl_sampler *sampler, fwl_tiling *tiling);

#endif
