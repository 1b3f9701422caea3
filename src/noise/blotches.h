// Value noise at one tile, for layouts that are drawn a tile at a time.
#ifndef FWL_NOISE_BLOTCHES_H
#define FWL_NOISE_BLOTCHES_H

#include "base/hash.h"

/// `x` and `y` are not negative. @return From 0 to 1.
static inline double fwl_blotches(uint64_t stream, int32_t x, int32_t y, int32_t scale) {
    const double t[] = {(double)(x % scale) / scale, (double)(y % scale) / scale};
    double sum = 0;
    for (int32_t corner = 0; corner < 4; corner++) {
        const uint64_t hash =
            fwl_hash_place(stream, x / scale + corner % 2, y / scale + corner / 2);
        sum += fwl_unit_from_hash(hash) * (corner % 2 ? t[0] : 1 - t[0]) *
               (corner / 2 ? t[1] : 1 - t[1]);
    }
    return sum;
}

#endif
