// The operations of scalar.h in AArch64 NEON.
#include "base/maths.h"
#include "simd/compiler.h"

#include <arm_neon.h>

#define LANES 4U

typedef float32x4_t vf;
typedef uint32x4_t vi;
typedef uint32x4_t vm;
typedef uint8x16x4_t vt;

#define vf_set(value) vdupq_n_f32((float)(value))
#define vf_load vld1q_f32
#define vf_store vst1q_f32
#define vf_add vaddq_f32
#define vf_sub vsubq_f32
#define vf_mul vmulq_f32
#define vf_div vdivq_f32
#define vf_sqrt vsqrtq_f32
#define vf_less vcltq_f32
#define vf_at_most vcleq_f32
#define vf_equal vceqq_f32
#define vf_select vbslq_f32
#define vm_any(mask) (vmaxvq_u32(mask) != 0)

#define vi_set(value) vdupq_n_u32((uint32_t)(value))
#define vi_load(address) vld1q_u32((const uint32_t *)(address))
#define vi_store(address, a) vst1q_u32((uint32_t *)(address), a)
#define vi_add vaddq_u32
#define vi_sub vsubq_u32
#define vi_mul vmulq_u32
#define vi_and vandq_u32
#define vi_or vorrq_u32
#define vi_xor veorq_u32
#define vi_shift_left vshlq_n_u32
#define vi_shift_right vshrq_n_u32

#define vf_from_int(a) vcvtq_f32_s32(vreinterpretq_s32_u32(a))
#define vi_truncate(a) vreinterpretq_u32_s32(vcvtq_s32_f32(a))
#define vi_from_bits vreinterpretq_u32_f32
#define vf_from_bits vreinterpretq_f32_u32

// NEON's own min and max order -0 before 0, unlike compare-and-select.
FWL_INLINE vf vf_min(vf a, vf b) {
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

FWL_INLINE vf vf_max(vf a, vf b) {
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

FWL_INLINE vi vi_lanes(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t words[4] = {a, b, c, d};
    return vld1q_u32(words);
}

FWL_INLINE vt vt_load(const uint32_t *words) {
    vt table;
    for (size_t i = 0; i < 4; i++) {
        table.val[i] = vreinterpretq_u8_u32(vld1q_u32(words + 4 * i));
    }
    return table;
}

FWL_INLINE vi vt_lookup(vt table, vi hash) {
    const vi bytes = vmlaq_u32(vi_set(0x03020100), vshrq_n_u32(hash, 28), vi_set(0x04040404));
    return vreinterpretq_u32_u8(vqtbl4q_u8(table, vreinterpretq_u8_u32(bytes)));
}

FWL_INLINE void vf_store_pairs(float *address, vf a, vf b) {
    vf_store(address, vzip1q_f32(a, b));
    vf_store(address + 4, vzip2q_f32(a, b));
}

#include "simd/by_lane.h"
