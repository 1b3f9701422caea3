// Choosing among the builds of the kernels.
#include "kernels/kernels.h"
#include "simd/compiler.h"

extern const fwl_kernels fwl_scalar_kernels, fwl_sse2_kernels, fwl_avx2_kernels, fwl_avx512_kernels,
    fwl_neon_kernels, fwl_wasm_kernels;

static const fwl_kernels *const WIDEST_FIRST[] = {
#if defined(FWL_HAS_X86)
    &fwl_avx512_kernels, &fwl_avx2_kernels,
    &fwl_sse2_kernels,
#elif defined(FWL_HAS_NEON)
    &fwl_neon_kernels,
#elif defined(FWL_HAS_WASM)
    &fwl_wasm_kernels,
#endif
    &fwl_scalar_kernels, NULL,
};

const fwl_kernels *fwl_choose_kernels(fwl_isa isa, uint32_t usable) {
    for (const fwl_kernels *const *build = WIDEST_FIRST; *build; build++) {
        const fwl_isa offered = (*build)->isa;
        if ((isa == FWL_ISA_BEST || isa == offered) && (usable >> offered & 1)) {
            return *build;
        }
    }
    return NULL;
}
