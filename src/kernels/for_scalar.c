// The kernels, built for any processor.
#include "kernels/kernels.h"
#include "simd/compiler.h"

#include "simd/scalar.h"

#define KERNELS_NAME fwl_scalar_kernels
#define KERNELS_ISA FWL_ISA_SCALAR
#include "kernels/all.inc"
