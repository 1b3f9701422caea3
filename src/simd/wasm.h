// The operations of scalar.h in WebAssembly SIMD. Relaxed SIMD is not used: it varies by machine.
#include "base/maths.h"
#include "simd/compiler.h"

#include <wasm_simd128.h>

#define LANES 4U

typedef v128_t vf;
typedef v128_t vi;
typedef v128_t vm;
typedef const uint32_t *vt;

#define vf_set(value) wasm_f32x4_splat((float)(value))
#define vf_load wasm_v128_load
#define vf_store wasm_v128_store
#define vf_add wasm_f32x4_add
#define vf_sub wasm_f32x4_sub
#define vf_mul wasm_f32x4_mul
#define vf_div wasm_f32x4_div
// pmin(a, b) is b < a ? b : a, and pmax(a, b) is a < b ? b : a.
#define vf_min(a, b) wasm_f32x4_pmin(b, a)
#define vf_max(a, b) wasm_f32x4_pmax(b, a)
#define vf_sqrt wasm_f32x4_sqrt
#define vf_less wasm_f32x4_lt
#define vf_at_most wasm_f32x4_le
#define vf_equal wasm_f32x4_eq
#define vf_select(mask, yes, no) wasm_v128_bitselect(yes, no, mask)
#define vm_any wasm_v128_any_true

#define vi_set(value) wasm_i32x4_splat((int32_t)(value))
#define vi_lanes(a, b, c, d) wasm_i32x4_make((int32_t)(a), (int32_t)(b), (int32_t)(c), (int32_t)(d))
#define vi_load wasm_v128_load
#define vi_store wasm_v128_store
#define vi_add wasm_i32x4_add
#define vi_sub wasm_i32x4_sub
#define vi_mul wasm_i32x4_mul
#define vi_and wasm_v128_and
#define vi_or wasm_v128_or
#define vi_xor wasm_v128_xor
#define vi_shift_left wasm_i32x4_shl
#define vi_shift_right wasm_u32x4_shr

#define vf_from_int wasm_f32x4_convert_i32x4
#define vi_truncate wasm_i32x4_trunc_sat_f32x4
#define vi_from_bits(a) (a)
#define vf_from_bits(a) (a)

#define vt_load(words) (words)

FWL_INLINE vi vt_lookup(vt table, vi hash) {
    const vi at = wasm_u32x4_shr(hash, 28);
    return vi_lanes(table[wasm_i32x4_extract_lane(at, 0)], table[wasm_i32x4_extract_lane(at, 1)],
                    table[wasm_i32x4_extract_lane(at, 2)], table[wasm_i32x4_extract_lane(at, 3)]);
}

FWL_INLINE void vf_store_pairs(float *address, vf a, vf b) {
    vf_store(address, wasm_i32x4_shuffle(a, b, 0, 4, 1, 5));
    vf_store(address + 4, wasm_i32x4_shuffle(a, b, 2, 6, 3, 7));
}

#include "simd/by_lane.h"
