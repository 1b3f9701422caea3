// A batch of positions: a grid of columns and rows, or a list of points.
#include "noise/samples.h"

#include "base/maths.h"

/// Leaves room in 31 bits for the largest warp.
#define LONGEST_OFFSET (1U << 30)

static fwl_coordinates make_coordinates(const fwl_kernels *kernels, int64_t *positions,
                                        uint32_t count, uint32_t padded, int32_t *offsets) {
    for (uint32_t i = count; i < padded; i++) {
        positions[i] = positions[count - 1];
    }
    const uint64_t reach = kernels->relate(positions, padded, offsets);
    if (reach <= LONGEST_OFFSET) {
        return (fwl_coordinates){positions[0], NULL, offsets, (uint32_t)reach};
    }
    memset(offsets, 0, padded * sizeof *offsets);
    return (fwl_coordinates){0, positions, offsets, 0};
}

fwl_samples fwl_grid_samples(const fwl_kernels *kernels, fwl_grid_store *store, uint32_t columns,
                             uint32_t rows) {
    FWL_ASSERT(columns > 0 && columns <= FWL_PADDED_SIDE && rows > 0 && rows <= FWL_PADDED_SIDE);
    const uint32_t stride = fwl_round_up(columns, kernels->lanes);
    return (fwl_samples){
        .is_grid = true,
        .columns = columns,
        .rows = rows,
        .stride = stride,
        .x = make_coordinates(kernels, store->x.positions, columns, stride, store->x.offsets),
        .y = make_coordinates(kernels, store->y.positions, rows, rows + kernels->lanes,
                              store->y.offsets)};
}

fwl_samples fwl_even_grid_samples(const fwl_kernels *kernels, fwl_grid_store *store, int64_t x,
                                  int64_t y, int64_t step, uint32_t columns, uint32_t rows) {
    for (uint32_t i = 0; i < columns; i++) {
        store->x.positions[i] = x + i * step;
    }
    for (uint32_t i = 0; i < rows; i++) {
        store->y.positions[i] = y + i * step;
    }
    return fwl_grid_samples(kernels, store, columns, rows);
}

fwl_samples fwl_point_samples(const fwl_kernels *kernels, fwl_points_store *store, uint32_t count) {
    FWL_ASSERT(count > 0 && count <= FWL_BLOCK_CAPACITY);
    const uint32_t stride = fwl_round_up(count, kernels->lanes);
    return (fwl_samples){.columns = count,
                         .rows = 1,
                         .stride = stride,
                         .x = make_coordinates(kernels, store->x, count, stride, store->x_offsets),
                         .y = make_coordinates(kernels, store->y, count, stride, store->y_offsets)};
}

fwl_samples fwl_samples_at(const fwl_kernels *kernels, fwl_points_store *store, const double *xy,
                           uint32_t count) {
    FWL_ASSERT(count > 0 && count <= FWL_BLOCK_CAPACITY);
    const uint64_t reach = kernels->relate_points(xy, count, store->x_offsets, store->y_offsets);
    if (reach > LONGEST_OFFSET) {
        for (size_t i = 0; i < count; i++) {
            store->x[i] = fwl_to_fixed(xy[2 * i]);
            store->y[i] = fwl_to_fixed(xy[2 * i + 1]);
        }
        return fwl_point_samples(kernels, store, count);
    }
    const uint32_t stride = fwl_round_up(count, kernels->lanes);
    for (uint32_t i = count; i < stride; i++) {
        store->x_offsets[i] = store->x_offsets[count - 1];
        store->y_offsets[i] = store->y_offsets[count - 1];
    }
    return (fwl_samples){.columns = count,
                         .rows = 1,
                         .stride = stride,
                         .x = {fwl_to_fixed(xy[0]), NULL, store->x_offsets, (uint32_t)reach},
                         .y = {fwl_to_fixed(xy[1]), NULL, store->y_offsets, (uint32_t)reach}};
}

static void list_grid(const fwl_samples *grid, fwl_points_store *store, fwl_samples *points) {
    const size_t stride = grid->stride;
    for (size_t row = 0; row < grid->rows; row++) {
        const int32_t y = grid->y.offsets[row];
        int32_t *y_offsets = store->y_offsets + row * stride;
        memcpy(store->x_offsets + row * stride, grid->x.offsets, stride * sizeof(int32_t));
        for (size_t i = 0; i < stride; i++) {
            y_offsets[i] = y;
        }
        if (grid->x.bases) {
            memcpy(store->x + row * stride, grid->x.bases, stride * sizeof *store->x);
        }
        for (size_t i = 0; grid->y.bases && i < stride; i++) {
            store->y[row * stride + i] = grid->y.bases[row];
        }
    }
    points->x.bases = grid->x.bases ? store->x : NULL;
    points->y.bases = grid->y.bases ? store->y : NULL;
}

fwl_samples fwl_list_samples(const fwl_samples *samples, fwl_points_store *store) {
    const uint32_t count = fwl_value_count(samples);
    fwl_samples points = {false,      samples->rows == 1 ? samples->columns : count,
                          1,          count,
                          samples->x, samples->y,
                          samples->z, samples->pushed_z};
    points.x.offsets = store->x_offsets;
    points.y.offsets = store->y_offsets;
    if (samples->is_grid) {
        list_grid(samples, store, &points);
    } else {
        memcpy(store->x_offsets, samples->x.offsets, count * sizeof(int32_t));
        memcpy(store->y_offsets, samples->y.offsets, count * sizeof(int32_t));
    }
    return points;
}

static fwl_coordinates skip(fwl_coordinates coordinates, uint32_t count) {
    coordinates.offsets += count;
    if (coordinates.bases) {
        coordinates.bases += count;
    }
    return coordinates;
}

fwl_samples fwl_crop_samples(const fwl_samples *grid, fwl_rectangle part) {
    FWL_ASSERT(grid->is_grid && part.column < grid->columns);
    FWL_ASSERT(part.column + part.columns <= grid->stride && part.row + part.rows <= grid->rows);
    return (fwl_samples){.is_grid = true,
                         .columns = fwl_min_u32(part.columns, grid->columns - part.column),
                         .rows = part.rows,
                         .stride = part.columns,
                         .x = skip(grid->x, part.column),
                         .y = skip(grid->y, part.row),
                         .z = grid->z};
}
