// Finds the fewest decimal digits that single a float out from its neighbours.
//
// A double has 29 bits more than a float, so plain double arithmetic decides this safely. A form
// that lies halfway between two floats, as 1.5e10 does, is passed over for a longer one.
#include "cli/float_text.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { DIGITS = 9, LAST_EXACT_POWER = 22, LEAST_PLAIN_EXPONENT = -4 };

/// Far more than the error of the arithmetic, and of a reader that goes by way of a double.
static const double SAFETY = 1 - 1e-5;

/// The value is 0.`digits` x 10^(`exponent` + 1).
typedef struct decimal {
    char digits[DIGITS];
    int count;
    int exponent;
} decimal;

static double power_of_ten(int exponent) {
    static const double exact[LAST_EXACT_POWER + 1] = {
        1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
        1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    double power = 1;
    int rest = exponent < 0 ? -exponent : exponent;
    for (; rest > LAST_EXACT_POWER; rest -= LAST_EXACT_POWER) {
        power *= exact[LAST_EXACT_POWER];
    }
    power *= exact[rest];
    return exponent < 0 ? 1 / power : power;
}

static float next_below(float positive) {
    uint32_t bits = 0;
    memcpy(&bits, &positive, sizeof bits);
    bits--;
    memcpy(&positive, &bits, sizeof bits);
    return positive;
}

/// Rounds `scaled` to as many trailing zeros as keep it within `tolerance`.
static uint32_t roundest_near(double scaled, double tolerance) {
    // Rounding to six digits also finds any shorter form, since floats are finer than that.
    for (uint32_t unit = 1000; unit > 1; unit /= 10) {
        uint32_t candidate = (uint32_t)(scaled / unit + 0.5) * unit;
        if (fabs(candidate - scaled) < tolerance) {
            return candidate;
        }
    }
    return (uint32_t)(scaled + 0.5);
}

static decimal to_decimal(float positive) {
    const double log10_of_2 = 0.30102999566398120;
    const uint32_t limit = 1000000000;
    decimal result = {.count = DIGITS, .exponent = (int)floor(ilogbf(positive) * log10_of_2)};
    double scale = power_of_ten(DIGITS - 1 - result.exponent);
    if (positive * scale >= limit) {
        scale = power_of_ten(DIGITS - 1 - ++result.exponent);
    }
    // The gap below a float is never wider than the gap above it.
    double half_gap = ((double)positive - next_below(positive)) / 2;
    uint32_t whole = roundest_near(positive * scale, half_gap * scale * SAFETY);
    if (whole >= limit) {
        whole /= 10;
        result.exponent++;
    }
    for (int i = DIGITS - 1; i >= 0; i--, whole /= 10) {
        result.digits[i] = (char)('0' + whole % 10);
    }
    while (result.count > 1 && result.digits[result.count - 1] == '0') {
        result.count--;
    }
    return result;
}

/// Writes the digits with the point after `whole_digits` of them, padding with zeros to reach it.
static char *write_digits(const decimal *number, int whole_digits, char *text) {
    if (whole_digits <= 0) {
        *text++ = '0';
    }
    int first = whole_digits < 0 ? whole_digits : 0;
    for (int i = first; i < number->count || i < whole_digits; i++) {
        if (i == whole_digits) {
            *text++ = '.';
        }
        *text++ = (char)(i < 0 ? '0' : number->digits[i]);
    }
    return text;
}

char *float_text(float value, char *text) {
    if (signbit(value)) {
        *text++ = '-';
    }
    if (value == 0) {
        *text++ = '0';
        return text;
    }
    decimal number = to_decimal(fabsf(value));
    if (number.exponent >= LEAST_PLAIN_EXPONENT && number.exponent < DIGITS) {
        return write_digits(&number, number.exponent + 1, text);
    }
    text = write_digits(&number, 1, text);
    int size = number.exponent < 0 ? -number.exponent : number.exponent;
    *text++ = 'e';
    *text++ = number.exponent < 0 ? '-' : '+';
    *text++ = (char)('0' + size / 10);
    *text++ = (char)('0' + size % 10);
    return text;
}
