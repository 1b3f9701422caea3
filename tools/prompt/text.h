// Building text, and keeping other people's text harmless in it.
#ifndef FARWOLD_PROMPT_TEXT_H
#define FARWOLD_PROMPT_TEXT_H

#include "common/message.h"

#include <stddef.h>

enum { NAME_BYTES = 48 };

/// Ends the program if memory has run out. Nothing is written before the work is done.
void *check_alloc(void *memory);

/// Starts zeroed. Free `bytes`, which is zero-terminated once anything has been added.
typedef struct text {
    char *bytes;
    size_t length;
} text;

void text_append(text *into, const char *bytes, size_t length);

PRINTF_LIKE(2) void text_add(text *into, const char *format, ...);

/// Adds a JSON string.
void text_add_string(text *into, const char *value);

/// Adds what can stand in a line comment: valid UTF-8, with nothing that could end the line.
void text_add_comment(text *into, const char *value);

/// Makes a name that can stand in an expression. It is empty if `wanted` has no ASCII letter.
void make_name(const char *wanted, char name[NAME_BYTES]);

#endif
