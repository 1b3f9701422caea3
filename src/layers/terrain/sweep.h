// Going over a grid, a block at a time.
#ifndef FWL_LAYERS_TERRAIN_SWEEP_H
#define FWL_LAYERS_TERRAIN_SWEEP_H

#include "base/maths.h"
#include "layers/terrain/block.h"
#include "noise/cells.h"

enum {
    FWL_SWEEP_SLOPED = 1,
    FWL_SWEEP_BY_TILE = 2, ///< Each sample moves to the south-west corner of its tile.
};

typedef struct fwl_sweep {
    fwl_terrain *terrain;
    fwl_grid grid;
    uint32_t flags;
    uint32_t side, margin;
    fwl_rectangle block; ///< Among the grid's samples.
} fwl_sweep;

/// The terrain serves nothing else until the sweep ends.
fwl_sweep fwl_start_sweep(fwl_terrain *terrain, const fwl_grid *grid, uint32_t flags);

/// One sample for each tile of a region in whole units, under 2^32 on each side.
fwl_sweep fwl_sweep_tiles(fwl_terrain *terrain, fwl_region region, bool sloped);

/// Readies the terrain for blocks of points.
/// @return The most that one may hold.
uint32_t fwl_start_points(fwl_terrain *terrain);

/// Opens the next block.
/// @return false past the last.
bool fwl_next_block(fwl_sweep *sweep);

/// @return Where a sample of the open block lies among its values.
static inline uint32_t fwl_value_index(const fwl_terrain *terrain, uint32_t column, uint32_t row) {
    return (row + terrain->margin) * terrain->frame.samples.stride + column + terrain->margin;
}

static inline int64_t fwl_tile_of(int64_t position) {
    return fwl_floor_divide(position, FWL_UNIT);
}

#endif
