// Finding the cells of a square lattice that a batch's samples lie in or near, however far apart
// the samples are. Positions are in fixed point.
#ifndef FWL_NOISE_CELLS_H
#define FWL_NOISE_CELLS_H

#include "noise/samples.h"

/// From west and south up to, but not including, east and north.
typedef struct fwl_region {
    int64_t west, south, east, north;
} fwl_region;

static inline fwl_region fwl_tile_region(int64_t x, int64_t y) {
    return (fwl_region){x, y, x + 1, y + 1};
}

static inline fwl_region fwl_grow_region(fwl_region region, int64_t by) {
    return (fwl_region){region.west - by, region.south - by, region.east + by, region.north + by};
}

static inline fwl_region fwl_move_region(fwl_region region, int64_t x, int64_t y) {
    return (fwl_region){region.west + x, region.south + y, region.east + x, region.north + y};
}

static inline fwl_region fwl_region_to_fixed(fwl_region tiles) {
    return (fwl_region){tiles.west * FWL_UNIT, tiles.south * FWL_UNIT, tiles.east * FWL_UNIT,
                        tiles.north * FWL_UNIT};
}

static inline bool fwl_regions_overlap(fwl_region a, fwl_region b) {
    return a.west < b.east && b.west < a.east && a.south < b.north && b.south < a.north;
}

static inline bool fwl_region_holds(fwl_region region, int64_t x, int64_t y) {
    return x >= region.west && x < region.east && y >= region.south && y < region.north;
}

/// The y of the sample in that column and row, of a grid or of points.
static inline int64_t fwl_y_at(const fwl_samples *samples, uint32_t column, uint32_t row) {
    return fwl_position(&samples->y, samples->is_grid ? row : column);
}

/// `near` is the samples, padding included, within reach of the cell. Points come one at a time.
typedef void fwl_cell_visitor(void *user, int64_t column, int64_t row, fwl_rectangle near);

void fwl_visit_cells(const fwl_samples *samples, int64_t spacing, int64_t reach,
                     fwl_cell_visitor *visit, void *user);

/// Narrows a visitor's samples to those in `region`.
/// @return Whether any are left.
bool fwl_narrow_samples(const fwl_samples *samples, fwl_region region, fwl_rectangle *part);

#endif
