// Cutting a block's gullies.
#ifndef FWL_LAYERS_EROSION_GULLIES_H
#define FWL_LAYERS_EROSION_GULLIES_H

#include "layers/erosion/relief.h"

void *fwl_erosion_create(fwl_context *context, const void *plan);

fwl_step_function fwl_erode_block;

double fwl_erosion_ceiling(fwl_context *context, fwl_region region);

#endif
