// What the biome and blend kernels take.
#ifndef FWL_KERNELS_BLEND_TYPES_H
#define FWL_KERNELS_BLEND_TYPES_H

#include "kernels/noise_types.h"

enum {
    /// The most blend-lattice points along each side of the window that a block reads.
    FWL_WINDOW_SIDE = 288,
    /// The floats in a row of filtered values, with room for a last, partial vector.
    FWL_WINDOW_STRIDE = FWL_WINDOW_SIDE + FWL_MAX_LANES,
    /// The most lattice points that the filter reaches to each side.
    FWL_MAX_TAPS = 15,
    /// Lattice points read by the interpolation along each axis.
    FWL_SPLINE_POINTS = 4,
    FWL_SPLAT_SLOTS = 4,
};

/// The ground whose cluster noise is at least `threshold`, up to the next band.
typedef struct fwl_band {
    float threshold;
    float biome;
} fwl_band;

#define FWL_NO_RUN UINT32_MAX

/// Lattice points of one biome, side by side in one row of the window.
typedef struct fwl_run {
    uint32_t next; ///< Another run of the same biome, or FWL_NO_RUN.
    uint16_t row;
    uint16_t start;
    uint16_t end; ///< One past the last.
} fwl_run;

/// A Gaussian in whole numbers that sum to at most 4096. Both passes then stay exact in floats, so
/// the order of summing cannot matter.
typedef struct fwl_gaussian {
    uint32_t taps; ///< To each side of the centre.
    float weights[2 * FWL_MAX_TAPS + 1];
    /// [FWL_WINDOW_STRIDE + n] is the sum of the first -n weights.
    float sums_before[2 * FWL_WINDOW_STRIDE + 1];
} fwl_gaussian;

/// Filtered point (i, j) covers window points i..i + 2 taps by j..j + 2 taps.
typedef struct fwl_filter_job {
    const fwl_gaussian *gaussian;
    const fwl_run *runs;
    uint32_t first_run;
    uint32_t left, right; ///< The filtered columns wanted, `right` excluded.
    uint32_t bottom, top; ///< The filtered rows wanted, `top` excluded.
    const uint8_t *row_is_read;
    uint32_t stride; ///< Of `across` and `filtered`, whose first element is at (left, bottom).
    float *across;
    float *filtered;
} fwl_filter_job;

/// How the samples along one axis read the filtered lattice.
typedef struct fwl_spline_axis {
    uint32_t first[FWL_PADDED_SIDE];
    float weights[FWL_SPLINE_POINTS][FWL_PADDED_SIDE];
} fwl_spline_axis;

/// The same for columns, as a matrix: each vector of samples has a run of terms, each term a
/// lattice column and one weight per lane, zero where the lane does not read it. It needs no
/// gather.
typedef struct fwl_spline_terms {
    float weights[FWL_SPLINE_POINTS * FWL_PADDED_SIDE * FWL_MAX_LANES];
    uint32_t columns[FWL_SPLINE_POINTS * FWL_PADDED_SIDE];
    uint32_t first_of_vector[FWL_PADDED_SIDE + 1];
} fwl_spline_terms;

/// A rectangle of a block's samples. Its columns are whole vectors.
typedef struct fwl_rectangle {
    uint32_t column, row;
    uint32_t columns, rows;
} fwl_rectangle;

typedef struct fwl_interpolation_job {
    const fwl_filter_job *filter;
    const fwl_spline_terms *columns;
    const fwl_spline_axis *rows;
    fwl_rectangle part;
    float *scratch; ///< FWL_WINDOW_SIDE x FWL_PADDED_SIDE floats.
    float *weights; ///< part.rows x part.columns.
} fwl_interpolation_job;

/// Moves a running weighted mean towards one more biome's heights.
typedef struct fwl_mix_job {
    fwl_rectangle part;
    const float *weights; ///< part.rows x part.columns.
    const float *heights; ///< Likewise.
    uint32_t stride;      ///< Of `totals` and `means`, which cover the block.
    float *totals;
    float *means;
} fwl_mix_job;

/// Heaviest first; the earlier biome wins a tie.
typedef struct fwl_ranking {
    float *totals;
    float *weights[FWL_SPLAT_SLOTS];
    float *biomes[FWL_SPLAT_SLOTS];
} fwl_ranking;

#endif
