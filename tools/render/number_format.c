// Chooses and formats the numbers of labels.
#include "render/number_format.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define DIGITS "0123456789"

/// Puts a point in place of the locale's decimal mark, which may be several bytes long.
static number_label with_point(number_label number) {
    char *mark = number.text + strspn(number.text, "-" DIGITS);
    const char *fraction = mark + strcspn(mark, DIGITS);
    if (*mark != 'e' && *fraction) {
        memmove(mark + 1, fraction, strlen(fraction) + 1);
        *mark = '.';
    }
    return number;
}

number_label format_number(double value, int digits) {
    number_label number;
    snprintf(number.text, sizeof number.text, "%.*g", digits, value);
    return with_point(number);
}

number_label format_decimals(double value, int decimals) {
    number_label number;
    snprintf(number.text, sizeof number.text, "%.*f", decimals, value);
    return with_point(number);
}

double round_number_below(double limit) {
    double power = pow(10, floor(log10(limit)));
    if (limit >= 5 * power) {
        return 5 * power;
    }
    return limit >= 2 * power ? 2 * power : power;
}
