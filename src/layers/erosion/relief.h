// The relief: the land's slope and curve, measured on a coarse lattice that is fixed to the world.
#ifndef FWL_LAYERS_EROSION_RELIEF_H
#define FWL_LAYERS_EROSION_RELIEF_H

#include "base/cache.h"
#include "layers/erosion/plan.h"
#include "pipeline/region_bounds.h"

/// A tile's base heights along each side. All but the outermost become nodes.
enum { FWL_RELIEF_HEIGHTS = FWL_SPLINE_NODES + 2 };

typedef struct fwl_relief {
    const fwl_erosion_plan *plan;
    fwl_sampler *sampler;
    fwl_patch_cache tiles;
    fwl_patch_cache lone_cells;
    fwl_patch_cache visits; ///< By tile: how many lone cells have been measured in it.
    float heights[FWL_RELIEF_HEIGHTS * FWL_RELIEF_HEIGHTS];
    float strengths[FWL_RELIEF_HEIGHTS * FWL_RELIEF_HEIGHTS];
} fwl_relief;

/// `sampler` is borrowed while nodes are measured.
void fwl_relief_create(fwl_relief *relief, fwl_sampler *sampler);

/// Interpolates the relief at each of a block's samples, into one plane for each part.
void fwl_read_relief(fwl_relief *relief, const fwl_samples *samples,
                     fwl_plane planes[FWL_RELIEF_PARTS]);

/// @return A bound on the part FWL_RELIEF_DEPTH in a region.
double fwl_deepest_relief(fwl_relief *relief, fwl_region region);

#endif
