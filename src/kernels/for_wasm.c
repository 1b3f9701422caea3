// The kernels, built for WebAssembly SIMD.
#include "kernels/kernels.h"
#include "simd/compiler.h"

#if defined(FWL_HAS_WASM)
#include "simd/wasm.h"

#define KERNELS_NAME fwl_wasm_kernels
#define KERNELS_ISA FWL_ISA_WASM
#include "kernels/all.inc"
#endif
