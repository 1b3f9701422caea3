// The kernels, built for AVX2.
#include "kernels/kernels.h"
#include "simd/compiler.h"

#if defined(FWL_HAS_X86)
#include "simd/avx2.h"

#define KERNELS_NAME fwl_avx2_kernels
#define KERNELS_ISA FWL_ISA_AVX2
#include "kernels/all.inc"

#include "simd/end_target.h"
#endif
