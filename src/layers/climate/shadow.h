// Rain shadows: how the land upwind scales the rain.
#ifndef FWL_LAYERS_CLIMATE_SHADOW_H
#define FWL_LAYERS_CLIMATE_SHADOW_H

#include "pipeline/region_bounds.h"

enum {
    FWL_UPWIND_NODES = 12, ///< Those that one node reads, out to the reach.
    FWL_SHADOW_HEIGHTS = FWL_SPLINE_NODES + FWL_UPWIND_NODES, ///< The most along a tile's side.
};

#define FWL_LEAST_RAIN_FACTOR 0.05
#define FWL_MOST_RAIN_FACTOR 2.0

typedef struct fwl_shadow_plan {
    fwl_tape height;
    double barrier;
    int64_t spacing;                     ///< Of the lattice, in fixed point.
    int32_t upwind[FWL_UPWIND_NODES][2]; ///< In columns and rows, the nearest first.
} fwl_shadow_plan;

typedef struct fwl_shadows fwl_shadows;

/// `wind` is the compass direction that it comes from.
void fwl_plan_shadows(fwl_shadow_plan *plan, double wind, double reach);

/// @return NULL if memory ran out.
fwl_shadows *fwl_shadows_create(fwl_sampler *sampler, const fwl_shadow_plan *plan);

void fwl_read_rain_factors(fwl_shadows *shadows, const fwl_frame *frame, float *factors);

fwl_interval fwl_bound_rain_factors(fwl_shadows *shadows, fwl_region region);

#endif
