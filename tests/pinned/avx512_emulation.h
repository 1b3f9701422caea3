// AVX-512 on any processor: SIMDe, and the three instructions that its Debian release lacks.
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

typedef int32_t emulated_ints __attribute__((vector_size(64)));

static inline __m512 emulated_gather(__m512i index, const float *array) {
    __m512 values = {0};
    for (int lane = 0; lane < 16; lane++) {
        values[lane] = array[((emulated_ints)index)[lane]];
    }
    return values;
}

#undef _mm512_cvtepi32_ps
#undef _mm512_cvttps_epi32
#undef _mm512_i32gather_ps
#define _mm512_cvtepi32_ps(a) __builtin_convertvector((emulated_ints)(a), __m512)
#define _mm512_cvttps_epi32(a) ((__m512i) __builtin_convertvector(a, emulated_ints))
#define _mm512_i32gather_ps(index, array, scale) emulated_gather(index, array)
