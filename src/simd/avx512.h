// The operations of scalar.h in AVX-512F. The including file ends with simd/end_target.h.
#include "base/maths.h"
#include "simd/compiler.h"

// FWL_EMULATE_AVX512 names a header that stands in for the instructions, so any machine can test.
#if defined(FWL_EMULATE_AVX512)
#include FWL_EMULATE_AVX512
#else
#include "simd/x86_intrinsics.h"
#if defined(__clang__)
// These releases can switch the 512-bit registers off apart from the instructions, and Zig does.
#if __clang_major__ >= 18 && __clang_major__ <= 20 && !defined(__apple_build_version__)
#pragma clang attribute push(__attribute__((target("avx512f,evex512"))), apply_to = function)
#else
#pragma clang attribute push(__attribute__((target("avx512f"))), apply_to = function)
#endif
#define FWL_TARGET_PUSHED 1
#elif defined(__GNUC__)
#pragma GCC target("avx512f")
#endif
#endif

#define LANES 16U

typedef __m512 vf;
typedef __m512i vi;
typedef uint16_t vm;
typedef __m512i vt;

#define vf_set(value) _mm512_set1_ps((float)(value))
#define vf_load(address) _mm512_loadu_ps(address)
#define vf_store(address, a) _mm512_storeu_ps(address, a)
#define vf_add _mm512_add_ps
#define vf_sub _mm512_sub_ps
#define vf_mul _mm512_mul_ps
#define vf_div _mm512_div_ps
#define vf_min _mm512_min_ps
#define vf_max _mm512_max_ps
#define vf_sqrt _mm512_sqrt_ps
#define vf_less(a, b) _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ)
#define vf_at_most(a, b) _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ)
#define vf_equal(a, b) _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ)
#define vf_select(mask, yes, no) _mm512_mask_blend_ps(mask, no, yes)
#define vm_any(mask) ((mask) != 0)

#define vi_set(value) _mm512_set1_epi32((int)(value))
#define vi_load(address) _mm512_loadu_si512(address)
#define vi_store(address, a) _mm512_storeu_si512(address, a)
#define vi_add _mm512_add_epi32
#define vi_sub _mm512_sub_epi32
#define vi_mul _mm512_mullo_epi32
#define vi_and _mm512_and_si512
#define vi_or _mm512_or_si512
#define vi_xor _mm512_xor_si512
#define vi_shift_left _mm512_slli_epi32
#define vi_shift_right _mm512_srli_epi32

#define vf_from_int _mm512_cvtepi32_ps
#define vi_truncate _mm512_cvttps_epi32
#define vi_from_bits _mm512_castps_si512
#define vf_from_bits _mm512_castsi512_ps

// In unoptimised builds, GCC's own macro for this draws a warning.
#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
#endif
FWL_INLINE vf vf_gather(const float *array, vi index) {
    return _mm512_i32gather_ps(index, array, 4);
}
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif

#define vf_pick(array, index) vf_from_bits(_mm512_permutexvar_epi32(index, vi_load(array)))

#define vt_load vi_load
#define vt_lookup(table, hash) _mm512_permutexvar_epi32(_mm512_srli_epi32(hash, 28), table)

FWL_INLINE void vf_store_pairs(float *address, vf a, vf b) {
    const vi order = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    vf_store(address, _mm512_permutex2var_ps(a, order, b));
    vf_store(address + 16, _mm512_permutex2var_ps(a, vi_add(order, vi_set(8)), b));
}
