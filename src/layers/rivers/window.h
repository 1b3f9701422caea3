// A square of the landforms' nodes, and the patch of drains that is made from them.
#ifndef FWL_LAYERS_RIVERS_WINDOW_H
#define FWL_LAYERS_RIVERS_WINDOW_H

#include "layers/landforms/pyramid.h"
#include "layers/rivers/nodes.h"

enum {
    /// A closed lake or a delta lies fewer than this many rows and columns from its stream's end.
    FWL_STREAMS_RIM = 6,
    FWL_STREAMS_SIDE = FWL_PATCH_SIDE + 2 * FWL_STREAMS_RIM,
};

typedef struct fwl_stream_window {
    fwl_nodes *nodes;
    fwl_region indices; ///< Of the streams.
    fwl_stream_node streams[FWL_STREAMS_SIDE * FWL_STREAMS_SIDE];
    fwl_region patch; ///< The indices of the drains. Each patch works out a whole lake or delta.
    fwl_drain *drains;
} fwl_stream_window;

static inline const fwl_stream_node *fwl_stream_at(const fwl_stream_window *window, fwl_node node) {
    const fwl_region indices = window->indices;
    FWL_ASSERT(fwl_region_holds(indices, node.column, node.row));
    return &window->streams[(node.row - indices.south) * (indices.east - indices.west) +
                            node.column - indices.west];
}

/// Whether the window holds the node's neighbours too.
static inline bool fwl_is_inner_node(const fwl_stream_window *window, fwl_node node) {
    return fwl_region_holds(fwl_grow_region(window->indices, -1), node.column, node.row);
}

/// @return NULL outside the patch.
static inline fwl_drain *fwl_patch_drain(const fwl_stream_window *window, fwl_node node) {
    return fwl_region_holds(window->patch, node.column, node.row)
               ? &window->drains[fwl_index_in_patch(node)]
               : NULL;
}

static inline fwl_jitter fwl_stream_jitter(const fwl_stream_window *window, fwl_node node) {
    const int32_t spacing = window->nodes->plan->spacing;
    return (fwl_jitter){(int16_t)(fwl_stream_at(window, node)->x * spacing / FWL_NODE_UNIT),
                        (int16_t)(fwl_stream_at(window, node)->y * spacing / FWL_NODE_UNIT)};
}

/// About how many nodes drain through one.
static inline double fwl_nodes_drained(const fwl_stream_window *window, fwl_node node) {
    const int64_t spacing = window->nodes->plan->spacing;
    return fwl_stream_at(window, node)->area / (double)(spacing * fwl_row_height(spacing));
}

static inline bool fwl_drains_from(const fwl_stream_window *window, fwl_node node,
                                   uint32_t direction) {
    return fwl_stream_at(window, fwl_neighbour(node, direction))->receiver ==
           fwl_opposite(direction);
}

#endif
