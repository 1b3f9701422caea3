// Arithmetic that gives the same bits everywhere: built from + - * / and floor alone.
#include "base/maths.h"

#define LN_2 0.69314718055994530942
#define SQRT_2 1.41421356237309504880

enum { EXPONENT_BIAS = 1023, MANTISSA_BITS = 52, SERIES_TERMS = 12 };

static double power_of_two(int exponent) {
    const uint64_t bits = (uint64_t)(exponent + EXPONENT_BIAS) << MANTISSA_BITS;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double fwl_exp(double x) {
    if (x < -700) {
        return 0;
    }
    x = fwl_min(x, 700);
    const double halvings = floor(x * (1 / LN_2) + 0.5);
    const double rest = x - halvings * LN_2;
    double sum = 1;
    for (int n = SERIES_TERMS; n > 0; n--) {
        sum = 1 + sum * (rest / n);
    }
    return fwl_min(sum * power_of_two((int)halvings), FWL_LIMIT);
}

double fwl_log(double x) {
    FWL_ASSERT(x > 0);
    x = fwl_max(x, DBL_MIN);
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    int exponent = (int)(bits >> MANTISSA_BITS) - EXPONENT_BIAS;
    double mantissa = x / power_of_two(exponent);
    if (mantissa > SQRT_2) {
        mantissa /= 2;
        exponent++;
    }
    // ln m = 2 atanh((m - 1) / (m + 1))
    const double s = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int n = 2 * SERIES_TERMS - 1; n > 0; n -= 2) {
        sum = sum * (s * s) + 1.0 / n;
    }
    return 2 * s * sum + exponent * LN_2;
}

double fwl_pow(double base, double exponent) {
    if (base == 0) {
        return exponent == 0;
    }
    const double size = fwl_exp(exponent * fwl_log(base < 0 ? -base : base));
    if (base > 0) {
        return size;
    }
    if (floor(exponent) != exponent) {
        return 0;
    }
    return floor(exponent / 2) * 2 == exponent ? size : -size;
}

double fwl_sin(double radians) {
    return fwl_sine_series(fwl_reduce_angle(radians, false));
}

double fwl_cos(double radians) {
    return fwl_sine_series(fwl_reduce_angle(radians, true));
}

void fwl_turn(double turns, double *sine, double *cosine) {
    // 1 / (n (n + 1)), from n = 16 down.
    static const double ratios[] = {
        1.0 / 272, 1.0 / 240, 1.0 / 210, 1.0 / 182, 1.0 / 156, 1.0 / 132, 1.0 / 110, 1.0 / 90,
        1.0 / 72,  1.0 / 56,  1.0 / 42,  1.0 / 30,  1.0 / 20,  1.0 / 12,  1.0 / 6,   1.0 / 2};
    const double quarters = floor(4 * turns + 0.5);
    const double angle = (turns - quarters / 4) * (2 * FWL_PI);
    double odd = 1;
    double even = 1;
    for (size_t n = 0; n < sizeof ratios / sizeof *ratios; n += 2) {
        odd = 1 - odd * (angle * angle * ratios[n]);
        even = 1 - even * (angle * angle * ratios[n + 1]);
    }
    const double cycle[] = {angle * odd, even, 0 - angle * odd, 0 - even};
    const uint64_t quarter = (uint64_t)(int64_t)quarters;
    *sine = cycle[quarter % 4];
    *cosine = cycle[(quarter + 1) % 4];
}

double fwl_turns_of(double sine, double cosine) {
    enum { REFINEMENTS = 4 };
    const bool is_upright = cosine * cosine >= sine * sine;
    double turns = is_upright ? (cosine >= 0 ? 0 : 0.5) : (sine > 0 ? 0.25 : 0.75);
    // Each step adds the tangent of the angle that is left, which cubes the error.
    for (int n = 0; n < REFINEMENTS; n++) {
        double s;
        double c;
        fwl_turn(turns, &s, &c);
        const double along = sine * s + cosine * c;
        turns += along > 0 ? (sine * c - cosine * s) / along / (2 * FWL_PI) : 0;
    }
    return turns >= 0 ? turns : turns + 1 < 1 ? turns + 1 : 0;
}
