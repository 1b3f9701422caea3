// Numbers to and from text, whatever the locale.
#ifndef FWL_BASE_NUMBER_H
#define FWL_BASE_NUMBER_H

#include <stddef.h>

/// Reads an unsigned decimal such as 12, 0.5, .5 or 1e-3 from zero-terminated text. The value is
/// correctly rounded for up to 15 digits within 10^±22, and within a few last places beyond.
/// It may be infinite.
/// @return The bytes read; 0 if there is no number.
size_t fwl_parse_number(const char *text, double *value);

typedef struct fwl_number_text {
    char text[32];
} fwl_number_text;

/// For messages: at most `digits` significant digits.
fwl_number_text fwl_format_digits(double value, int digits);

/// For messages: a number as its author would have typed it.
fwl_number_text fwl_format_number(double value);

#endif
