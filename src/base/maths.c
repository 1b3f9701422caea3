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

static double sine_of_turns(double turns) {
    double part = turns - floor(turns + 0.5);
    if (part > 0.25) {
        part = 0.5 - part;
    } else if (part < -0.25) {
        part = -0.5 - part;
    }
    const double angle = fwl_clamp(part, -0.25, 0.25) * (2 * FWL_PI);
    double sum = 1;
    for (int n = 2 * SERIES_TERMS - 4; n > 0; n -= 2) {
        sum = 1 - sum * (angle * angle / (n * (n + 1)));
    }
    return fwl_clamp(angle * sum, -1, 1);
}

double fwl_sin(double radians) {
    return sine_of_turns(radians * (0.5 / FWL_PI));
}

double fwl_cos(double radians) {
    return sine_of_turns(radians * (0.5 / FWL_PI) + 0.25);
}
