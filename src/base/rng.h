// A run of random draws from one stream. C leaves the order of arguments, operands and initialisers
// to the compiler, so never roll twice in one statement.
#ifndef FWL_BASE_RNG_H
#define FWL_BASE_RNG_H

#include "base/assert.h"
#include "base/hash.h"

#include <stdbool.h>

typedef struct fwl_rng {
    uint64_t stream;
    uint64_t rolls;
} fwl_rng;

static inline uint64_t fwl_random_bits(fwl_rng *rng) {
    return fwl_hash(rng->stream, rng->rolls++);
}

static inline double fwl_random(fwl_rng *rng, double low, double high) {
    return low + (high - low) * fwl_unit_from_hash(fwl_random_bits(rng));
}

static inline bool fwl_random_chance(fwl_rng *rng, double chance) {
    return fwl_random(rng, 0, 1) < chance;
}

/// From `low` to `high`, both included.
static inline int32_t fwl_random_int(fwl_rng *rng, int32_t low, int32_t high) {
    FWL_ASSERT(low <= high);
    return low + (int32_t)((fwl_random_bits(rng) >> 32) * (uint64_t)(high - low + 1) >> 32);
}

#endif
