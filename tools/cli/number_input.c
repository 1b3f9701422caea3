// Reads numbers and words as people type and paste them.
#include "cli/number_input.h"

#include <farwold/farwold.h>

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NUMBERS_BYTES = 512 };

static bool is_dash(uint32_t code) {
    return (code >= 0x2010 && code <= 0x2015) || code == 0x2212;
}

static char plain_form(uint32_t code) {
    if (code == 0xA0 || code == 0x202F || (code >= 0x2000 && code <= 0x200A)) {
        return ' ';
    }
    return (char)(is_dash(code) ? '-' : code < 0x80 ? code : '?');
}

bool read_numbers(const char *text, double *numbers, int count) {
    char plain[MAX_NUMBERS_BYTES] = "";
    for (size_t length = 0; *text; length++) {
        if (length + 1 == sizeof plain) {
            return false;
        }
        plain[length] = plain_form(fwl_next_character(&text));
    }
    const char *at = plain;
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = strtod(at, &end);
        if (end == at || !isfinite(numbers[i])) {
            return false;
        }
        end += strspn(end, " \t\r\n");
        if (*end != (i + 1 < count ? ',' : '\0')) {
            return false;
        }
        at = end + 1;
    }
    return true;
}

const char *number_advice(const char *text, int count) {
    int commas = 0;
    bool joins_digits = false;
    for (const char *at = strchr(text, ','); at; at = strchr(at + 1, ',')) {
        commas++;
        joins_digits |=
            at > text && isdigit((unsigned char)at[-1]) && isdigit((unsigned char)at[1]);
    }
    if (commas >= count && joins_digits) {
        return "; decimals take a point, as in 0.5, and thousands no separator";
    }
    if (strchr(text, '%')) {
        return "; write a percentage as a share, as in 0.3 for 30%";
    }
    if (strpbrk(text, "\"'") || strstr(text, "“") || strstr(text, "”") || strstr(text, "’")) {
        return "; remove the quotes";
    }
    return commas + 1 < count ? "; put commas between the numbers" : "";
}

bool is_typeset_option(const char *argument) {
    return *argument && is_dash(fwl_next_character(&argument));
}
