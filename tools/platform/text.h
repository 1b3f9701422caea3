// What C11 lacks for text, and not every system has.
#ifndef FARWOLD_PLATFORM_TEXT_H
#define FARWOLD_PLATFORM_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/// Has the compiler check a format, by the rules of the printf that the program calls.
#ifdef __MINGW32__
#include <stdio.h>
#define PRINTF_RULES __MINGW_PRINTF_FORMAT
#else
#define PRINTF_RULES printf
#endif
#define PRINTF_LIKE(index) __attribute__((format(PRINTF_RULES, index, (index) + 1)))

/// @return A copy of at most `length` bytes, to be freed, or NULL.
char *copy_prefix(const char *text, size_t length);

/// Converts between "UTF-8" and either "UTF-16LE" or "UTF-16BE".
/// @param made Has room for twice `*length` bytes.
/// @param length Of the source, and then of what was made.
/// @return false if the source is not valid.
bool convert_text(const char *from, const char *to, const char *source, char *made, size_t *length);

#endif
