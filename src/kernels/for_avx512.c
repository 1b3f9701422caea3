// The kernels, built for AVX-512.
#include "kernels/kernels.h"
#include "simd/compiler.h"

#if defined(FWL_HAS_X86)
#include "simd/avx512.h"

#define KERNELS_NAME fwl_avx512_kernels
#define KERNELS_ISA FWL_ISA_AVX512
#include "kernels/all.inc"

#include "simd/end_target.h"
#endif
