// Bounds on what a tape can give, so that a rule which cannot match need not run.
#ifndef FWL_RECIPE_BOUNDS_H
#define FWL_RECIPE_BOUNDS_H

#include "noise/noise_bounds.h"
#include "recipe/tape.h"

/// Every x, y or z that is ever sampled: blending and slopes look a little past the edge.
#define FWL_EVERYWHERE ((fwl_interval){-2 * FWL_MAX_COORDINATE, 2 * FWL_MAX_COORDINATE})

typedef struct fwl_known {
    const fwl_interval *traits;
    const fwl_interval *fields;
    fwl_interval x, y;
} fwl_known;

/// @return An interval that holds every result, rounding included. It need not be tight.
fwl_interval fwl_bound_tape(const fwl_tape *tape, const fwl_known *known);

/// The same, where one channel is known to keep within `values`.
fwl_interval fwl_bound_tape_given(const fwl_tape *tape, const fwl_known *known, uint32_t channel,
                                  fwl_interval values);

static inline bool fwl_is_never(fwl_interval truth) {
    return truth.low == 0 && truth.high == 0;
}

static inline bool fwl_is_always(fwl_interval truth) {
    return truth.low > 0 || truth.high < 0;
}

#endif
