// The relief: the land's slope and curve, measured on a coarse lattice that is fixed to the world.
#ifndef FWL_LAYERS_EROSION_RELIEF_H
#define FWL_LAYERS_EROSION_RELIEF_H

#include "base/patch_cache.h"
#include "layers/erosion/plan.h"
#include "pipeline/sweep.h"

enum {
    /// A tile's base heights along each side. All but the outermost become nodes, and all but the
    /// outermost nodes have a cell, so that a sample reads only one tile.
    FWL_RELIEF_HEIGHTS = 32,
    FWL_RELIEF_NODES = FWL_RELIEF_HEIGHTS - 2,
    FWL_RELIEF_CELLS = FWL_RELIEF_NODES - 2,
    /// The cache holds this many tiles, however small it is.
    FWL_RELIEF_ROW = 24,
    /// Measuring a tile costs about as much as measuring this many lone cells.
    FWL_CELLS_WORTH_A_TILE = 8,
};

typedef struct fwl_relief_node {
    float parts[FWL_RELIEF_PARTS];
} fwl_relief_node;

/// A cell is the ground nearest to one node, and reads that node and the eight round it.
typedef struct fwl_relief_cell {
    const fwl_relief_node *nodes; ///< The south-west one. They are valid until the next fetch.
    size_t stride;
} fwl_relief_cell;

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
void fwl_relief_create(fwl_relief *relief, fwl_arena *arena, fwl_sampler *sampler,
                       uint64_t cache_bytes);

/// The nodes of the rest of the cell's tile lie round those of the cell.
fwl_relief_cell fwl_relief_in_tile(fwl_relief *relief, int64_t x, int64_t y);

/// For a cell whose neighbours may never be wanted.
fwl_relief_cell fwl_relief_of_cell(fwl_relief *relief, int64_t x, int64_t y);

/// Interpolates the relief at each of a block's samples, into one plane for each part.
void fwl_read_relief(fwl_relief *relief, const fwl_samples *samples,
                     fwl_plane planes[FWL_RELIEF_PARTS]);

#endif
