// A planner, and the two halves of its update.
#ifndef FWL_MESH_PLANNER_H
#define FWL_MESH_PLANNER_H

#include "api/arguments.h"
#include "base/maths.h"
#include "mesh/quadtree.h"

/// A chunk merges, and a root goes, this many times as far away as it came.
#define FWL_HYSTERESIS 1.25

struct fwl_planner {
    fwl_arena arena;
    fwl_planner_options options; ///< With its defaults.
    uint32_t root_lod;
    fwl_quadtree tree;
    const fwl_viewer *viewers; ///< During an update.
    uint32_t viewer_count;
    fwl_tree_node **started; ///< In this update, in order.
    uint32_t started_count;
    bool is_short;
    uint64_t changes_before; ///< The tree's, as the last update began.
};

static inline double fwl_side_of(const fwl_planner *planner, uint32_t lod) {
    return planner->options.step * planner->options.quads * (double)(UINT64_C(1) << lod);
}

// transitions.c

/// @return From the nearest viewer to a chunk, in its sides; with `is_level`, leaving altitude out.
double fwl_viewer_distance(const fwl_planner *planner, fwl_node_key key, bool is_level);

/// Whether the eight chunks round one are in the tree and will stay, as they must for it to split.
bool fwl_is_surrounded(const fwl_planner *planner, const fwl_tree_node *node);

/// Replaces, morphs, merges, splits and drops the chunks that exist.
void fwl_advance_tree(fwl_planner *planner, double seconds);

// requests.c

/// Starts the most urgent chunks that the tree lacks, or makes room for them.
void fwl_request_chunks(fwl_planner *planner);

#endif
