// Writes floats as the shortest decimals that read back exactly.
#ifndef FARWOLD_CLI_FLOAT_TEXT_H
#define FARWOLD_CLI_FLOAT_TEXT_H

#ifdef __cplusplus
extern "C" {
#endif

/// As in -1.23456789e-10 and -0.000123456789.
enum { FLOAT_TEXT_MAX = 15 };

/// Writes a finite value, with no final zero byte. Whole numbers below 10^9 come out as integers.
/// @return The end of the text.
char *float_text(float value, char *text);

#ifdef __cplusplus
}
#endif

#endif
