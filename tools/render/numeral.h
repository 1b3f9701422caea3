// Numbers for labels, with a decimal point whatever locale the host has set.
#ifndef FARWOLD_RENDER_NUMERAL_H
#define FARWOLD_RENDER_NUMERAL_H

typedef struct numeral {
    char text[32];
} numeral;

/// As printf's %.Ng.
numeral numeral_of(double value, int digits);

/// As printf's %.Nf.
numeral numeral_with_decimals(double value, int decimals);

/// @return The largest of 1, 2 and 5 times a power of ten that does not exceed `limit` (> 0).
double round_number_below(double limit);

#endif
