// The vector operations that expressions use, on one double: for arithmetic on x and y.
#include "base/maths.h"
#include "simd/compiler.h"

#include <stdbool.h>

#define LANES 1U

typedef double vf;
typedef bool vm;

#define vf_set(value) ((double)(value))
#define vf_load(address) (*(address))
#define vf_store(address, a) (*(address) = (a))
#define vf_add(a, b) ((a) + (b))
#define vf_sub(a, b) ((a) - (b))
#define vf_mul(a, b) ((a) * (b))
#define vf_div(a, b) ((a) / (b))
#define vf_min fwl_min
#define vf_max fwl_max
#define vf_clamp fwl_clamp
#define vf_sqrt sqrt
#define vf_floor floor
#define vf_pow fwl_pow
#define vf_less(a, b) ((a) < (b))
#define vf_at_most(a, b) ((a) <= (b))
#define vf_equal(a, b) ((a) == (b))
#define vf_select(mask, yes, no) ((mask) ? (yes) : (no))
#define vm_any(mask) (mask)

FWL_INLINE vf vf_abs(vf a) {
    return a > 0 ? a : 0 - a;
}
