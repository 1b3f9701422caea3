// Prints for people. Text from users and recipes never reaches a terminal as control characters.
#ifndef FARWOLD_COMMON_MESSAGE_H
#define FARWOLD_COMMON_MESSAGE_H

#include "platform/text.h"

#include <farwold/farwold.h>

#include <stdbool.h>
#include <stdio.h>

/// Prints `text` with a question mark for each control character or stray byte.
void print_text(FILE *stream, const char *text);

/// @return How many characters print_text would print.
int text_columns(const char *text);

/// Prints `text` as print_text would, then spaces up to `columns`.
void print_padded(FILE *stream, const char *text, int columns);

/// Prints one line, as print_text would, and ends it.
PRINTF_LIKE(2) void print_line(FILE *stream, const char *format, ...);

/// Prints an error on standard error. @return false, for the caller to pass on.
PRINTF_LIKE(1) bool fail(const char *format, ...);

/// Names each input that has no raster. `takes_inputs` is whether the command has --input.
void note_missing_inputs(const fwl_world *world, bool takes_inputs);

typedef struct hint {
    char text[128];
} hint;

/// The end of a message that suggests a name from fwl_nearer_name; empty for NULL.
hint did_you_mean(const char *nearest);

bool fail_out_of_memory(void);

/// As fail, for bad usage that shows only once the recipe has been read.
bool fail_usage(const char *message);

bool usage_has_failed(void);

#endif
