// Which instruction sets this processor and its operating system can run.
#include "simd/cpu.h"

#include "simd/compiler.h"

#include <farwold/farwold.h>

#if defined(FWL_HAS_X86)

#if defined(_MSC_VER)
#include <intrin.h>
#else
#include <cpuid.h>
#endif

enum {
    OS_SAVES_STATE = 1 << 27, // leaf 1, ECX
    HAS_AVX = 1 << 28,        // leaf 1, ECX
    HAS_AVX2 = 1 << 5,        // leaf 7, EBX
    HAS_AVX512F = 1 << 16,    // leaf 7, EBX
    AVX_STATE = 0x06,         // XCR0
    AVX512_STATE = 0xE6,      // XCR0
    EXTENDED_LEAF = 7,
};

typedef struct cpuid_leaf {
    uint32_t eax, ebx, ecx, edx;
} cpuid_leaf;

static cpuid_leaf read_leaf(uint32_t number) {
    cpuid_leaf leaf;
#if defined(_MSC_VER)
    int words[4];
    __cpuidex(words, (int)number, 0);
    leaf = (cpuid_leaf){(uint32_t)words[0], (uint32_t)words[1], (uint32_t)words[2], 0};
#else
    __cpuid_count(number, 0, leaf.eax, leaf.ebx, leaf.ecx, leaf.edx);
#endif
    return leaf;
}

/// The registers that the operating system keeps across a thread switch.
static uint32_t saved_state(void) {
#if defined(_MSC_VER) && !defined(__clang__)
    return (uint32_t)_xgetbv(0);
#else
    uint32_t low;
    uint32_t high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#endif
}

static uint32_t detect_vector_isas(void) {
    uint32_t isas = 1U << FWL_ISA_SSE2;
    const uint32_t needed = OS_SAVES_STATE | HAS_AVX;
    if (read_leaf(0).eax < EXTENDED_LEAF || (read_leaf(1).ecx & needed) != needed) {
        return isas;
    }
    const uint32_t state = saved_state();
    const uint32_t extended = read_leaf(EXTENDED_LEAF).ebx;
    if ((extended & HAS_AVX2) && (state & AVX_STATE) == AVX_STATE) {
        isas |= 1U << FWL_ISA_AVX2;
        if ((extended & HAS_AVX512F) && (state & AVX512_STATE) == AVX512_STATE) {
            isas |= 1U << FWL_ISA_AVX512;
        }
    }
    return isas;
}

#else

static uint32_t detect_vector_isas(void) {
#if defined(FWL_HAS_NEON)
    return 1U << FWL_ISA_NEON;
#elif defined(FWL_HAS_WASM)
    return 1U << FWL_ISA_WASM;
#else
    return 0;
#endif
}

#endif

uint32_t fwl_detect_isas(void) {
    uint32_t isas = 1U << FWL_ISA_BEST | 1U << FWL_ISA_SCALAR | detect_vector_isas();
#if defined(FWL_EMULATE_AVX512)
    isas |= 1U << FWL_ISA_AVX512;
#endif
    return isas;
}
