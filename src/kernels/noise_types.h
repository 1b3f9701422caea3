// What the noise kernels take.
#ifndef FWL_KERNELS_NOISE_TYPES_H
#define FWL_KERNELS_NOISE_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    FWL_MAX_LANES = 16,
    /// The samples along each side of a block, the unit of work.
    FWL_BLOCK_SIDE = 64,
    /// A block's side with a margin of one sample, padded to whole vectors.
    FWL_PADDED_SIDE = FWL_BLOCK_SIDE + FWL_MAX_LANES,
    /// The most samples evaluated at once.
    FWL_BLOCK_CAPACITY = FWL_PADDED_SIDE * (FWL_BLOCK_SIDE + 2),
    /// Samples per pass where several passes share arrays, so that those stay in the L1 cache.
    FWL_STRIP = 256,
    /// Gradient directions, and entries in the permutation table: it fits a vector register.
    FWL_DIRECTIONS = 16,
    FWL_SPREAD_SEGMENTS = 64,
    /// The most octaves of 3D Perlin noise that are summed together.
    FWL_OCTAVE_GROUP = 8,
};

/// A lattice point's hash is (column key ^ row key ^ any slice key) * FWL_KEY_MIXER. Along each
/// axis, keys advance by these odd steps.
#define FWL_COLUMN_KEY_STEP 0x9E3779B1U
#define FWL_ROW_KEY_STEP 0x6C8E9CF5U
#define FWL_SLICE_KEY_STEP 0xB5297A4DU
#define FWL_KEY_MIXER 0xA3D95A6BU

typedef enum fwl_basis {
    FWL_BASIS_PERLIN,
    FWL_BASIS_VALUE,
    FWL_BASIS_SIMPLEX,
    FWL_BASIS_CELL_DISTANCE,
    FWL_BASIS_CELL_EDGE,
    FWL_BASIS_CELL_VALUE,
    FWL_BASIS_COUNT
} fwl_basis;

/// A world's permutation table, composed with what each noise reads through it.
typedef struct fwl_noise_tables {
    /// The word as a float is the gradient's x; shifted left by 16 bits, its y.
    uint32_t gradients[FWL_DIRECTIONS];
    /// Floats: what the gradients on its left and right add to a value-noise lattice value.
    uint32_t value_left[FWL_DIRECTIONS];
    uint32_t value_right[FWL_DIRECTIONS];
} fwl_noise_tables;

/// One lattice coordinate near a known point: it grows by `per_x` and `per_y` 2^-32ths of a cell
/// for each fixed-point step in x and y.
typedef struct fwl_anchor {
    const int32_t *x; ///< The samples' offsets from the known point.
    const int32_t *y; ///< NULL if the coordinate depends on one axis, which is then in `x`.
    int32_t per_x;
    int32_t per_y;
    uint32_t fraction; ///< The known point's place in its cell, in 2^-32ths.
    uint32_t key;      ///< Its cell's key.
    uint32_t key_step;
    bool is_in_one_cell; ///< Whether all the samples are known to share that cell.
} fwl_anchor;

/// Samples along one lattice coordinate.
typedef struct fwl_axis {
    uint32_t keys[3][FWL_STRIP]; ///< Of the lattice line below the sample's own, its own, the next.
    float t[FWL_STRIP];          ///< From 0 to 1 across the cell.
} fwl_axis;

/// Along y within a cell, 3D Perlin noise is a constant plus a part that varies. A group of octaves
/// is summed as its constants and then its other parts, each from the finest octave. That saves a
/// grid one addition in four.
enum { FWL_CONSTANT_PART = 1, FWL_VARYING_PART = 2, FWL_BOTH_PARTS = 3 };

typedef struct fwl_octave_job {
    const fwl_noise_tables *tables;
    /// The two lattice coordinates: located already, or else as anchors for the kernel to locate.
    const fwl_axis *x, *y;
    const fwl_anchor *anchors[2];
    const fwl_axis *z; ///< For three dimensions.
    uint32_t parts;    ///< Those of 3D Perlin noise to add.
    float amplitude;
    const float *amplitudes; ///< NULL, or one for each located point, in place of `amplitude`.
    bool is_first;           ///< If so, the sums start from 0, and what they hold is not read.
} fwl_octave_job;

typedef void fwl_grid_kernel(const fwl_octave_job *job, uint32_t stride, uint32_t rows,
                             float *sums);
typedef void fwl_points_kernel(const fwl_octave_job *job, uint32_t count, float *sums);

/// An octave of 3D Perlin noise, laid along the columns, rows and slices of a box. Keys are of the
/// lattice lines before and after each sample.
typedef struct fwl_box_octave {
    float x_weights[4][FWL_PADDED_SIDE], y_weights[2][FWL_PADDED_SIDE],
        z_weights[4][FWL_BLOCK_SIDE];
    uint32_t x_keys[2][FWL_PADDED_SIDE], y_keys[2][FWL_PADDED_SIDE], z_keys[2][FWL_BLOCK_SIDE];
} fwl_box_octave;

typedef struct fwl_box_scratch {
    fwl_box_octave octaves[FWL_OCTAVE_GROUP];
    /// Eight values for each column of a lattice row. Any one row of samples has room.
    float lattice_rows[2 * FWL_OCTAVE_GROUP * 8 * FWL_PADDED_SIDE];
} fwl_box_scratch;

/// Where the slices of a box go, a band of rows at a time.
typedef struct fwl_box_target {
    float *values;
    size_t row_stride, slice_stride; ///< In floats.
    /// NULL, or what is called when those rows of a slice have been written.
    void (*finish)(const struct fwl_box_target *target, uint32_t slice, uint32_t row,
                   uint32_t rows);
    void *user;
} fwl_box_target;

typedef struct fwl_box_job {
    fwl_box_scratch *scratch;
    uint32_t octave_count, stride, rows, slices;
    float *sums; ///< Room for a slice. It may be the target's, if that has only one.
    const fwl_box_target *target;
} fwl_box_job;

/// A noise's cumulative distribution, as a quadratic B-spline, so that it adds no creases.
typedef struct fwl_spread {
    float low;
    float segments_per_unit;
    float knots[FWL_SPREAD_SEGMENTS + 4]; ///< The last is padding.
} fwl_spread;

#endif
