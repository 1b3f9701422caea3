// The layer of rivers. Lengths are in units, and flows in nodes drained at a rain of 1.
#ifndef FWL_LAYERS_RIVERS_PLAN_H
#define FWL_LAYERS_RIVERS_PLAN_H

#include "pipeline/layer.h"

enum { FWL_MAX_LAKE_NODES = 64 };

typedef struct fwl_river_plan {
    int32_t spacing;      ///< Of the nodes.
    fwl_tape guide, rain; ///< Either may be empty.
    /// Each at a source, and where a river is at its largest.
    fwl_interval flow, width, depth;
    double bank, valley, meander, cut, lakes;
    uint32_t lake_nodes;
    bool has_valleys;
    uint32_t octave;     ///< Of the landforms, if it has valleys.
    fwl_noise roughness; ///< Of shores and valley sides, from 0 to 1.
    uint64_t stream;
} fwl_river_plan;

extern const fwl_layer fwl_rivers_layer;

#endif
