// Filling the channels of masks.
#ifndef FWL_LAYERS_AUTOTILING_MASKS_H
#define FWL_LAYERS_AUTOTILING_MASKS_H

#include "layers/autotiling/plan.h"
#include "pipeline/outputs.h"

/// The layer's state in a context.
void *fwl_create_mask_scratch(fwl_context *context, const void *plan);

/// As the `fill_masks` of a row.
void fwl_fill_masks(fwl_context *context, const fwl_grid *grid, const fwl_points *points,
                    const fwl_outputs *outputs);

#endif
