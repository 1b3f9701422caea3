// Reads UTF-8 that may be malformed.
#include "render/utf8.h"

#include <stdbool.h>

enum { FIRST_SURROGATE = 0xD800, LAST_SURROGATE = 0xDFFF, LAST_CHARACTER = 0x10FFFF };

static bool is_continuation(unsigned char byte) {
    return (byte & 0xC0) == 0x80;
}

uint32_t utf8_next(const char **text) {
    static const uint32_t least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    if (is_continuation(bytes[0]) || bytes[0] >= 0xF8) {
        return UTF8_REPLACEMENT;
    }
    int length = 2 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t character = bytes[0] & (0x7FU >> length);
    for (int i = 1; i < length; i++) {
        if (!is_continuation(bytes[i])) {
            return UTF8_REPLACEMENT;
        }
        character = character << 6 | (bytes[i] & 0x3FU);
    }
    if (character < least_of_length[length] || character > LAST_CHARACTER ||
        (character >= FIRST_SURROGATE && character <= LAST_SURROGATE)) {
        return UTF8_REPLACEMENT;
    }
    *text += length - 1;
    return character;
}
