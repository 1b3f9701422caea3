// The density and the blocks of a sampler's open slice, which is sloped.
#ifndef FWL_LAYERS_BLOCKS_FILL_H
#define FWL_LAYERS_BLOCKS_FILL_H

#include "layers/blocks/plan.h"

const float *fwl_slice_densities(fwl_sampler *sampler, uint32_t unused);

const float *fwl_slice_blocks(fwl_sampler *sampler, uint32_t unused);

#endif
