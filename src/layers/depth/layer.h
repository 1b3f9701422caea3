// How far a slice lies under the ground as it was generated.
#ifndef FWL_LAYERS_DEPTH_LAYER_H
#define FWL_LAYERS_DEPTH_LAYER_H

#include "pipeline/sampler.h"

extern const fwl_layer fwl_depth_layer;

static inline float fwl_slice_z(const fwl_sampler *sampler) {
    return (float)((double)sampler->frame.samples.z / FWL_UNIT);
}

const float *fwl_block_depth(fwl_sampler *sampler, uint32_t unused);

#endif
