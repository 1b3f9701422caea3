// Going over a grid, a block at a time.
#include "layers/terrain/sweep.h"

/// Whether neighbouring samples are exactly one unit apart: no sum of origin and index is rounded.
static bool has_unit_step(const fwl_grid *grid) {
    return grid->step == 1 && fwl_fits_fixed(grid->x) && fwl_fits_fixed(grid->y);
}

fwl_sweep fwl_start_sweep(fwl_terrain *terrain, const fwl_grid *grid, uint32_t flags) {
    const bool approximate = grid->flags & (FWL_GRID_APPROXIMATE | FWL_GRID_SKETCH);
    const bool by_tile = flags & FWL_SWEEP_BY_TILE;
    const uint32_t margin = flags & FWL_SWEEP_SLOPED && has_unit_step(grid);
    // Moving samples to their tiles widens a block by up to a unit.
    const double step = by_tile ? fwl_max(grid->step, 1) : grid->step;
    const uint32_t widest = fwl_prepare_blend_for_grid(&terrain->blend, step, approximate);
    const uint32_t side = widest - 2 * margin - (by_tile && widest > 1 + 2 * margin);
    terrain->finest_detail = approximate ? grid->step : 0;
    terrain->is_sketch = grid->flags & FWL_GRID_SKETCH;
    return (fwl_sweep){terrain, *grid, flags, fwl_min_u32(side, FWL_BLOCK_SIDE), margin, {0}};
}

fwl_sweep fwl_sweep_tiles(fwl_terrain *terrain, fwl_region region, bool sloped) {
    const fwl_grid grid = {.x = (double)region.west,
                           .y = (double)region.south,
                           .step = 1,
                           .columns = (uint32_t)(region.east - region.west),
                           .rows = (uint32_t)(region.north - region.south)};
    return fwl_start_sweep(terrain, &grid, sloped ? FWL_SWEEP_SLOPED : 0);
}

uint32_t fwl_start_points(fwl_terrain *terrain) {
    terrain->finest_detail = 0;
    terrain->is_sketch = false;
    return fwl_prepare_blend_for_points(&terrain->blend);
}

static void place_line(const fwl_sweep *sweep, double origin, int64_t first, uint32_t count,
                       int64_t *positions) {
    const double start = (double)(first - sweep->margin);
    const double step = sweep->grid.step;
    for (int32_t i = 0; i < (int32_t)count; i++) {
        positions[i] = fwl_to_fixed(origin + (start + i) * step);
    }
    for (uint32_t i = 0; sweep->flags & FWL_SWEEP_BY_TILE && i < count; i++) {
        positions[i] = fwl_tile_of(positions[i]) * FWL_UNIT;
    }
}

bool fwl_next_block(fwl_sweep *sweep) {
    const fwl_grid *grid = &sweep->grid;
    fwl_rectangle *block = &sweep->block;
    block->column += block->columns;
    if (block->column == grid->columns) {
        block->column = 0;
        block->row += block->rows;
    }
    block->columns = fwl_min_u32(sweep->side, grid->columns - block->column);
    block->rows = fwl_min_u32(sweep->side, grid->rows - block->row);
    if (block->columns == 0 || block->rows == 0) {
        return false;
    }
    fwl_terrain *terrain = sweep->terrain;
    fwl_grid_store *store = &terrain->grid_store;
    const uint32_t columns = block->columns + 2 * sweep->margin;
    const uint32_t rows = block->rows + 2 * sweep->margin;
    place_line(sweep, grid->x, grid->first_column + block->column, columns, store->x.positions);
    place_line(sweep, grid->y, grid->first_row + block->row, rows, store->y.positions);
    const fwl_samples samples = fwl_grid_samples(terrain->world->kernels, store, columns, rows);
    if (sweep->flags & FWL_SWEEP_SLOPED) {
        fwl_open_sloped_block(terrain, &samples, sweep->margin > 0);
    } else {
        fwl_open_block(terrain, &samples);
    }
    return true;
}
