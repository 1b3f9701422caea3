// Text on Windows.
#include "platform/text.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

char *copy_prefix(const char *text, size_t length) {
    length = strnlen(text, length);
    char *copy = calloc(length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

static void copy_units(const char *encoding, void *target, const void *source, int bytes) {
    if (strcmp(encoding, "UTF-16BE") == 0) {
        _swab((char *)source, target, bytes);
    } else {
        memcpy(target, source, (size_t)bytes);
    }
}

bool convert_text(const char *from, const char *to, const char *source, char *made,
                  size_t *length) {
    const int given = (int)*length;
    wchar_t *wide = calloc(*length + 1, sizeof *wide);
    int bytes = 0;
    if (wide && strcmp(from, "UTF-8") == 0) {
        bytes = 2 * MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, source, given, wide, given);
        copy_units(to, made, wide, bytes);
    } else if (wide && given % 2 == 0) {
        copy_units(from, wide, source, given);
        bytes = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, given / 2, made, 2 * given,
                                    NULL, NULL);
    }
    free(wide);
    *length = (size_t)bytes;
    return bytes > 0 || given == 0;
}
