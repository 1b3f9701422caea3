// Bounds on a noise over a region, from a few samples and limits on its derivatives.
#ifndef FWL_NOISE_NOISE_BOUNDS_H
#define FWL_NOISE_NOISE_BOUNDS_H

#include "base/maths.h"
#include "noise/cells.h"
#include "noise/noise.h"

/// The interval that holds nothing.
#define FWL_NOTHING ((fwl_interval){DBL_MAX, -DBL_MAX})

/// The interval that holds any value of a recipe.
#define FWL_ANYTHING ((fwl_interval){-FWL_LIMIT, FWL_LIMIT})

/// The sites that four cells of a cellular noise can see.
enum { FWL_MOST_BOUNDS = 4 * 9 };

static inline fwl_interval fwl_hull(fwl_interval a, fwl_interval b) {
    return (fwl_interval){fwl_min(a.low, b.low), fwl_max(a.high, b.high)};
}

/// A region is in whole units, and bounds hold at and between its whole coordinates.
/// @return How many intervals it wrote. Each value of a flat noise's sum there lies in one of them.
uint32_t fwl_bound_noise_sum(const fwl_noise_tools *tools, const fwl_noise *noise, uint64_t stream,
                             fwl_region region, fwl_interval bounds[FWL_MOST_BOUNDS]);

/// @return An interval that holds each value of fwl_sample_noise in the region, at any z.
fwl_interval fwl_bound_noise(const fwl_noise_tools *tools, const fwl_noise *noise, uint64_t stream,
                             fwl_region region);

static inline int64_t fwl_longer_side(fwl_region region) {
    return fwl_max_i64(region.east - region.west, region.north - region.south);
}

#endif
