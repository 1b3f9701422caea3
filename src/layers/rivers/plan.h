// The layer of rivers. Lengths are in units, and flows in nodes drained at a rain of 1.
#ifndef FWL_LAYERS_RIVERS_PLAN_H
#define FWL_LAYERS_RIVERS_PLAN_H

#include "pipeline/layer.h"

enum { FWL_MAX_LAKE_NODES = 64, FWL_WIDEST_RIVER_SPACING = 4096 };

typedef struct fwl_river_plan {
    int32_t spacing;      ///< Of the nodes.
    fwl_tape guide, rain; ///< Either may be empty.
    /// Each at a source, and where a river is at its largest.
    fwl_interval flow, width, depth;
    double bank, valley, meander, cut, lakes;
    uint32_t lake_nodes;
    bool has_valleys;
    uint32_t octave; ///< Of the landforms, if it has valleys.
    /// Approximate grids take large rivers from the landforms' coarser octaves. Such a plan is so
    /// many octaves above the recipe's, and has no meanders, lakes or deltas.
    uint32_t coarseness;
    fwl_noise roughness; ///< Of shores and valley sides, from 0 to 1.
    uint64_t stream;
} fwl_river_plan;

extern const fwl_layer fwl_rivers_layer;

#endif
