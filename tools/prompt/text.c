// Building text, and keeping other people's text harmless in it.
#include "prompt/text.h"

#include "export/values.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void *check_alloc(void *memory) {
    if (!memory) {
        fail_out_of_memory();
        exit(1);
    }
    return memory;
}

void text_append(text *into, const char *bytes, size_t length) {
    into->bytes = check_alloc(realloc(into->bytes, into->length + length + 1));
    memcpy(into->bytes + into->length, bytes, length);
    into->length += length;
    into->bytes[into->length] = 0;
}

void text_add(text *into, const char *format, ...) {
    char *made = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&made, format, arguments);
    va_end(arguments);
    text_append(into, check_alloc(length < 0 ? NULL : made), (size_t)length);
    free(made);
}

void text_add_string(text *into, const char *value) {
    json_t *string = check_alloc(json_of_text(value));
    char *encoded = check_alloc(json_dumps(string, JSON_ENCODE_ANY));
    text_add(into, "%s", encoded);
    free(encoded);
    json_decref(string);
}

void text_add_comment(text *into, const char *value) {
    json_t *string = check_alloc(json_of_text(value));
    for (const char *at = json_string_value(string); *at;) {
        const char *start = at;
        const uint32_t code = fwl_next_character(&at);
        // Editors also end lines at U+0085, U+2028 and U+2029.
        const bool breaks =
            code < ' ' || (code >= 0x7F && code < 0xA0) || code == 0x2028 || code == 0x2029;
        text_append(into, breaks ? " " : start, breaks ? 1 : (size_t)(at - start));
    }
    json_decref(string);
}

void make_name(const char *wanted, char name[NAME_BYTES]) {
    enum { LONGEST = 32 };
    size_t length = 0;
    for (const unsigned char *at = (const unsigned char *)wanted; *at && length < LONGEST; at++) {
        if (isalpha(*at) || (isdigit(*at) && length > 0)) {
            name[length++] = (char)tolower(*at);
        } else if (length > 0 && name[length - 1] != '_') {
            name[length++] = '_';
        }
    }
    name[length - (length > 0 && name[length - 1] == '_')] = 0;
}
