// Going over a grid, a block at a time.
#ifndef FWL_PIPELINE_SWEEP_H
#define FWL_PIPELINE_SWEEP_H

#include "base/maths.h"
#include "noise/cells.h"
#include "pipeline/sampler.h"

enum {
    FWL_SWEEP_SLOPED = 1,
    FWL_SWEEP_BY_TILE = 2, ///< Each sample moves to the south-west corner of its tile.
};

typedef struct fwl_sweep {
    fwl_sampler *sampler;
    fwl_grid grid;
    uint32_t flags;
    uint32_t side, margin;
    uint32_t last_side;  ///< The last block can be wider, so that a chunk of 65 is one.
    fwl_rectangle block; ///< Among the grid's samples.
} fwl_sweep;

/// The sampler serves nothing else until the sweep ends.
fwl_sweep fwl_start_sweep(fwl_sampler *sampler, const fwl_grid *grid, uint32_t flags);

/// One sample for each tile of a region in whole units, under 2^32 on each side.
fwl_sweep fwl_sweep_tiles(fwl_sampler *sampler, fwl_region region, bool sloped);

/// Whether there is one sample on the corner of each tile of a region.
bool fwl_are_tiles(const fwl_samples *samples);

/// @return Whether the open block has one sample on each tile of a region, and if so which.
bool fwl_block_region(const fwl_sampler *sampler, fwl_region *region);

/// Readies the sampler for blocks of points.
/// @return The most that one may hold.
uint32_t fwl_start_points(fwl_sampler *sampler);

/// As fwl_samples_at, with each point moved to the south-west corner of its tile.
fwl_samples fwl_tiles_at(const fwl_kernels *kernels, fwl_points_store *store, const double *xy,
                         uint32_t count);

/// Opens the next block.
/// @return false past the last.
bool fwl_next_block(fwl_sweep *sweep);

static inline int64_t fwl_tile_of(int64_t position) {
    return fwl_floor_divide(position, FWL_UNIT);
}

#endif
