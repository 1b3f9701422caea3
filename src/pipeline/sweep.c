// Going over a grid, a block at a time.
#include "pipeline/sweep.h"

/// Whether neighbouring samples are exactly one unit apart: no sum of origin and index is rounded.
static bool has_unit_step(const fwl_grid *grid) {
    return grid->step == 1 && fwl_fits_fixed(grid->x) && fwl_fits_fixed(grid->y);
}

static uint32_t start_layers(fwl_sampler *sampler, double step, uint32_t most) {
    for (uint32_t n = 0; n < sampler->layer_count; n++) {
        const fwl_layer *layer = sampler->world->recipe->layers[n];
        most = layer->start ? fwl_min_u32(most, layer->start(sampler, step)) : most;
    }
    FWL_ASSERT(most > 0);
    return most;
}

fwl_sweep fwl_start_sweep(fwl_sampler *sampler, const fwl_grid *grid, uint32_t flags) {
    FWL_ASSERT(grid->step >= FWL_MIN_STEP);
    const bool by_tile = flags & FWL_SWEEP_BY_TILE;
    const uint32_t margin = flags & FWL_SWEEP_SLOPED && has_unit_step(grid);
    sampler->finest_detail =
        grid->flags & (FWL_GRID_APPROXIMATE | FWL_GRID_SKETCH) ? grid->step : 0;
    sampler->is_sketch = grid->flags & FWL_GRID_SKETCH;
    sampler->level = grid->level;
    // Moving samples to their tiles widens a block by up to a unit.
    const uint32_t widest =
        start_layers(sampler, by_tile ? fwl_max(grid->step, 1) : grid->step, FWL_BLOCK_SIDE + 2);
    const uint32_t side = widest - 2 * margin - (by_tile && widest > 1 + 2 * margin);
    return (fwl_sweep){sampler, *grid, flags, fwl_min_u32(side, FWL_BLOCK_SIDE), margin, side, {0}};
}

fwl_sweep fwl_sweep_tiles(fwl_sampler *sampler, fwl_region region, bool sloped) {
    FWL_ASSERT(region.west <= region.east && region.south <= region.north);
    const fwl_grid grid = {.x = (double)region.west,
                           .y = (double)region.south,
                           .step = 1,
                           .columns = (uint32_t)(region.east - region.west),
                           .rows = (uint32_t)(region.north - region.south)};
    return fwl_start_sweep(sampler, &grid, sloped ? FWL_SWEEP_SLOPED : 0);
}

uint32_t fwl_start_points(fwl_sampler *sampler) {
    sampler->finest_detail = 0;
    sampler->is_sketch = false;
    sampler->level = 0;
    return start_layers(sampler, 0, FWL_BLOCK_SIDE * FWL_BLOCK_SIDE);
}

fwl_samples fwl_tiles_at(const fwl_kernels *kernels, fwl_points_store *store, const double *xy,
                         uint32_t count) {
    for (size_t i = 0; i < count; i++) {
        store->x[i] = fwl_tile_of(fwl_to_fixed(xy[2 * i])) * FWL_UNIT;
        store->y[i] = fwl_tile_of(fwl_to_fixed(xy[2 * i + 1])) * FWL_UNIT;
    }
    return fwl_point_samples(kernels, store, count);
}

static bool is_unbroken(const fwl_coordinates *coordinates, uint32_t count) {
    int32_t faults = coordinates->bases != NULL || fwl_position(coordinates, 0) % FWL_UNIT != 0;
    for (uint32_t i = 1; i < count; i++) {
        faults |= coordinates->offsets[i] != coordinates->offsets[i - 1] + FWL_UNIT;
    }
    return !faults;
}

bool fwl_are_tiles(const fwl_samples *samples) {
    return samples->is_grid && is_unbroken(&samples->x, samples->columns) &&
           is_unbroken(&samples->y, samples->rows);
}

bool fwl_block_region(const fwl_sampler *sampler, fwl_region *region) {
    const fwl_samples *samples = &sampler->frame.samples;
    const uint32_t margin = sampler->margin;
    if (!fwl_are_tiles(samples)) {
        return false;
    }
    const int64_t west = fwl_tile_of(fwl_position(&samples->x, 0));
    const int64_t south = fwl_tile_of(fwl_position(&samples->y, 0));
    *region =
        fwl_grow_region((fwl_region){west, south, west + samples->columns, south + samples->rows},
                        -(int64_t)margin);
    return true;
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

static uint32_t next_side(const fwl_sweep *sweep, uint32_t left) {
    return left <= sweep->last_side ? left : sweep->side;
}

bool fwl_next_block(fwl_sweep *sweep) {
    const fwl_grid *grid = &sweep->grid;
    fwl_rectangle *block = &sweep->block;
    block->column += block->columns;
    if (block->column == grid->columns) {
        block->column = 0;
        block->row += block->rows;
    }
    block->columns = next_side(sweep, grid->columns - block->column);
    block->rows = next_side(sweep, grid->rows - block->row);
    if (block->columns == 0 || block->rows == 0) {
        return false;
    }
    fwl_sampler *sampler = sweep->sampler;
    fwl_grid_store *store = &sampler->grid_store;
    const uint32_t columns = block->columns + 2 * sweep->margin;
    const uint32_t rows = block->rows + 2 * sweep->margin;
    place_line(sweep, grid->x, grid->first_column + block->column, columns, store->x.positions);
    place_line(sweep, grid->y, grid->first_row + block->row, rows, store->y.positions);
    const fwl_samples samples = fwl_grid_samples(sampler->world->kernels, store, columns, rows);
    if (sweep->flags & FWL_SWEEP_SLOPED) {
        fwl_open_sloped_block(sampler, &samples, sweep->margin > 0);
    } else {
        fwl_open_block(sampler, &samples);
    }
    return true;
}
