// What people type in place of the right thing, and what to tell them.
#include "recipe/typos.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

#define SPACE_ADVICE "; replace this no-break space with a plain one"
#define WIDE_SPACE_ADVICE "; replace this unusual space with a plain one"
#define HIDDEN_ADVICE "; remove this invisible character"
#define MINUS_ADVICE "; write a plain minus (-)"
#define TIMES_ADVICE "; write * to multiply"
#define WIDTH_ADVICE "; write it in its ASCII form"

/// The first match wins. U+200C and U+200D are absent: Persian and Indic words hold them.
static const struct {
    uint32_t first, last;
    const char *advice;
} TYPOGRAPHY[] = {
    {0x0080, 0x009F, ""},
    {0x00A0, 0x00A0, SPACE_ADVICE},
    {0x00AD, 0x00AD, HIDDEN_ADVICE},
    {0x00B2, 0x00B3, "; write pow(a, exponent)"},
    {0x00A1, 0x00A9, ""},
    {0x00AB, 0x00B4, ""},
    {0x00BB, 0x00BF, ""},
    {0x00D7, 0x00D7, TIMES_ADVICE},
    {0x00F7, 0x00F7, "; write / to divide"},
    {0x2000, 0x200A, WIDE_SPACE_ADVICE},
    {0x200B, 0x200B, HIDDEN_ADVICE},
    {0x200E, 0x200F, HIDDEN_ADVICE},
    {0x2010, 0x2015, MINUS_ADVICE},
    {0x2028, 0x202E, HIDDEN_ADVICE},
    {0x202F, 0x202F, SPACE_ADVICE},
    {0x2060, 0x206F, HIDDEN_ADVICE},
    {0x2016, 0x205F, ""},
    {0x2212, 0x2212, MINUS_ADVICE},
    {0x2260, 0x2260, "; write !="},
    {0x2264, 0x2264, "; write <="},
    {0x2265, 0x2265, "; write >="},
    {0x22C5, 0x22C5, TIMES_ADVICE},
    {0x2190, 0x22FF, ""},
    {0x3000, 0x3000, WIDE_SPACE_ADVICE},
    {0x3001, 0x3002, WIDTH_ADVICE},
    {0xFEFF, 0xFEFF, HIDDEN_ADVICE},
    {0xFF01, 0xFF0F, WIDTH_ADVICE},
    {0xFF1A, 0xFF20, WIDTH_ADVICE},
    {0xFF3B, 0xFF3E, WIDTH_ADVICE},
    {0xFF5B, 0xFF5E, WIDTH_ADVICE},
};

/// @return NULL for ASCII, and for what may stand in a name.
static const char *find_advice(uint32_t code) {
    for (size_t n = 0; code >= 0x80 && n < sizeof TYPOGRAPHY / sizeof *TYPOGRAPHY; n++) {
        if (code >= TYPOGRAPHY[n].first && code <= TYPOGRAPHY[n].last) {
            return TYPOGRAPHY[n].advice;
        }
    }
    return NULL;
}

bool fwl_is_typographic(uint32_t code) {
    return find_advice(code) != NULL;
}

bool fwl_is_quote(uint32_t code) {
    return code == '"' || code == '\'' || code == 0xAB || code == 0xBB ||
           (code >= 0x2018 && code <= 0x201F);
}

const char *fwl_character_advice(uint32_t code) {
    const char *advice = find_advice(code);
    return advice ? advice : "";
}

bool fwl_is_decimal_comma(const char *at) {
    return *at == ',' && fwl_is_digit(at[-1]) && fwl_is_digit(at[1]);
}

const char *fwl_suffix_advice(const char *rest) {
    if (fwl_is_decimal_comma(rest)) {
        return FWL_DECIMAL_ADVICE;
    }
    if (*rest == '.') {
        return "; a number has at most one point, with a digit after it";
    }
    if (*rest && strchr(" _'", *rest) && strspn(rest + 1, "0123456789") == 3) {
        return "; write a number without separators, as in 10000";
    }
    return rest[strspn(rest, " ")] == '%' ? FWL_PERCENT_ADVICE : "";
}

const char *fwl_quoted_number_advice(const char *text) {
    double number;
    text += strspn(text, " ");
    text += *text == '-';
    const size_t used = fwl_parse_number(text, &number);
    if (used == 0) {
        return "";
    }
    text += used;
    return text[strspn(text, " ")] ? fwl_suffix_advice(text) : "; remove the quotes";
}
