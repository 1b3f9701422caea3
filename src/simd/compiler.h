// What the compiler and target offer. Every compiler extension in the core is under src/simd.
#ifndef FWL_SIMD_COMPILER_H
#define FWL_SIMD_COMPILER_H

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC)) || defined(__i386__) ||       \
    defined(_M_IX86)
#define FWL_HAS_X86 1
#endif

#if defined(__aarch64__) || defined(_M_ARM64)
#define FWL_HAS_NEON 1
#endif

// A WebAssembly module cannot ask at run time: it has SIMD if built with -msimd128.
#if defined(__wasm_simd128__)
#define FWL_HAS_WASM 1
#endif

// Clang has no macro for some fast-math flags, but rejects this pragma under them.
#if defined(__clang__) && __clang_major__ >= 11 && defined(FWL_HAS_X86)
#pragma float_control(except, on, push) // Farwold refuses fast-math, which would change its worlds
#pragma float_control(pop)
#endif

// Unoptimised builds are spared forced inlining, which would give them huge stack frames.
#if defined(_MSC_VER)
#define FWL_INLINE static __forceinline
#elif defined(__OPTIMIZE__)
#define FWL_INLINE static inline __attribute__((always_inline))
#else
#define FWL_INLINE static inline
#endif

#if defined(_MSC_VER)
#define FWL_NOINLINE __declspec(noinline)
#else
#define FWL_NOINLINE __attribute__((noinline))
#endif

/// Put before a short loop of constant length, so that the arrays it indexes become registers.
#if defined(__clang__)
#define FWL_UNROLL _Pragma("clang loop unroll(full)")
#elif defined(__GNUC__)
#define FWL_UNROLL _Pragma("GCC unroll 16")
#else
#define FWL_UNROLL
#endif

/// Put before a long loop whose body is so short that counting would be much of its cost.
#if defined(__GNUC__) && !defined(__clang__)
#define FWL_UNROLL_SOME _Pragma("GCC unroll 4")
#else
#define FWL_UNROLL_SOME
#endif

/// Starts fetching a cache line that will be written soon.
#if defined(__GNUC__) || defined(__clang__)
#define FWL_PREFETCH(address) __builtin_prefetch(address, 1, 2)
#else
#define FWL_PREFETCH(address) ((void)(address))
#endif

#endif
