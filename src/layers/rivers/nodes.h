// The first step of drainage: the ground at each node. It reads the base height there alone.
#ifndef FWL_LAYERS_RIVERS_NODES_H
#define FWL_LAYERS_RIVERS_NODES_H

#include "base/cache.h"
#include "base/vector.h"
#include "layers/rivers/plan.h"
#include "noise/hex_lattice.h"
#include "pipeline/sweep.h"

/// A height above the sea, as the bits of a float, so that "just lower" is exact. Elevations are
/// even, but those of a lake and its rim.
typedef uint32_t fwl_elevation;

enum {
    FWL_SEA = 0,
    /// Flow is summed in whole numbers, so that the order cannot matter. This is a rain of 1.
    FWL_RAIN_UNIT = 64,
    FWL_LEAST_RAIN = FWL_RAIN_UNIT / 8,
};

static inline float fwl_elevation_height(fwl_elevation elevation) {
    float height;
    memcpy(&height, &elevation, sizeof height);
    return height;
}

typedef struct fwl_node_patch {
    fwl_elevation elevations[FWL_PATCH_NODES]; ///< Of the guide, where the ground is not lower.
    float grounds[FWL_PATCH_NODES];            ///< Above the sea, and not under the elevation.
    uint16_t rains[FWL_PATCH_NODES];
    fwl_jitter jitters[FWL_PATCH_NODES];
} fwl_node_patch;

/// Below these, an outflow is a direction.
enum { FWL_IS_LAKE = FWL_NEIGHBOURS, FWL_IS_SEA };

/// What lies at a node, with landforms.
enum {
    FWL_IN_VALLEY,
    FWL_IN_LAKE,
    FWL_IN_CUT, ///< From where the landforms' stream ends, to the sea.
    FWL_IN_DELTA,
    FWL_AT_FORK,
    FWL_AFTER_FORK, ///< Plus the direction of the fork, where this node's distributary starts.
};

/// What is drawn at random with landforms. Each is added to the nodes' stream.
enum {
    FWL_DRAW_LAKE = 2,
    FWL_DRAW_DELTA,
    FWL_DRAW_PHASE,
    FWL_DRAW_WIDTH,
    FWL_DRAW_POOL,
    FWL_DRAW_BROOK,
    FWL_DRAW_SWAY,
    FWL_DRAW_WAVELENGTH,
    FWL_DRAW_VIGOUR,
};

/// With landforms, a reach lies within this many spacings of the box round its two nodes.
#define FWL_FURTHEST_SHIFT 1.4

/// All that is upstream of a node, with itself.
typedef struct fwl_catchment {
    uint32_t flow; ///< In FWL_RAIN_UNIT; 0 until it is known.
    float lowest;  ///< Of its ground, above the sea. It is unused at the largest flow.
} fwl_catchment;

typedef struct fwl_drain {
    fwl_elevation elevation;
    float ground;
    float land; ///< With landforms, their height at the node, or that of its lake's shore.
    fwl_catchment catchment;
    fwl_jitter jitter;
    uint16_t rain;
    uint8_t outflow;
    uint8_t higher; ///< A bit for each neighbour that may drain here.
    uint8_t role;
} fwl_drain;

static inline bool fwl_is_same_node(fwl_node a, fwl_node b) {
    return a.column == b.column && a.row == b.row;
}

/// In whole units.
static inline fwl_vector fwl_node_place(const fwl_river_plan *plan, fwl_node node,
                                        fwl_jitter jitter) {
    return (fwl_vector){(double)(fwl_lattice_x(node, plan->spacing) + jitter.x),
                        (double)(fwl_lattice_y(node, plan->spacing) + jitter.y)};
}

typedef struct fwl_nodes {
    const fwl_river_plan *plan;
    fwl_sampler *sampler;
    uint64_t stream;
    fwl_patch_cache cache;
    fwl_points_store *store;
} fwl_nodes;

void fwl_nodes_create(fwl_nodes *nodes, fwl_arena *arena, fwl_sampler *sampler);

/// @return Valid until the next call.
const fwl_node_patch *fwl_sample_patch(fwl_nodes *nodes, int64_t column, int64_t row);

/// Fills `elevations`, and `jitters` if it is not NULL, for the neighbourhood around a patch.
void fwl_sample_neighbourhood(fwl_nodes *nodes, int64_t column, int64_t row,
                              fwl_elevation *elevations, fwl_jitter *jitters);

#endif
