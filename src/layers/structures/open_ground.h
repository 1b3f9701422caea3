// The sparse test of the ground for a settlement, on the lattice that its lanes are planned on.
#ifndef FWL_LAYERS_STRUCTURES_OPEN_GROUND_H
#define FWL_LAYERS_STRUCTURES_OPEN_GROUND_H

#include "layers/structures/site.h"

/// The lattice's step. One node lies on the site's anchor.
enum { FWL_LANE_STEP = 4 };

/// Rise over run.
#define FWL_STEEPEST_LANE 0.25

/// Samples the nodes of a region, which counts steps from the anchor, row by row. A node is open if
/// it is dry, not solid, and well clear of rivers and lakes.
void fwl_sample_nodes(fwl_sampler *sampler, const fwl_site *site, fwl_region nodes, float *heights,
                      bool *is_open);

/// Whether a straight lane could run from the anchor to the middle of one side, and such lanes
/// could cover half of the way to all four.
bool fwl_has_open_ground(fwl_sampler *sampler, const fwl_site *site);

/// The nodes that cover a site's footprint.
static inline fwl_region fwl_nodes_of(const fwl_site *site) {
    const fwl_region tiles = site->footprint;
    return (fwl_region){fwl_floor_divide(tiles.west - site->x, FWL_LANE_STEP),
                        fwl_floor_divide(tiles.south - site->y, FWL_LANE_STEP),
                        1 - fwl_floor_divide(site->x - tiles.east, FWL_LANE_STEP),
                        1 - fwl_floor_divide(site->y - tiles.north, FWL_LANE_STEP)};
}

#endif
