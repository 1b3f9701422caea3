// The blend lattice: the points, fixed to the world, at which the biome map is filtered.
#ifndef FWL_LAYERS_BLEND_LATTICE_H
#define FWL_LAYERS_BLEND_LATTICE_H

#include "kernels/blend_types.h"

#include <stdbool.h>

typedef struct fwl_blend_plan {
    int64_t spacing; ///< In fixed point; 0 for hard borders.
    int64_t origin;  ///< Of lattice point 0, along each axis.
    bool cubic;      ///< If not, the radius is too small for a B-spline's own blur.
    fwl_gaussian gaussian;
} fwl_blend_plan;

/// `finest_step` is 0 for the exact blend, or the step of an approximate grid.
/// @return The lattice's spacing in fixed point, or 0 for hard borders.
int64_t fwl_blend_spacing(double radius, double finest_step);

void fwl_plan_blend(fwl_blend_plan *plan, double radius, int64_t spacing);

/// @return The lattice point at or before `position`.
int64_t fwl_lattice_cell(const fwl_blend_plan *plan, int64_t position);

/// Fills `axis` for the samples at `offsets` from the first, which is `phase` past a lattice point.
void fwl_lay_splines(const fwl_blend_plan *plan, int64_t phase, const int32_t *offsets,
                     uint32_t count, fwl_spline_axis *axis);

/// `count` is a multiple of `lanes`.
void fwl_list_terms(const fwl_spline_axis *axis, uint32_t count, uint32_t lanes,
                    fwl_spline_terms *terms);

#endif
