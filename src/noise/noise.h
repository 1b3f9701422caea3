// A whole noise: octaves of one basis, with a fractal, a warp, a spread and a range.
#ifndef FWL_NOISE_NOISE_H
#define FWL_NOISE_NOISE_H

#include "noise/lattice.h"

enum { FWL_MAX_OCTAVES = 24 };

/// The smallest and largest cells of any octave, and the largest warp, in world units.
#define FWL_MIN_SCALE 0.03125
#define FWL_MAX_SCALE 1e9
#define FWL_MAX_WARP 1e6

typedef enum fwl_fractal { FWL_FRACTAL_FBM, FWL_FRACTAL_RIDGED, FWL_FRACTAL_BILLOW } fwl_fractal;

typedef struct fwl_octave {
    fwl_frequency lines[2];
    float amplitude; ///< A noise's amplitudes sum to 1.
} fwl_octave;

typedef struct fwl_noise {
    fwl_basis basis;
    fwl_fractal fractal;
    uint32_t dimensions; ///< 3, or else it is flat. Simplex noise is always flat.
    double scale;
    uint32_t octave_count;
    fwl_octave octaves[FWL_MAX_OCTAVES];
    const struct fwl_noise *warp; ///< NULL, or the noise that pushes each position along each axis.
    float warp_amount;            ///< In fixed point.
    uint32_t bent_octaves;        ///< The coarsest ones; 0 with no warp.
    const fwl_spread *spread;     ///< NULL unless the noise is spread evenly.
    float low, high;
} fwl_noise;

typedef struct fwl_noise_scratch {
    fwl_axis axes[3];
    float octave[FWL_BLOCK_CAPACITY];
    float ridge_masks[FWL_BLOCK_CAPACITY];
    fwl_points_store points;
    int32_t z_offsets[FWL_BLOCK_CAPACITY];
    fwl_box_scratch box;
} fwl_noise_scratch;

/// What one thread needs to sample the noises of one world.
typedef struct fwl_noise_tools {
    const fwl_kernels *kernels;
    const fwl_noise_tables *tables;
    fwl_noise_scratch *scratch;
} fwl_noise_tools;

/// Sets the scale and the octaves; `basis` is set already. Every octave's scale is within limits.
void fwl_plan_octaves(fwl_noise *noise, double scale, uint32_t count, double lacunarity,
                      double gain);

/// Sets the frequency of one octave.
void fwl_tune_octave(fwl_noise *noise, uint32_t octave, double scale);

/// The warped sum of the octaves, about -1 to 1, before the spread and the range.
void fwl_sum_noise(const fwl_noise_tools *tools, const fwl_noise *noise, uint64_t stream,
                   const fwl_samples *samples, float *values);

void fwl_sample_noise(const fwl_noise_tools *tools, const fwl_noise *noise, uint64_t stream,
                      const fwl_samples *samples, float *values);

/// Takes sums to the noise's spread and range.
void fwl_shape_noise(const fwl_kernels *kernels, const fwl_noise *noise, uint32_t count,
                     float *values);

/// Whether fwl_shape_noise leaves sums as they are.
bool fwl_is_shaped_already(const fwl_noise *noise);

/// Whether fwl_sum_noise_box takes the noise.
bool fwl_can_sum_box(const fwl_noise *noise);

/// The same as fwl_sum_noise on a grid at each of up to FWL_BLOCK_SIDE heights, but much faster.
void fwl_sum_noise_box(const fwl_noise_tools *tools, const fwl_noise *noise, uint64_t stream,
                       const fwl_samples *grid, const fwl_coordinates *z, uint32_t slices,
                       const fwl_box_target *target);

/// Pushes each sample by up to `amount` fixed-point steps along each axis. `spare` has room for the
/// batch's values.
/// @return The samples as points, in the scratch.
fwl_samples fwl_warp_samples(const fwl_noise_tools *tools, const fwl_noise *warp, float amount,
                             uint64_t stream, const fwl_samples *samples, float *spare);

#endif
