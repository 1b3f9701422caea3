// The vector operations, one lane wide. This file defines what every other instruction set must do.
//
// vf holds floats, vi 32-bit integers that wrap, vm a truth per lane, and vt a table of 16 words.
// Loads and stores need no alignment. No operation ever sees a NaN.
#include "base/maths.h"
#include "simd/compiler.h"

#include <stdbool.h>

#define LANES 1U

typedef float vf;
typedef uint32_t vi;
typedef bool vm;
typedef const uint32_t *vt;

#define vf_set(value) ((float)(value))
#define vf_load(address) (*(address))
#define vf_store(address, a) (*(address) = (a))
#define vf_add(a, b) ((a) + (b))
#define vf_sub(a, b) ((a) - (b))
#define vf_mul(a, b) ((a) * (b))
#define vf_div(a, b) ((a) / (b))
#define vf_sqrt sqrtf
#define vf_less(a, b) ((a) < (b))
#define vf_at_most(a, b) ((a) <= (b))
#define vf_equal(a, b) ((a) == (b))
#define vf_select(mask, yes, no) ((mask) ? (yes) : (no))
#define vm_any(mask) (mask)

#define vi_set(value) ((uint32_t)(value))
#define vi_load(address) (*(const uint32_t *)(address))
#define vi_store(address, a) (*(uint32_t *)(address) = (a))
#define vi_add(a, b) ((a) + (b))
#define vi_sub(a, b) ((a) - (b))
#define vi_mul(a, b) ((a) * (b))
#define vi_and(a, b) ((a) & (b))
#define vi_or(a, b) ((a) | (b))
#define vi_xor(a, b) ((a) ^ (b))
#define vi_shift_left(a, bits) ((a) << (bits))
#define vi_shift_right(a, bits) ((a) >> (bits))

/// Reads the integer as signed.
#define vf_from_int(a) ((float)(int32_t)(a))
/// Towards zero. The value fits 31 bits and a sign.
#define vi_truncate(a) ((uint32_t)(int32_t)(a))
#define vf_gather(array, index) ((array)[index])
/// The same for an index under LANES. All LANES floats are readable.
#define vf_pick vf_gather

#define vt_load(words) (words)
/// The word that the top four bits of `hash` choose.
#define vt_lookup(table, hash) ((table)[(hash) >> 28])

/// Stores the first lane of `a`, the first of `b`, the second of `a`, and so on.
FWL_INLINE void vf_store_pairs(float *address, vf a, vf b) {
    address[0] = a;
    address[1] = b;
}

/// `b` on a tie, which decides the sign of a zero.
FWL_INLINE vf vf_min(vf a, vf b) {
    return a < b ? a : b;
}

FWL_INLINE vf vf_max(vf a, vf b) {
    return a > b ? a : b;
}

FWL_INLINE vi vi_from_bits(vf a) {
    vi bits;
    memcpy(&bits, &a, sizeof bits);
    return bits;
}

FWL_INLINE vf vf_from_bits(vi bits) {
    vf a;
    memcpy(&a, &bits, sizeof a);
    return a;
}
