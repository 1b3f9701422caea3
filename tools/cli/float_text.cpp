// In C++, because C has no call for the shortest form, and printf is many times slower.
#include "cli/float_text.h"

#include <charconv>
#include <cmath>

char *float_text(float value, char *text) {
    const bool is_plain = value == 0 || (std::fabs(value) >= 1e-4F && std::fabs(value) < 1e9F);
    const auto format = is_plain ? std::chars_format::fixed : std::chars_format::scientific;
    return std::to_chars(text, text + FLOAT_TEXT_MAX, value, format).ptr;
}
