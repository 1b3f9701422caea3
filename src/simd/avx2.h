// The operations of scalar.h in AVX2. The including file ends with simd/end_target.h.
#include "base/maths.h"
#include "simd/compiler.h"
#include "simd/x86_intrinsics.h"

// The target is set here, not by a flag, so that any build system can compile the core as it is.
#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#define FWL_TARGET_PUSHED 1
#elif defined(__GNUC__)
#pragma GCC target("avx2")
#endif

#define LANES 8U

typedef __m256 vf;
typedef __m256i vi;
typedef __m256 vm;
typedef struct vt {
    __m256 low, high;
} vt;

#define vf_set(value) _mm256_set1_ps((float)(value))
#define vf_load _mm256_loadu_ps
#define vf_store _mm256_storeu_ps
#define vf_add _mm256_add_ps
#define vf_sub _mm256_sub_ps
#define vf_mul _mm256_mul_ps
#define vf_div _mm256_div_ps
#define vf_min _mm256_min_ps
#define vf_max _mm256_max_ps
#define vf_sqrt _mm256_sqrt_ps
#define vf_less(a, b) _mm256_cmp_ps(a, b, _CMP_LT_OQ)
#define vf_at_most(a, b) _mm256_cmp_ps(a, b, _CMP_LE_OQ)
#define vf_equal(a, b) _mm256_cmp_ps(a, b, _CMP_EQ_OQ)
#define vf_select(mask, yes, no) _mm256_blendv_ps(no, yes, mask)
#define vm_any(mask) (_mm256_movemask_ps(mask) != 0)

#define vi_set(value) _mm256_set1_epi32((int)(value))
#define vi_load(address) _mm256_loadu_si256((const __m256i *)(address))
#define vi_store(address, a) _mm256_storeu_si256((__m256i *)(address), a)
#define vi_add _mm256_add_epi32
#define vi_sub _mm256_sub_epi32
#define vi_mul _mm256_mullo_epi32
#define vi_and _mm256_and_si256
#define vi_or _mm256_or_si256
#define vi_xor _mm256_xor_si256
#define vi_shift_left _mm256_slli_epi32
#define vi_shift_right _mm256_srli_epi32

#define vf_from_int _mm256_cvtepi32_ps
#define vi_truncate _mm256_cvttps_epi32
#define vi_from_bits _mm256_castps_si256
#define vf_from_bits _mm256_castsi256_ps
#define vf_gather(array, index) _mm256_i32gather_ps(array, index, 4)
#define vf_pick(array, index) _mm256_permutevar8x32_ps(vf_load(array), index)

/// Four floats from each of two places.
FWL_INLINE vf load_halves(const float *low, const float *high) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(low)), _mm_loadu_ps(high), 1);
}

// A transposition is several times as fast as three gathers.
#define vf_gather_three gather_three
FWL_INLINE void gather_three(const float *array, const uint32_t *indices, vf results[3]) {
    vf rows[4];
    FWL_UNROLL
    for (size_t n = 0; n < 4; n++) {
        rows[n] = load_halves(array + indices[n], array + indices[n + 4]);
    }
    const vf low[] = {_mm256_unpacklo_ps(rows[0], rows[1]), _mm256_unpacklo_ps(rows[2], rows[3])};
    results[0] = _mm256_shuffle_ps(low[0], low[1], 0x44);
    results[1] = _mm256_shuffle_ps(low[0], low[1], 0xEE);
    results[2] = _mm256_shuffle_ps(_mm256_unpackhi_ps(rows[0], rows[1]),
                                   _mm256_unpackhi_ps(rows[2], rows[3]), 0x44);
}

FWL_INLINE vt vt_load(const uint32_t *words) {
    return (vt){vf_from_bits(vi_load(words)), vf_from_bits(vi_load(words + 8))};
}

FWL_INLINE vi vt_lookup(vt table, vi hash) {
    const vi at = _mm256_srli_epi32(hash, 28);
    const vf low = _mm256_permutevar8x32_ps(table.low, at);
    const vf high = _mm256_permutevar8x32_ps(table.high, at);
    return vi_from_bits(_mm256_blendv_ps(low, high, vf_from_bits(hash)));
}

FWL_INLINE void vf_store_pairs(float *address, vf a, vf b) {
    const vf low = _mm256_unpacklo_ps(a, b);
    const vf high = _mm256_unpackhi_ps(a, b);
    vf_store(address, _mm256_permute2f128_ps(low, high, 0x20));
    vf_store(address + 8, _mm256_permute2f128_ps(low, high, 0x31));
}
