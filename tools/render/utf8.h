// Reads UTF-8 that may be malformed.
#ifndef FARWOLD_RENDER_UTF8_H
#define FARWOLD_RENDER_UTF8_H

#include <stdint.h>

enum { UTF8_REPLACEMENT = 0xFFFD };

/// Returns the character at `*text`, which is not the final zero, and moves past it.
/// A byte that starts no valid sequence reads as UTF8_REPLACEMENT.
uint32_t utf8_next(const char **text);

#endif
