// Puts a point in place of the locale's decimal mark, which may be several bytes long.
#include "render/numeral.h"

#include <stdio.h>
#include <string.h>

#define DIGITS "0123456789"

static numeral with_point(numeral number) {
    char *mark = number.text + strspn(number.text, "-" DIGITS);
    const char *fraction = mark + strcspn(mark, DIGITS);
    if (*mark != 'e' && *fraction) {
        memmove(mark + 1, fraction, strlen(fraction) + 1);
        *mark = '.';
    }
    return number;
}

numeral numeral_of(double value, int digits) {
    numeral number;
    snprintf(number.text, sizeof number.text, "%.*g", digits, value);
    return with_point(number);
}

numeral numeral_with_decimals(double value, int decimals) {
    numeral number;
    snprintf(number.text, sizeof number.text, "%.*f", decimals, value);
    return with_point(number);
}
