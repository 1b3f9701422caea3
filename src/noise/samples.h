// A batch of positions: a grid of columns and rows, or a list of points.
#ifndef FWL_NOISE_SAMPLES_H
#define FWL_NOISE_SAMPLES_H

#include "kernels/kernels.h"

/// Fixed-point positions along one axis, as 32-bit offsets that vectors can work on.
typedef struct fwl_coordinates {
    int64_t base;
    const int64_t *bases; ///< NULL, or a further base for each, where they lie too far apart.
    const int32_t *offsets;
    uint32_t reach; ///< No offset is larger in size.
} fwl_coordinates;

/// Values for a batch lie in `rows` rows of `stride`. The stride is whole vectors, and the padding
/// repeats the last position, so every value is a true one.
typedef struct fwl_samples {
    bool is_grid;     ///< If so, `x` has a position per column and `y` per row; if not, per point.
    uint32_t columns; ///< For points, their number.
    uint32_t rows;    ///< For points, 1.
    uint32_t stride;
    fwl_coordinates x;
    fwl_coordinates y;
    int64_t z; ///< Of them all, unless a warp has given them `pushed_z`.
    const fwl_coordinates *pushed_z;
} fwl_samples;

/// Room for a grid's positions along one axis. Rows are read a whole vector past any row.
typedef struct fwl_line_store {
    int64_t positions[FWL_PADDED_SIDE + FWL_MAX_LANES];
    int32_t offsets[FWL_PADDED_SIDE + FWL_MAX_LANES];
} fwl_line_store;

typedef struct fwl_grid_store {
    fwl_line_store x, y;
} fwl_grid_store;

/// Room for a list of points.
typedef struct fwl_points_store {
    int64_t x[FWL_BLOCK_CAPACITY];
    int64_t y[FWL_BLOCK_CAPACITY];
    int32_t x_offsets[FWL_BLOCK_CAPACITY];
    int32_t y_offsets[FWL_BLOCK_CAPACITY];
} fwl_points_store;

static inline int64_t fwl_position(const fwl_coordinates *coordinates, size_t index) {
    const int64_t own_base = coordinates->bases ? coordinates->bases[index] : 0;
    return coordinates->base + own_base + coordinates->offsets[index];
}

/// `index` is the sample's place among the batch's values.
static inline int64_t fwl_sample_x(const fwl_samples *samples, uint32_t index) {
    return fwl_position(&samples->x, samples->is_grid ? index % samples->stride : index);
}

static inline int64_t fwl_sample_y(const fwl_samples *samples, uint32_t index) {
    return fwl_position(&samples->y, samples->is_grid ? index / samples->stride : index);
}

static inline uint32_t fwl_value_count(const fwl_samples *samples) {
    return samples->stride * samples->rows;
}

/// Makes a grid of the positions that the caller has put in `store`.
fwl_samples fwl_grid_samples(const fwl_kernels *kernels, fwl_grid_store *store, uint32_t columns,
                             uint32_t rows);

/// Makes a grid of evenly spaced positions.
fwl_samples fwl_even_grid_samples(const fwl_kernels *kernels, fwl_grid_store *store, int64_t x,
                                  int64_t y, int64_t step, uint32_t columns, uint32_t rows);

/// Makes a list of the points that the caller has put in `store`.
fwl_samples fwl_point_samples(const fwl_kernels *kernels, fwl_points_store *store, uint32_t count);

/// Makes a list of `count` pairs of x and y in world units.
fwl_samples fwl_samples_at(const fwl_kernels *kernels, fwl_points_store *store, const double *xy,
                           uint32_t count);

/// @return The same samples as a list of points whose offsets are in `store`, where they may be
/// changed. A grid's padding becomes points too, so values keep their places.
fwl_samples fwl_list_samples(const fwl_samples *samples, fwl_points_store *store);

fwl_samples fwl_crop_samples(const fwl_samples *grid, fwl_rectangle part);

#endif
