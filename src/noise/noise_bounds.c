// The coarse octaves are sampled on a small grid. Any place is a weighted mean of four samples that
// lie a root mean square distance R from it, so a smooth octave differs from the same mean of their
// values by at most R² / 2 times its second derivative. The fine octaves add their amplitudes.
#include "noise/noise_bounds.h"

#include "base/hash.h"

enum { GRID_SIDE = 8, GRID_VALUES = GRID_SIDE * FWL_MAX_LANES };

#define DIAGONAL 1.4143
/// No octave is larger, folded or not.
#define PEAK 1.02
/// Rounding moves a sum of octaves by less.
#define SUM_ERROR 2e-5
/// An octave is sampled only while that leaves less than this share of its amplitude unknown.
#define WORTH_SAMPLING 0.6

/// The greatest first and second derivatives in any direction, per cell, with each gradient or
/// value at its worst. They have 2% to spare. 0 is no limit.
static const struct derivatives {
    double first, second;
} DERIVATIVES[FWL_BASIS_COUNT] = {[FWL_BASIS_PERLIN] = {3, 13.4},
                                  [FWL_BASIS_VALUE] = {2.05, 5.12},
                                  [FWL_BASIS_SIMPLEX] = {6.15, 38.1},
                                  [FWL_BASIS_CELL_DISTANCE] = {1.95, 0},
                                  [FWL_BASIS_CELL_EDGE] = {3.9, 0}};

/// How near a place is to the samples round it, once any warp has moved them all.
typedef struct nearness {
    double radius; ///< R.
    double stray;  ///< From the place to their weighted mean.
} nearness;

/// At least the octave's cells per unit.
static double cells_per_unit(const fwl_noise *noise, uint32_t octave) {
    const fwl_frequency line = noise->octaves[octave].lines[1];
    const double per_step = sqrt(fwl_squared(line.per_x) + fwl_squared(line.per_y));
    return per_step * (noise->basis == FWL_BASIS_SIMPLEX ? 0.875 : 1) * (FWL_UNIT * 0x1p-32) /
           (double)(INT64_C(1) << line.shift);
}

static nearness bend(const fwl_noise *noise, nearness plain) {
    const struct derivatives limits = DERIVATIVES[FWL_BASIS_PERLIN];
    const fwl_noise *warp = noise->warp;
    double spread = 0;
    double error = 2 * SUM_ERROR;
    for (uint32_t octave = 0; octave < warp->octave_count; octave++) {
        const double amplitude = warp->octaves[octave].amplitude;
        const double radius = plain.radius * cells_per_unit(warp, octave);
        spread += amplitude * fwl_min(limits.first * radius, PEAK);
        error += amplitude * fwl_min(limits.second * radius * radius / 2, 2 * PEAK);
    }
    // A push is cut short to fixed point.
    const double amount = (double)noise->warp_amount / FWL_UNIT;
    return (nearness){plain.radius + DIAGONAL * (amount * (spread + SUM_ERROR) + FWL_MIN_STEP),
                      DIAGONAL * (amount * error + 2 * FWL_MIN_STEP)};
}

/// Cuts the noise down to the octaves that are worth sampling.
/// @return How far the whole noise can lie beyond the samples of those.
static double keep_coarse_octaves(fwl_noise *noise, nearness plain, nearness bent) {
    const struct derivatives limits = DERIVATIVES[noise->basis];
    uint32_t kept = 0;
    double slack = 2 * SUM_ERROR;
    double steepest = 0;
    for (uint32_t octave = 0; octave < noise->octave_count; octave++) {
        const nearness near = octave < noise->bent_octaves ? bent : plain;
        const double cells = cells_per_unit(noise, octave);
        // A fold doubles a slope, a ridge doubles it again, and so does the last ridge's mask.
        const double own = limits.first * cells;
        steepest = noise->fractal == FWL_FRACTAL_RIDGED   ? 4.2 * own + 1.25 * steepest
                   : noise->fractal == FWL_FRACTAL_BILLOW ? 2.1 * own
                                                          : own;
        // A mask is bent if the octave that made it was.
        double error = noise->fractal == FWL_FRACTAL_RIDGED ? steepest * (bent.radius + bent.stray)
                                                            : steepest * (near.radius + near.stray);
        if (noise->fractal == FWL_FRACTAL_FBM && limits.second > 0) {
            error = limits.second * fwl_squared(near.radius * cells) / 2 + own * near.stray;
        }
        kept += kept == octave && limits.first > 0 && error < WORTH_SAMPLING;
        slack += noise->octaves[octave].amplitude * (kept > octave ? error : PEAK);
    }
    noise->octave_count = kept;
    noise->bent_octaves = fwl_min_u32(noise->bent_octaves, kept);
    return slack;
}

// These are as in kernels/cellular.inc.

#define SITE_JITTER 0.45

static uint32_t stirred(uint32_t hash) {
    return (hash ^ hash >> 15) * 0x2C1B3C6DU;
}

/// The part of one lattice cell that a box covers along one axis.
typedef struct cell_part {
    uint32_t keys[3];
    fwl_interval t;
} cell_part;

/// @return The parts, of which there are at most two if the ends are under a cell apart.
static uint32_t split_at_cells(const fwl_noise_tools *tools, const fwl_noise *noise,
                               uint64_t stream, uint32_t axis, const fwl_coordinates *ends,
                               cell_part parts[2]) {
    fwl_lattice_line line = {.x = ends,
                             .frequency = noise->octaves[0].lines[axis],
                             .stream = fwl_hash(stream, axis),
                             .key_step = axis == 0 ? FWL_COLUMN_KEY_STEP : FWL_ROW_KEY_STEP,
                             .key_spacing = 1};
    fwl_axis *found = &tools->scratch->axes[0];
    fwl_locate_sample(&line, 0, found, 0);
    fwl_locate_sample(&line, 1, found, 1);
    for (size_t n = 0; n < 2; n++) {
        parts[n] = (cell_part){{found->keys[0][n], found->keys[1][n], found->keys[2][n]},
                               {found->t[0], found->t[1]}};
    }
    if (found->t[0] <= found->t[1]) {
        return 1;
    }
    parts[0].t.high = 1;
    parts[1].t.low = 0;
    return 2;
}

/// The least by which the square of the way to `site` exceeds that to `rival`, along one axis.
static double least_excess(double site, double rival, fwl_interval t) {
    return (site - rival) * (site + rival - 2 * (site > rival ? t.high : t.low));
}

/// Lists the value of each site that no other is nearer than throughout.
static uint32_t list_nearest_sites(const cell_part *x, const cell_part *y, fwl_interval *values) {
    double places[9][2];
    uint32_t hashes[9];
    for (uint32_t n = 0; n < 9; n++) {
        const uint32_t column = n % 3;
        const uint32_t row = n / 3;
        const uint32_t first = (x->keys[column] ^ y->keys[row]) * FWL_KEY_MIXER;
        hashes[n] = stirred(first);
        places[n][0] = (int32_t)first * (SITE_JITTER * 0x1p-31) + column - 0.5;
        places[n][1] = (int32_t)hashes[n] * (SITE_JITTER * 0x1p-31) + row - 0.5;
    }
    uint32_t count = 0;
    for (size_t n = 0; n < 9; n++) {
        bool is_beaten = false;
        for (size_t rival = 0; rival < 9 && !is_beaten; rival++) {
            is_beaten = least_excess(places[n][0], places[rival][0], x->t) +
                            least_excess(places[n][1], places[rival][1], y->t) >
                        SUM_ERROR;
        }
        if (!is_beaten) {
            const double value = (int32_t)stirred(hashes[n]) * 0x1p-31;
            values[count++] = (fwl_interval){value - SUM_ERROR, value + SUM_ERROR};
        }
    }
    return count;
}

/// For one octave of cells' values, which is not smooth at all.
/// @return 0 if the samples, once warped, may span a cell.
static uint32_t list_cell_values(const fwl_noise_tools *tools, const fwl_noise *noise,
                                 uint64_t stream, fwl_samples samples, double stray,
                                 fwl_interval *values) {
    float spare[GRID_VALUES];
    samples = noise->bent_octaves > 0 ? fwl_warp_samples(tools, noise->warp, noise->warp_amount,
                                                         stream, &samples, spare)
                                      : fwl_list_samples(&samples, &tools->scratch->points);
    const int64_t margin = (int64_t)(stray * FWL_UNIT) + 1;
    cell_part parts[2][2];
    uint32_t counts[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        int64_t ends[] = {INT64_MAX, INT64_MIN};
        for (uint32_t i = 0; i < samples.stride; i++) {
            const int64_t position = fwl_position(axis ? &samples.y : &samples.x, i);
            ends[0] = fwl_min_i64(ends[0], position - margin);
            ends[1] = fwl_max_i64(ends[1], position + margin);
        }
        if ((double)(ends[1] - ends[0]) / FWL_UNIT * cells_per_unit(noise, 0) > 0.99) {
            return 0;
        }
        const fwl_coordinates line = {.bases = ends, .offsets = (const int32_t[]){0, 0}};
        counts[axis] = split_at_cells(tools, noise, stream, axis, &line, parts[axis]);
    }
    uint32_t count = 0;
    for (uint32_t n = 0; n < counts[0] * counts[1]; n++) {
        count +=
            list_nearest_sites(&parts[0][n % counts[0]], &parts[1][n / counts[0]], values + count);
    }
    return count;
}

uint32_t fwl_bound_noise_sum(const fwl_noise_tools *tools, const fwl_noise *noise, uint64_t stream,
                             fwl_region region, fwl_interval bounds[FWL_MOST_BOUNDS]) {
    const int64_t step = (fwl_longer_side(region) - 1) * FWL_UNIT / (GRID_SIDE - 1) + 1;
    const nearness plain = {(double)step / FWL_UNIT * (DIAGONAL / 2), 0};
    const nearness bent = noise->warp ? bend(noise, plain) : plain;
    fwl_grid_store store;
    const fwl_samples samples =
        fwl_even_grid_samples(tools->kernels, &store, region.west * FWL_UNIT,
                              region.south * FWL_UNIT, step, GRID_SIDE, GRID_SIDE);
    if (noise->basis == FWL_BASIS_CELL_VALUE && noise->octave_count == 1 &&
        noise->fractal == FWL_FRACTAL_FBM) {
        const uint32_t count = list_cell_values(tools, noise, stream, samples, bent.stray, bounds);
        if (count > 0) {
            return count;
        }
    }
    fwl_noise coarse = *noise;
    const double slack = keep_coarse_octaves(&coarse, plain, bent);
    fwl_interval extent = {0, 0};
    if (coarse.octave_count > 0) {
        float values[GRID_VALUES];
        fwl_sum_noise(tools, &coarse, stream, &samples, values);
        extent = tools->kernels->extent(values, fwl_value_count(&samples));
    }
    bounds[0] = (fwl_interval){extent.low - slack, extent.high + slack};
    return 1;
}

fwl_interval fwl_bound_noise(const fwl_noise_tools *tools, const fwl_noise *noise, uint64_t stream,
                             fwl_region region) {
    if (noise->dimensions == 3) {
        return (fwl_interval){noise->low, noise->high};
    }
    const fwl_kernels *kernels = tools->kernels;
    fwl_interval sums[FWL_MOST_BOUNDS];
    fwl_interval sum = FWL_NOTHING;
    for (uint32_t n = fwl_bound_noise_sum(tools, noise, stream, region, sums); n > 0; n--) {
        sum = fwl_hull(sum, sums[n - 1]);
    }
    // The spread and the range keep the order of values, the first but for its rounding.
    float ends[FWL_MAX_LANES] = {(float)sum.low, (float)sum.high};
    if (noise->spread) {
        kernels->spread_evenly(noise->spread, -1, 1, FWL_MAX_LANES, ends);
        ends[0] -= (float)SUM_ERROR;
        ends[1] += (float)SUM_ERROR;
    }
    kernels->map_to_range(noise->low, noise->high, FWL_MAX_LANES, ends);
    return (fwl_interval){ends[0], ends[1]};
}
