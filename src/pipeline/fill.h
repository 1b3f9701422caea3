// Filling valid grids and lists of points.
#ifndef FWL_PIPELINE_FILL_H
#define FWL_PIPELINE_FILL_H

#include "pipeline/context.h"
#include "pipeline/outputs.h"

/// One of `grid` and `points` is NULL.
void fwl_fill(fwl_context *context, const fwl_grid *grid, const fwl_points *points,
              const fwl_outputs *outputs);

#endif
