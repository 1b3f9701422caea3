// Filling valid grids and lists of points.
#ifndef FWL_PIPELINE_FILL_H
#define FWL_PIPELINE_FILL_H

#include "pipeline/context.h"
#include "pipeline/outputs.h"

/// One of `grid` and `points` is NULL.
void fwl_fill(fwl_context *context, const fwl_grid *grid, const fwl_points *points,
              const fwl_outputs *outputs);

/// Writes the outputs of those quantities from the open block, from sample (column, row) on.
void fwl_write_block(fwl_sampler *sampler, const fwl_outputs *outputs, uint32_t quantities,
                     uint32_t column, uint32_t row);

#endif
