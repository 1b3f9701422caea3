// The engine's vector loops. Each is written once, in a .inc file, and built per instruction set.
//
// Every count and stride is a multiple of `lanes`, and lanes never interact, so the width of the
// vectors cannot change a result.
#ifndef FWL_KERNELS_KERNELS_H
#define FWL_KERNELS_KERNELS_H

#include "base/maths.h"
#include "kernels/blend_types.h"
#include "kernels/cave_types.h"
#include "kernels/drainage_types.h"
#include "kernels/erosion_types.h"
#include "kernels/midpoint_types.h"
#include "kernels/noise_types.h"
#include "kernels/operator_types.h"
#include "kernels/river_types.h"
#include "kernels/shape_types.h"

#include <farwold/farwold.h>

#include <stdbool.h>

typedef struct fwl_interval {
    double low, high;
} fwl_interval;

/// Rows of any length, from a block to memory of any alignment.
typedef struct fwl_copy_job {
    const float *values;
    uint32_t columns, rows;
    uint32_t stride; ///< Of `values`, in floats.
    void *results;
    size_t result_stride; ///< In bytes.
} fwl_copy_job;

typedef struct fwl_kernels {
    fwl_isa isa;
    uint32_t lanes;

    /// False if the compiler took liberties that no macro reveals.
    bool (*rounds_as_written)(void);

    /// @return Whether all `count` numbers, any count, are within FWL_MAX_COORDINATE.
    bool (*within_world)(const double *numbers, size_t count);
    /// Writes each position's offset from the first. `count` need not be a multiple of `lanes`.
    /// @return A bound on the offsets' sizes; they are meaningless if it passes 31 bits.
    uint64_t (*relate)(const int64_t *positions, uint32_t count, int32_t *offsets);
    /// The same for pairs of x and y in world units.
    uint64_t (*relate_points)(const double *xy, uint32_t count, int32_t *x, int32_t *y);

    /// Finds the lattice cell, and the place in it, of `count` samples from `first`.
    void (*locate)(const fwl_anchor *anchor, uint32_t first, uint32_t count, fwl_axis *axis);
    /// Each adds one octave to `sums`. On grids, simplex noise takes anchors, Perlin noise takes
    /// them if there are any, and the rest take axes.
    fwl_grid_kernel *noise_grid[FWL_BASIS_COUNT];
    fwl_points_kernel *noise_points[FWL_BASIS_COUNT];
    /// Adds an octave to a grid, or with no rows to points. They are located. It has no simplex.
    void (*noise_3d)(fwl_basis basis, const fwl_octave_job *job, uint32_t stride, uint32_t rows,
                     float *sums);
    /// Lays a located octave along a box, whose octaves `sum_box` then sums with the same bits as
    /// points.
    void (*lay_box_octave)(const fwl_octave_job *job, const fwl_box_job *box,
                           fwl_box_octave *octave);
    void (*sum_box)(const fwl_box_job *job);
    void (*add_billow)(const float *octave, float amplitude, uint32_t count, float *sums);
    /// `masks` starts at 1, and carries each octave's ridges to the next.
    void (*add_ridged)(const float *octave, float amplitude, uint32_t count, float *masks,
                       float *sums);
    /// Replaces each value with its rank, from -1 to 1, and maps that to the range.
    void (*spread_evenly)(const fwl_spread *spread, float low, float high, uint32_t count,
                          float *values);
    /// Takes values from -1..1 to low..high, and clamps them there.
    void (*map_to_range)(float low, float high, uint32_t count, float *values);
    /// Adds values, clamped to -1..1 and times `amount`, to fixed-point offsets, and takes away
    /// `origin`.
    /// @return A bound on the sizes of the new offsets.
    uint32_t (*displace)(const float *values, float amount, int32_t origin, uint32_t count,
                         int32_t *offsets);

    /// Lowers each value to its distance from a shape's edge, given its offset from the middle.
    void (*add_shape)(const fwl_shape *shape, const float *east, float north, uint32_t count,
                      float *values);

    void (*carve_capsule)(const fwl_capsule_job *job);

    /// Writes whole vectors, but `run->count` need not be a multiple of `lanes`.
    void (*sample_profile)(const fwl_profile *profile, const fwl_places *run,
                           fwl_profile_scratch *scratch, float *values);

    void (*operate)(const fwl_operation *operation);
    /// The same as fwl_operate_in_double, but faster. If no operand is an array, the count is 1.
    void (*operate_in_double)(const fwl_operation *operation);
    void (*fill)(float value, uint32_t count, float *values);
    fwl_interval (*extent)(const float *values, uint32_t count);
    /// Gives `biome` to each sample that has none (-1) and whose condition is not 0.
    /// @return Whether any sample still has none.
    bool (*claim)(const float *conditions, float biome, uint32_t count, float *biomes);
    /// Gives each sample that has none the last biome whose threshold its value reaches.
    /// The first threshold is taken as reached.
    void (*claim_bands)(const float *values, const fwl_band *bands, uint32_t band_count,
                        uint32_t count, float *biomes);
    /// Writes 1 where `biomes` holds `biome` and 0 elsewhere, for the part of the block returned.
    fwl_rectangle (*outline)(const float *biomes, float biome, uint32_t stride, uint32_t rows,
                             float *weights);

    /// Writes `value` where `biomes` holds `biome` and `conditions`, which may be NULL, is not 0.
    void (*paint)(const float *biomes, float biome, const float *conditions, float value,
                  uint32_t count, float *results);

    void (*filter_across)(const fwl_filter_job *job);
    void (*filter_down)(const fwl_filter_job *job);
    void (*interpolate)(const fwl_interpolation_job *job);
    void (*mix)(const fwl_mix_job *job);
    /// Adds a biome's weights to the running totals, and to the ranking if it is among the
    /// heaviest.
    void (*rank)(const float *weights, float biome, uint32_t count, const fwl_ranking *ranking);
    /// Normalises the weights, and gives the heaviest biome to the slots that have none.
    void (*finish_ranking)(uint32_t count, const fwl_ranking *ranking);

    /// Multiplies, and turns -0 into 0, which mixing would do too.
    void (*amplify)(float amplitude, uint32_t count, float *heights);
    void (*flood)(const float *heights, float sea_level, uint32_t count, float *depths);
    void (*carve)(const fwl_carving *job);
    void (*keep_banks)(const fwl_bank_job *job);
    /// From rises along x and y, makes the slope and the unit normal's x, y and z.
    void (*orient)(const float *east, const float *north, uint32_t count, float *const results[4]);
    /// The direction of each vector, in degrees clockwise from north, from 0 up to 360; 0 for none.
    void (*bearing)(const float *east, const float *north, uint32_t count, float *degrees);

    void (*start_drainage)(const fwl_drainage_start *job);
    void (*hold_nodes)(uint32_t count, float most, float unit, float *x, float *y);
    void (*drain)(const fwl_drainage_job *job);
    /// A binomial filter of three by three, over rows that lie `stride` apart.
    void (*rasterise)(const fwl_raster_job *job);
    void (*lay_cone)(const fwl_cone_job *job);
    void (*blur)(const float *values, uint32_t stride, uint32_t count, float *results);
    void (*weather)(const fwl_weathering_job *job);
    void (*shape_ground)(const fwl_shaping_job *job);

    void (*weigh_lines)(const float *const lines[3], const float weights[3], uint32_t count,
                        float *results);
    /// @return Whether any sample of the strip can move.
    bool (*start_gullies)(const fwl_gully_start *job, uint32_t count, fwl_gullies *gullies);
    void (*cut_gullies)(const fwl_gully_octave *octave, uint32_t count, fwl_gullies *gullies);
    void (*finish_gullies)(const fwl_gullies *gullies, uint32_t count, float *heights);

    void (*to_f32)(const fwl_copy_job *job);
    /// These round and saturate.
    void (*to_u8)(const fwl_copy_job *job);
    void (*to_u16)(const fwl_copy_job *job);
} fwl_kernels;

/// `usable` is from fwl_detect_isas.
/// @return The kernels for `isa`, the widest for FWL_ISA_BEST, or NULL if it is not usable.
const fwl_kernels *fwl_choose_kernels(fwl_isa isa, uint32_t usable);

/// The operators in double, on any count, and those that exist only in double.
void fwl_operate_in_double(const fwl_operation *operation);

#endif
