// The kernels, built for NEON.
#include "kernels/kernels.h"
#include "simd/compiler.h"

#if defined(FWL_HAS_NEON)
#include "simd/neon.h"

#define KERNELS_NAME fwl_neon_kernels
#define KERNELS_ISA FWL_ISA_NEON
#include "kernels/all.inc"
#endif
