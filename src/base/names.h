// A list of distinct names that finds each one's index.
#ifndef FWL_BASE_NAMES_H
#define FWL_BASE_NAMES_H

#include "base/memory.h"
#include "base/spelling.h"

#define FWL_NOT_FOUND UINT32_MAX

typedef struct fwl_names {
    const char **names; ///< In the order of adding.
    uint32_t count;
    uint32_t slot_mask;
    uint32_t *slots; ///< A hash table of indices plus one.
} fwl_names;

/// Lists grow by doubling.
/// @return The room that one of `count` needs before it takes another; 0 if it has enough.
static inline uint32_t fwl_next_capacity(uint32_t count) {
    return count == 0 ? 8 : count >= 8 && (count & (count - 1)) == 0 ? 2 * count : 0;
}

/// A list starts zeroed. `name` outlives it, and hides an earlier one that is the same.
/// @return false if memory ran out.
bool fwl_names_add(fwl_names *names, fwl_arena *arena, const char *name);

/// @return The index, or FWL_NOT_FOUND.
uint32_t fwl_names_find(const fwl_names *names, const char *name);

void fwl_names_offer(const fwl_names *names, fwl_speller *speller);

#endif
