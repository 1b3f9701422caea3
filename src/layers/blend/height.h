// Each biome's own height, mixed by the blend weights, times the amplitude.
#ifndef FWL_LAYERS_BLEND_HEIGHT_H
#define FWL_LAYERS_BLEND_HEIGHT_H

#include "pipeline/layer.h"

fwl_step_function fwl_mix_heights;

#endif
