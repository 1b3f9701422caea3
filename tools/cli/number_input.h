// Reads numbers and words as people type and paste them.
#ifndef FARWOLD_CLI_NUMBER_INPUT_H
#define FARWOLD_CLI_NUMBER_INPUT_H

#include <stdbool.h>

/// Reads exactly `count` finite numbers with commas between them. A typeset minus, a dash and a
/// no-break space count as the plain ones.
bool read_numbers(const char *text, double *numbers, int count);

/// @return Advice that starts with "; " for text that read_numbers refused; it may be empty.
const char *number_advice(const char *text, int count);

/// Whether the argument is an option whose hyphens a word processor has turned into a dash.
bool is_typeset_option(const char *argument);

#endif
