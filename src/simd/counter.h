// A count of references that threads share. MSVC has no <stdatomic.h> by default.
#ifndef FWL_SIMD_COUNTER_H
#define FWL_SIMD_COUNTER_H

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#endif

typedef long fwl_counter;

/// Adds atomically, with acquire and release ordering.
/// @return The new count.
static inline long fwl_add_to_counter(fwl_counter *counter, long amount) { // NOLINT(*non-const*)
#if defined(_MSC_VER) && !defined(__clang__)
    return _InterlockedExchangeAdd(counter, amount) + amount;
#else
    return __atomic_add_fetch(counter, amount, __ATOMIC_ACQ_REL);
#endif
}

#endif
