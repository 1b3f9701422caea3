// The drainage pyramid: hexagonal lattices, each half as wide as the last. An octave keeps the
// streams of the one above and grows tributaries for a few iterations, so each has a bounded reach.
#ifndef FWL_LAYERS_LANDFORMS_PYRAMID_H
#define FWL_LAYERS_LANDFORMS_PYRAMID_H

#include "base/cache.h"
#include "layers/landforms/envelope.h"
#include "noise/hex_lattice.h"

enum {
    /// Places are in this many parts of a spacing, so that geometry is exact in any tile.
    FWL_NODE_UNIT = 256,
    FWL_ROW_HEIGHT = FWL_NODE_UNIT * 7 / 8,
    FWL_PYRAMID_TILE = 32,
    /// An iteration reaches one node, so these are a tile's margins too.
    FWL_TOP_ITERATIONS = 24,
    FWL_ITERATIONS = 8,
};

typedef struct fwl_stream_node {
    float height; ///< Above the sea, and above its receiver's. 0 for the sea.
    float area;   ///< About how much land drains through it.
    float base;   ///< Its base level.
    int8_t x, y;  ///< From its place on the lattice.
    uint8_t receiver;
    uint8_t floor; ///< From 0 to 255 on a valley's floor.
} fwl_stream_node;

/// The layer's state in a context starts with this.
typedef struct fwl_pyramid {
    fwl_context *context;
    const fwl_landform_plan *plan;
    uint64_t stream;
    fwl_patch_cache tiles[FWL_MAX_LANDFORM_OCTAVES];
    fwl_envelope *envelope; ///< Scratch, between the calls of fwl_gather_nodes.
    struct fwl_pyramid_scratch *scratch;
} fwl_pyramid;

void fwl_pyramid_create(fwl_pyramid *pyramid, fwl_context *context, const fwl_landform_plan *plan);

/// Copies some columns and rows of an octave's nodes.
void fwl_gather_nodes(fwl_pyramid *pyramid, uint32_t octave, fwl_region indices,
                      fwl_stream_node *nodes);

#endif
