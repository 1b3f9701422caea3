// Filling grids and points on a ring, whose arguments have been checked.
#ifndef FWL_API_RING_FILL_H
#define FWL_API_RING_FILL_H

#include "api/outputs.h"

void fwl_fill_ring_grid(fwl_context *context, const fwl_grid *grid, const fwl_outputs *outputs);

void fwl_fill_ring_points(fwl_context *context, const fwl_points *points,
                          const fwl_outputs *outputs);

#endif
