// The operations of scalar.h in SSE2, which every x86 build that Farwold accepts has.
#include "base/maths.h"
#include "simd/compiler.h"

#include <emmintrin.h>

#define LANES 4U

typedef __m128 vf;
typedef __m128i vi;
typedef __m128 vm;
typedef const uint32_t *vt;

#define vf_set(value) _mm_set1_ps((float)(value))
#define vf_load _mm_loadu_ps
#define vf_store _mm_storeu_ps
#define vf_add _mm_add_ps
#define vf_sub _mm_sub_ps
#define vf_mul _mm_mul_ps
#define vf_div _mm_div_ps
#define vf_min _mm_min_ps
#define vf_max _mm_max_ps
#define vf_sqrt _mm_sqrt_ps
#define vf_less _mm_cmplt_ps
#define vf_at_most _mm_cmple_ps
#define vf_equal _mm_cmpeq_ps
#define vm_any(mask) (_mm_movemask_ps(mask) != 0)

#define vi_set(value) _mm_set1_epi32((int)(value))
#define vi_lanes(a, b, c, d) _mm_setr_epi32((int)(a), (int)(b), (int)(c), (int)(d))
#define vi_load(address) _mm_loadu_si128((const __m128i *)(address))
#define vi_store(address, a) _mm_storeu_si128((__m128i *)(address), a)
#define vi_add _mm_add_epi32
#define vi_sub _mm_sub_epi32
#define vi_and _mm_and_si128
#define vi_or _mm_or_si128
#define vi_xor _mm_xor_si128
#define vi_shift_left _mm_slli_epi32
#define vi_shift_right _mm_srli_epi32

#define vf_from_int _mm_cvtepi32_ps
#define vi_truncate _mm_cvttps_epi32
#define vi_from_bits _mm_castps_si128
#define vf_from_bits _mm_castsi128_ps

#define vt_load(words) (words)

FWL_INLINE vf vf_select(vm mask, vf yes, vf no) {
    return _mm_or_ps(_mm_and_ps(mask, yes), _mm_andnot_ps(mask, no));
}

FWL_INLINE vi vi_mul(vi a, vi b) {
    const vi even = _mm_mul_epu32(a, b);
    const vi odd = _mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32));
    const vf low_words = _mm_shuffle_ps(vf_from_bits(even), vf_from_bits(odd), 0x88);
    return _mm_shuffle_epi32(vi_from_bits(low_words), 0xD8);
}

FWL_INLINE vi vt_lookup(vt table, vi hash) {
    const vi at = _mm_srli_epi32(hash, 28);
    return vi_lanes(table[_mm_cvtsi128_si32(at)], table[_mm_extract_epi16(at, 2)],
                    table[_mm_extract_epi16(at, 4)], table[_mm_extract_epi16(at, 6)]);
}

FWL_INLINE void vf_store_pairs(float *address, vf a, vf b) {
    vf_store(address, _mm_unpacklo_ps(a, b));
    vf_store(address + 4, _mm_unpackhi_ps(a, b));
}

#include "simd/by_lane.h"
