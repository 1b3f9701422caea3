// The floating-point modes in which a game might call the library.
#include "float_modes.h"

typedef struct float_mode {
    const char *name;
    uint64_t bits;
} float_mode;

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>

static const float_mode MODES[] = {{"default", 0x1F80},
                                   {"flush-to-zero", 0x9FC0},
                                   {"round-up", 0x5F80},
                                   {"flush-and-truncate", 0xFFC0},
                                   {"trap-invalid-and-overflow", 0x1900}};

static void write_float_mode(uint64_t bits) {
    _mm_setcsr((unsigned)bits);
}

uint64_t read_float_mode(void) {
    return _mm_getcsr() & ~0x3FU;
}
#elif defined(__aarch64__)
static const float_mode MODES[] = {{"default", 0},
                                   {"flush-to-zero", 1 << 24},
                                   {"round-up", 1 << 22},
                                   {"flush-and-truncate", 7 << 22}};

static void write_float_mode(uint64_t bits) {
    __asm__ volatile("msr fpcr, %0" : : "r"(bits) : "memory");
}

uint64_t read_float_mode(void) {
    uint64_t bits;
    __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
    return bits;
}
#else
static const float_mode MODES[] = {{"default", 0}};

static void write_float_mode(uint64_t bits) {
    (void)bits;
}

uint64_t read_float_mode(void) {
    return 0;
}
#endif

int float_mode_count(void) {
    return (int)(sizeof MODES / sizeof *MODES);
}

const char *set_float_mode(int mode) {
    write_float_mode(MODES[mode].bits);
    return MODES[mode].name;
}
