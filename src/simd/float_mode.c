// The floating-point mode: set to the IEEE defaults for a call, then put back.
#include "simd/float_mode.h"

#include "simd/compiler.h"

#if defined(FWL_HAS_X86)

#include <xmmintrin.h>

enum { ALL_EXCEPTIONS_MASKED = 0x1F80 };

typedef unsigned float_mode;

static void enter(float_mode *saved) {
    *saved = _mm_getcsr();
    _mm_setcsr(ALL_EXCEPTIONS_MASKED);
}

static void leave(const float_mode *saved) {
    _mm_setcsr(*saved);
}

#elif defined(FWL_HAS_NEON) && (defined(__GNUC__) || defined(__clang__))

typedef uint64_t float_mode;

static void write_control(uint64_t control) {
    __asm__ volatile("msr fpcr, %0" : : "r"(control) : "memory");
}

static void enter(float_mode *saved) {
    __asm__ volatile("mrs %0, fpcr" : "=r"(*saved));
    write_control(0);
}

static void leave(const float_mode *saved) {
    write_control(*saved);
}

#elif defined(__wasm__)

// WebAssembly has only the standard mode.
typedef int float_mode;

static void enter(float_mode *saved) {
    *saved = 0;
}

static void leave(const float_mode *saved) {
    (void)saved;
}

#else

#include <fenv.h>

typedef fenv_t float_mode;

static void enter(float_mode *saved) {
    fegetenv(saved);
    fesetenv(FE_DFL_ENV);
}

static void leave(const float_mode *saved) {
    fesetenv(saved);
}

#endif

fwl_status fwl_run_in_standard_mode(fwl_status (*work)(void *job), void *job) {
    fwl_status (*volatile opaque)(void *) = work;
    float_mode saved;
    enter(&saved);
    const fwl_status status = opaque(job);
    leave(&saved);
    return status;
}
