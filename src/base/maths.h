// Arithmetic that gives the same bits everywhere: built from + - * / and floor alone.
#ifndef FWL_BASE_MATHS_H
#define FWL_BASE_MATHS_H

#include "base/assert.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__ASSOCIATIVE_MATH__) ||              \
    defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__) ||                                \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Farwold refuses fast-math, which would change its worlds: build it without that flag"
#endif

// 16 and 32 differ from 0 only for half precision.
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16 && FLT_EVAL_METHOD != 32
#error "Farwold refuses x87 arithmetic, which would change its worlds: use -msse2 -mfpmath=sse"
#endif

/// No value in a recipe or a channel is larger. The difference of two still fits a float.
#define FWL_LIMIT 0x1p100

/// Fixed-point positions per world unit.
#define FWL_UNIT 256

#define FWL_COUNT(array) (sizeof(array) / sizeof *(array))

#define FWL_PI 3.14159265358979323846

static inline double fwl_min(double a, double b) {
    return a < b ? a : b;
}

static inline double fwl_max(double a, double b) {
    return a > b ? a : b;
}

static inline double fwl_squared(double value) {
    return value * value;
}

static inline double fwl_length_of(double x, double y) {
    return sqrt(x * x + y * y);
}

static inline double fwl_clamp(double value, double low, double high) {
    return fwl_min(fwl_max(value, low), high);
}

/// Through memory, since GCC 12 drops a pair of plain casts when it vectorises them.
static inline double fwl_round_to_float(double value) {
    const volatile float rounded = (float)value;
    return rounded;
}

/// Turns a vector anticlockwise. The products go through memory, since GCC 12 fuses a pair of them
/// that is added and subtracted even under -ffp-contract=off.
static inline void fwl_rotate(double vector[2], double cosine, double sine) {
    const volatile double products[] = {vector[0] * cosine, vector[1] * sine, vector[0] * sine,
                                        vector[1] * cosine};
    vector[0] = products[0] - products[1];
    vector[1] = products[2] + products[3];
}

static inline uint32_t fwl_min_u32(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t fwl_max_u32(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static inline int64_t fwl_min_i64(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t fwl_max_i64(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t fwl_clamp_i64(int64_t value, int64_t low, int64_t high) {
    return fwl_min_i64(fwl_max_i64(value, low), high);
}

/// `multiple` is a power of two.
static inline uint32_t fwl_round_up(uint32_t value, uint32_t multiple) {
    FWL_ASSERT(multiple > 0 && (multiple & (multiple - 1)) == 0);
    return (value + multiple - 1) & ~(multiple - 1);
}

/// `divisor` is positive.
static inline int64_t fwl_floor_divide(int64_t value, int64_t divisor) {
    FWL_ASSERT(divisor > 0);
    return value / divisor - (value % divisor < 0);
}

/// World units to fixed point, ties to even. Adding the constant leaves 8 bits after the point.
static inline int64_t fwl_to_fixed(double units) {
    FWL_ASSERT(units > -0x1p43 && units < 0x1p43);
    const double shifted = units + 0x1.8p44;
    int64_t bits;
    memcpy(&bits, &shifted, sizeof bits);
    return bits - INT64_C(0x42B8000000000000);
}

/// Whether fixed point holds the value without rounding.
static inline bool fwl_fits_fixed(double units) {
    return (double)fwl_to_fixed(units) == units * FWL_UNIT;
}

/// The slope to give a cubic between two secants so that it cannot overshoot: their harmonic mean.
static inline double fwl_monotone_tangent(double before, double after) {
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

/// At most FWL_LIMIT.
double fwl_exp(double x);

/// `x` is positive.
double fwl_log(double x);

/// Within FWL_LIMIT. A power with no real or finite value, such as (-1)^0.5 or 0^-1, is 0.
double fwl_pow(double base, double exponent);

double fwl_sin(double radians);
double fwl_cos(double radians);

// The two steps of fwl_sin are inline, so that a kernel can take them in vectors.

/// @return The angle within a right angle of 0 whose sine is the sine, or cosine, of `radians`.
static inline double fwl_reduce_angle(double radians, bool is_cosine) {
    double turns = radians * (0.5 / FWL_PI);
    turns = is_cosine ? turns + 0.25 : turns;
    const double part = turns - floor(turns + 0.5);
    const double reflected = fwl_max(fwl_min(part, 0.5 - part), -0.5 - part);
    return fwl_clamp(reflected, -0.25, 0.25) * (2 * FWL_PI);
}

static inline double fwl_sine_series(double angle) {
    enum { LAST_POWER = 21 };
    double sum = 1;
    for (int n = LAST_POWER - 1; n > 0; n -= 2) {
        sum = 1 - sum * (angle * angle / (n * (n + 1)));
    }
    return fwl_clamp(angle * sum, -1, 1);
}

/// The sine and the cosine of a share of a whole turn, exact at the quarters.
void fwl_turn(double turns, double *sine, double *cosine);

/// The inverse of fwl_turn, for a vector of any length.
/// @return From 0 up to 1.
double fwl_turns_of(double sine, double cosine);

#endif
