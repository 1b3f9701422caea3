// What the steps of laying out one settlement share: the ground, on a lattice.
#ifndef FWL_LAYERS_SETTLEMENTS_PLANNING_H
#define FWL_LAYERS_SETTLEMENTS_PLANNING_H

#include "layers/settlements/town.h"
#include "layers/structures/open_ground.h"

enum {
    FWL_MOST_NODES_ACROSS = FWL_MAX_SETTLEMENT_SIDE / FWL_LANE_STEP + 3,
    FWL_MOST_NODES = FWL_MOST_NODES_ACROSS * FWL_MOST_NODES_ACROSS,
};

typedef struct fwl_planning {
    fwl_sampler *sampler; ///< Of the ground before anything is built.
    const fwl_settlement *settlement;
    const fwl_site *site;
    fwl_town *town;
    fwl_rng rng;
    fwl_region edges;   ///< The footprint, from the anchor.
    double most_radius; ///< No building reaches further from the middle.
    double radius;      ///< Within which the buildings should find room.
    fwl_region nodes;
    float heights[FWL_MOST_NODES];
    bool is_open[FWL_MOST_NODES];
    // For each point of a lane.
    bool is_needed[FWL_MOST_LANE_POINTS];
    uint16_t meets[FWL_MOST_LANE_POINTS]; ///< The point that it is a copy of, or 0.
    uint32_t main_point_count;            ///< Those of the main lanes come first.
} fwl_planning;

static inline size_t fwl_node_index(const fwl_planning *job, int64_t column, int64_t row) {
    FWL_ASSERT(fwl_region_holds(job->nodes, column, row));
    return (size_t)((row - job->nodes.south) * (job->nodes.east - job->nodes.west) + column -
                    job->nodes.west);
}

/// How far inside the footprint a point is.
static inline double fwl_depth_within(fwl_region edges, double x, double y) {
    return fwl_min(fwl_min(x - (double)edges.west, (double)edges.east - x),
                   fwl_min(y - (double)edges.south, (double)edges.north - y));
}

/// Between the nodes, and no higher than the ground within the footprint.
double fwl_planned_ground(const fwl_planning *job, double x, double y);

/// Whether the four nodes round a point are open. Past the edge, the nearest four count.
bool fwl_is_open_at(const fwl_planning *job, double x, double y);

#endif
