// The kernels, built for SSE2.
#include "kernels/kernels.h"
#include "simd/compiler.h"

#if defined(FWL_HAS_X86)
#include "simd/sse2.h"

#define KERNELS_NAME fwl_sse2_kernels
#define KERNELS_ISA FWL_ISA_SSE2
#include "kernels/all.inc"
#endif
