// The two steps of fwl_sin, inline so that a kernel can take them in vectors.
#ifndef FWL_BASE_SINE_H
#define FWL_BASE_SINE_H

#include "base/maths.h"

/// @return The angle within a right angle of 0 whose sine is the sine, or cosine, of `radians`.
static inline double fwl_reduce_angle(double radians, bool is_cosine) {
    double turns = radians * (0.5 / FWL_PI);
    turns = is_cosine ? turns + 0.25 : turns;
    const double part = turns - floor(turns + 0.5);
    const double reflected = fwl_max(fwl_min(part, 0.5 - part), -0.5 - part);
    return fwl_clamp(reflected, -0.25, 0.25) * (2 * FWL_PI);
}

static inline double fwl_sine_series(double angle) {
    enum { LAST_POWER = 21 };
    double sum = 1;
    for (int n = LAST_POWER - 1; n > 0; n -= 2) {
        sum = 1 - sum * (angle * angle / (n * (n + 1)));
    }
    return fwl_clamp(angle * sum, -1, 1);
}

#endif
