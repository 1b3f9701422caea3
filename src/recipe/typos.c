// What people type in place of the right thing, and what to tell them.
#include "recipe/typos.h"

#include "base/text.h"

/// U+200C and U+200D are absent: Persian and Indic words hold them.
static const uint32_t TYPOGRAPHIC_RANGES[][2] = {
    {0x0080, 0x00A9}, {0x00AB, 0x00B4}, {0x00BB, 0x00BF}, {0x00D7, 0x00D7}, {0x00F7, 0x00F7},
    {0x2000, 0x200B}, {0x200E, 0x206F}, {0x2190, 0x22FF}, {0x3000, 0x3002}, {0xFEFF, 0xFEFF},
    {0xFF01, 0xFF0F}, {0xFF1A, 0xFF20}, {0xFF3B, 0xFF3E}, {0xFF5B, 0xFF5E}};

bool fwl_is_typographic(uint32_t code) {
    bool found = false;
    for (size_t n = 0; n < sizeof TYPOGRAPHIC_RANGES / sizeof *TYPOGRAPHIC_RANGES; n++) {
        found |= code >= TYPOGRAPHIC_RANGES[n][0] && code <= TYPOGRAPHIC_RANGES[n][1];
    }
    return found;
}

bool fwl_is_quote(uint32_t code) {
    return code == '"' || code == '\'' || code == 0xAB || code == 0xBB ||
           (code >= 0x2018 && code <= 0x201F);
}

const char *fwl_character_advice(uint32_t code) {
    if (code == 0xA0 || code == 0x202F) {
        return "; replace this no-break space with a plain one";
    }
    if ((code >= 0x2010 && code <= 0x2015) || code == 0x2212) {
        return "; write a plain minus (-)";
    }
    return fwl_is_typographic(code) || fwl_is_control(code)
               ? "; this is a typographic or invisible character, so retype it in plain ASCII"
               : "";
}

bool fwl_is_decimal_comma(const char *at) {
    return *at == ',' && fwl_is_digit(at[-1]) && fwl_is_digit(at[1]);
}
