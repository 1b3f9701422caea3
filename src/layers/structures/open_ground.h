// The sparse test of the ground for a settlement, on the lattice that its lanes are planned on.
#ifndef FWL_LAYERS_STRUCTURES_OPEN_GROUND_H
#define FWL_LAYERS_STRUCTURES_OPEN_GROUND_H

#include "layers/structures/plan.h"
#include "pipeline/sweep.h"

/// The lattice's step. One node lies on the site's anchor, which is `x`, `y` below.
enum { FWL_LANE_STEP = 4 };

/// Rise over run.
#define FWL_STEEPEST_LANE 0.25

/// Samples the nodes of a region, which counts steps from the anchor, row by row. A node is open if
/// it is dry, not solid, and well clear of rivers and lakes.
void fwl_sample_nodes(fwl_sampler *sampler, int64_t x, int64_t y, fwl_region nodes, float *heights,
                      bool *is_open);

/// Whether a straight lane could run from the anchor to the middle of one side, and such lanes
/// could cover half of the way to all four.
bool fwl_has_open_ground(fwl_sampler *sampler, int64_t x, int64_t y, fwl_region footprint);

/// The nodes that cover a site's footprint.
static inline fwl_region fwl_nodes_of(int64_t x, int64_t y, fwl_region tiles) {
    return (fwl_region){fwl_floor_divide(tiles.west - x, FWL_LANE_STEP),
                        fwl_floor_divide(tiles.south - y, FWL_LANE_STEP),
                        1 - fwl_floor_divide(x - tiles.east, FWL_LANE_STEP),
                        1 - fwl_floor_divide(y - tiles.north, FWL_LANE_STEP)};
}

#endif
