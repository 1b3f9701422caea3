// The intrinsics of AVX2 and AVX-512F, whatever the compiler's flags.
#ifndef FWL_SIMD_X86_INTRINSICS_H
#define FWL_SIMD_X86_INTRINSICS_H

#include <immintrin.h>

// In its MSVC mode, Clang leaves out those that no flag asks for. Each needs the ones before it.
#if defined(__clang__) && defined(_MSC_VER)
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>
#include <avx512fintrin.h>
#endif

#endif
