// Numbers for labels, with a decimal point whatever locale the host has set.
#ifndef FARWOLD_RENDER_NUMBER_FORMAT_H
#define FARWOLD_RENDER_NUMBER_FORMAT_H

typedef struct number_label {
    char text[32];
} number_label;

/// As printf's %.Ng.
number_label format_number(double value, int digits);

/// As printf's %.Nf.
number_label format_decimals(double value, int decimals);

/// @return The largest of 1, 2 and 5 times a power of ten that does not exceed `limit` (> 0).
double round_number_below(double limit);

#endif
