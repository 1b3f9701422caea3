// Filling grids and points on a ring.
#ifndef FWL_LAYERS_SIDE_VIEW_FILL_H
#define FWL_LAYERS_SIDE_VIEW_FILL_H

#include "pipeline/outputs.h"

void fwl_fill_side_view(fwl_context *context, const fwl_grid *grid, const fwl_points *points,
                        const fwl_outputs *outputs);

#endif
