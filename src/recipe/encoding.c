// From the bytes that editors save to plain UTF-8.
#include "recipe/encoding.h"

#include "base/text.h"

#include <string.h>

enum { BYTE_ORDER_MARK = 0xFEFF, LONGEST_CHARACTER = 4 };

typedef enum encoding { UTF8, UTF16_LITTLE, UTF16_BIG } encoding;

/// A recipe starts with an ASCII character, so a zero byte gives UTF-16 away even with no mark.
static encoding guess_encoding(const unsigned char *bytes, size_t count) {
    if (count < 2) {
        return UTF8;
    }
    if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] != 0 && bytes[1] == 0)) {
        return UTF16_LITTLE;
    }
    if ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (bytes[0] == 0 && bytes[1] != 0)) {
        return UTF16_BIG;
    }
    return UTF8;
}

static uint32_t utf16_unit(encoding kind, const unsigned char *bytes) {
    return kind == UTF16_BIG ? (uint32_t)bytes[0] << 8 | bytes[1]
                             : (uint32_t)bytes[1] << 8 | bytes[0];
}

/// @return The bytes read; 0 if they are no character.
static size_t read_character(encoding kind, const unsigned char *bytes, size_t count,
                             uint32_t *code) {
    if (kind == UTF8) {
        char terminated[LONGEST_CHARACTER + 1] = {0};
        memcpy(terminated, bytes, count < LONGEST_CHARACTER ? count : LONGEST_CHARACTER);
        return fwl_decode_utf8(terminated, code);
    }
    if (count < 2) {
        return 0;
    }
    *code = utf16_unit(kind, bytes);
    if (!fwl_is_surrogate(*code)) {
        return 2;
    }
    return count >= 4 && fwl_join_surrogates(*code, utf16_unit(kind, bytes + 2), code) ? 4 : 0;
}

const char *fwl_decode_text(fwl_reader *reader, const unsigned char *bytes, size_t count,
                            uint32_t *origins) {
    const encoding kind = guess_encoding(bytes, count);
    char *text = fwl_arena_take(reader->scratch, fwl_decoded_capacity(count), 1);
    fwl_place place = {1, 1};
    uint32_t previous = 0;
    for (size_t at = 0, length = 0; text && at < count;) {
        uint32_t code = 0;
        const size_t used = read_character(kind, bytes + at, count - at, &code);
        if (used == 0 || code == 0) {
            fwl_reject_at(reader, NULL, place,
                          "byte 0x%02X is not %s text here; save the recipe as UTF-8", bytes[at],
                          kind == UTF8 ? "UTF-8" : "UTF-16");
            return NULL;
        }
        const bool dropped =
            (at == 0 && code == BYTE_ORDER_MARK) || (code == '\n' && previous == '\r');
        const bool ends_line = code == '\r' || code == '\n';
        if (!dropped) {
            length += fwl_encode_utf8(ends_line ? '\n' : code, text + length);
            place = ends_line ? (fwl_place){place.line + 1, 1}
                              : (fwl_place){place.line, place.column + 1};
        }
        at += used;
        previous = code;
        if (origins) {
            origins[length] = (uint32_t)at;
        }
    }
    return text;
}
