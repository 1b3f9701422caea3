// A run of random draws from one stream. C leaves the order of arguments, operands and initialisers
// to the compiler, so never roll twice in one statement.
#ifndef FWL_BASE_DICE_H
#define FWL_BASE_DICE_H

#include "base/hash.h"

#include <stdbool.h>

typedef struct fwl_dice {
    uint64_t stream;
    uint64_t rolls;
} fwl_dice;

static inline uint64_t fwl_roll_bits(fwl_dice *dice) {
    return fwl_hash(dice->stream, dice->rolls++);
}

static inline double fwl_roll(fwl_dice *dice, double low, double high) {
    return low + (high - low) * fwl_unit_from_hash(fwl_roll_bits(dice));
}

static inline bool fwl_roll_chance(fwl_dice *dice, double chance) {
    return fwl_roll(dice, 0, 1) < chance;
}

/// From `low` to `high`, both included.
static inline int32_t fwl_roll_whole(fwl_dice *dice, int32_t low, int32_t high) {
    return low + (int32_t)((fwl_roll_bits(dice) >> 32) * (uint64_t)(high - low + 1) >> 32);
}

#endif
