// Flattening the ground under structures, and digging their craters.
#ifndef FWL_LAYERS_STRUCTURES_FLATTEN_H
#define FWL_LAYERS_STRUCTURES_FLATTEN_H

#include "pipeline/layer.h"

fwl_step_function fwl_flatten_block;

double fwl_structures_ceiling(fwl_context *context, fwl_region region);

#endif
