// The shapes of a small stroke font: printable ASCII, and stand-ins for other characters.
#include "render/glyphs.h"

#include <stddef.h>

enum {
    FIRST_ACCENTED = 0xC0,
    FIRST_COMBINING = 0x300,
    LAST_COMBINING = 0x36F,
    FIRST_DASH = 0x2010,
    LAST_DASH = 0x2015,
    APOSTROPHE = 0x2019,
};

static const glyph ASCII['~' + 1] = {
    [' '] = {2, ""},
    ['!'] = {0, "M0 10 L0 3.5 M0 0.5 L0 0"},
    ['"'] = {3, "M0 10 L0 7 M3 10 L3 7"},
    ['#'] = {7, "M3 10 L1 0 M6 10 L4 0 M0.5 7 L7 7 M0 3 L6.5 3"},
    ['$'] = {6, "M6 7.5 V3 9 H0 7 V3 5 H6 3 V3 1 H0 2.5 M3 11 L3 -1"},
    ['%'] = {10, "M2 10 H4 7.5 V2 5 H0 7.5 V2 10 M8 5 H10 2.5 V8 0 H6 2.5 V8 5 M8 10 L2 0"},
    ['&'] = {8, "M8 0 L2 6.6 L1.2 8.2 V3.2 10 H5.2 8.2 V3 5.6 H0 2.6 V3 0 H7 5"},
    ['\''] = {0, "M0 10 L0 7"},
    ['('] = {3, "M3 11 H0 4.5 V3 -2"},
    [')'] = {3, "M0 11 H3 4.5 V0 -2"},
    ['*'] = {4, "M2 10 L2 5 M0 8.7 L4 6.3 M0 6.3 L4 8.7"},
    ['+'] = {6, "M0 4 L6 4 M3 7 L3 1"},
    [','] = {1, "M1 0.6 L0.8 -0.4 L0 -2"},
    ['-'] = {4, "M0 4 L4 4"},
    ['.'] = {0, "M0 0.6 L0 0"},
    ['/'] = {4, "M4 10 L0 -1"},
    ['0'] = {6, "M3 10 H6 6 L6 4 V3 0 H0 4 L0 6 V3 10"},
    ['1'] = {6, "M0.6 8 L3 10 L3 0 M0.5 0 L5.5 0"},
    ['2'] = {6, "M0.2 8 V3 10 H5.8 7.4 L5.4 6 L4.4 4.6 L0 0 L6 0"},
    ['3'] = {6, "M0.3 8.4 V3 10 H5.6 7.7 V2.4 5.2 H6 2.7 V3 0 H0 1.8"},
    ['4'] = {6, "M5 0 L5 10 L4.6 10 L0 3 L6.5 3"},
    ['5'] = {6, "M5.5 10 L1 10 L0.5 5.6 L2.8 6 H6 3 V3 0 H0 1.6"},
    ['6'] = {6, "M5 10 L4 10 H0 4.5 L0 3 V3 0 H6 3 V3 6 H0 3"},
    ['7'] = {6, "M0 10 L6 10 L2 0"},
    ['8'] = {6, "M3 10 H5.6 7.7 V3 5.3 H0.4 7.7 V3 10 M3 5.3 H6 2.6 V3 0 H0 2.6 V3 5.3"},
    ['9'] = {6, "M1 0 L2 0 H6 5.5 L6 7 V3 10 H0 7 V3 4 H6 7"},
    [':'] = {0, "M0 7 L0 6.4 M0 0.6 L0 0"},
    [';'] = {1, "M1 7 L1 6.4 M1 0.6 L0.8 -0.4 L0 -2"},
    ['<'] = {6, "M6 7 L0 4 L6 1"},
    ['='] = {6, "M0 6 L6 6 M0 3 L6 3"},
    ['>'] = {6, "M0 7 L6 4 L0 1"},
    ['?'] = {5, "M0 8.2 V2.5 10 H5 7.8 V3.6 5.6 H2 3.4 M2 0.5 L2 0"},
    ['@'] = {10, "M7 4 V5 6.5 H3 4 V5 1.5 H7 4 M7 6.5 L7 3 V8.5 1.5 H10 4.5 V5 10 H0 4 V5 -2 "
                 "L7 -2"},
    ['A'] = {8, "M0 0 L4 10 L8 0 M1.3 3 L6.7 3"},
    ['B'] = {6, "M0 5 L3 5 H6 2.5 V3 0 L0 0 L0 10 L2.8 10 H5.6 7.5 V2.8 5"},
    ['C'] = {7, "M7.2 8.2 V4.2 10 H0 5 V4.2 0 H7.2 1.8"},
    ['D'] = {7, "M0 0 L0 10 L2.5 10 H7 5 V2.5 0 L0 0"},
    ['E'] = {6, "M6 10 L0 10 L0 0 L6 0 M0 5 L5 5"},
    ['F'] = {5, "M5.5 10 L0 10 L0 0 M0 5 L5 5"},
    ['G'] = {8, "M7.6 8.2 V4.4 10 H0 5 V4.3 0 H8 3 L8 5 L4.5 5"},
    ['H'] = {7, "M0 10 L0 0 M7 10 L7 0 M0 5 L7 5"},
    ['I'] = {2, "M1 10 L1 0 M0 10 L2 10 M0 0 L2 0"},
    ['J'] = {4, "M4 10 L4 2.5 V1.8 0 H-0.4 1.6"},
    ['K'] = {6, "M0 10 L0 0 M6 10 L0 3.8 M2 5.8 L6.4 0"},
    ['L'] = {5, "M0 10 L0 0 L5.5 0"},
    ['M'] = {9, "M0 0 L0 10 L0.4 10 L4.5 1 L8.6 10 L9 10 L9 0"},
    ['N'] = {7, "M0 0 L0 10 L7 0 L7 10"},
    ['O'] = {8, "M4 10 H8 5 V4 0 H0 5 V4 10"},
    ['P'] = {6, "M0 0 L0 10 L3 10 H6 7 V3 4 L0 4"},
    ['Q'] = {8, "M4 10 H8 5 V4 0 H0 5 V4 10 M5 2.4 L8 -1.2"},
    ['R'] = {6, "M0 0 L0 10 L3 10 H6 7.5 V3 5 L0 5 M3 5 L6.3 0"},
    ['S'] = {6, "M5.8 8.4 V3 10 H0.2 7.6 V3 5.2 H6 2.6 V3 0 H0 1.8"},
    ['T'] = {8, "M0 10 L8 10 M4 10 L4 0"},
    ['U'] = {7, "M0 10 L0 3.5 V3.5 0 H7 3.5 L7 10"},
    ['V'] = {8, "M0 10 L4 0 L8 10"},
    ['W'] = {11, "M0 10 L2.6 0 L5.5 9.5 L8.4 0 L11 10"},
    ['X'] = {7, "M0 10 L7 0 M7 10 L0 0"},
    ['Y'] = {8, "M0.4 10 L4 4.4 L7.6 10 M4 4.4 L4 0"},
    ['Z'] = {7, "M0.3 10 L7 10 L0 0 L7 0"},
    ['['] = {2, "M2 11 L0 11 L0 -2 L2 -2"},
    ['\\'] = {4, "M0 10 L4 -1"},
    [']'] = {2, "M0 11 L2 11 L2 -2 L0 -2"},
    ['^'] = {6, "M0 6 L3 10 L6 6"},
    ['_'] = {5, "M-0.5 -2 L5.5 -2"},
    ['`'] = {2, "M0 11 L2 9"},
    ['a'] = {5, "M0.4 5.9 V2.6 7 H5 4.8 L5 0 M5 4 L2.8 4 H0 1.9 V2 0 H5 2.6"},
    ['b'] = {6, "M0 10.5 L0 0 M0 3.5 V3.1 7 H6 3.5 V3.1 0 H0 3.5"},
    ['c'] = {5, "M5.2 5.7 V3 7 H0 3.5 V3 0 H5.2 1.3"},
    ['d'] = {6, "M6 10.5 L6 0 M6 3.5 V2.9 7 H0 3.5 V2.9 0 H6 3.5"},
    ['e'] = {6, "M0.1 4 L6 4 V3 7 H0 3.5 V3.2 0 H5.7 1.2"},
    ['f'] = {3, "M3.8 10.5 L3 10.5 H1 8.4 L1 0 M-0.5 7 L3.5 7"},
    ['g'] = {6, "M6 7 L6 -0.2 V3 -3 H0.5 -1.9 M6 3.5 V2.9 7 H0 3.5 V2.9 0 H6 3.5"},
    ['h'] = {5, "M0 10.5 L0 0 M0 4 V2.8 7 H5 4.6 L5 0"},
    ['i'] = {0, "M0 7 L0 0 M0 10.3 L0 9.8"},
    ['j'] = {1, "M1 7 L1 -1.4 V-0.8 -3 M1 10.3 L1 9.8"},
    ['k'] = {5, "M0 10.5 L0 0 M4.6 7 L0 2.6 M1.7 4.2 L5 0"},
    ['l'] = {1, "M0 10.5 L0 1.5 V1.4 0"},
    ['m'] = {10, "M0 7 L0 0 M0 4 V2.8 7 H5 4.6 L5 0 M5 4 V7.8 7 H10 4.6 L10 0"},
    ['n'] = {5, "M0 7 L0 0 M0 4 V2.8 7 H5 4.6 L5 0"},
    ['o'] = {6, "M3 7 H6 3.5 V3 0 H0 3.5 V3 7"},
    ['p'] = {6, "M0 7 L0 -3 M0 3.5 V3.1 7 H6 3.5 V3.1 0 H0 3.5"},
    ['q'] = {6, "M6 7 L6 -3 M6 3.5 V2.9 7 H0 3.5 V2.9 0 H6 3.5"},
    ['r'] = {3, "M0 7 L0 0 M0 3.8 V3 7 L3.6 7"},
    ['s'] = {5, "M4.7 6 V2.5 7 H0.2 5.3 V2.5 3.6 H5 1.8 V2.5 0 H0 1.2"},
    ['t'] = {4, "M1 9.3 L1 2 V3 0 L3.8 0 M-0.5 7 L3.8 7"},
    ['u'] = {5, "M5 7 L5 0 M5 3 V2.2 0 H0 2.4 L0 7"},
    ['v'] = {5, "M-0.3 7 L2.5 0 L5.3 7"},
    ['w'] = {9, "M-0.2 7 L2 0 L4.5 6.8 L7 0 L9.2 7"},
    ['x'] = {5, "M0 7 L5 0 M5 7 L0 0"},
    ['y'] = {5, "M-0.3 7 L2.6 0 M5.3 7 L2.1 -1.4 V0 -3"},
    ['z'] = {5, "M0.2 7 L5 7 L0 0 L5 0"},
    ['{'] = {4, "M4 11 H2 9 L2 6.5 V0 4.5 H2 2.5 L2 0 V4 -2"},
    ['|'] = {0, "M0 11 L0 -3"},
    ['}'] = {4, "M0 11 H2 9 L2 6.5 V4 4.5 H2 2.5 L2 0 V0 -2"},
    ['~'] = {6, "M0 3.5 V1.6 5 H3 4.2 V4.4 3.4 H6 5"},
};

static const glyph BOX = {6, "M0 0 L0 10 L6 10 L6 0 L0 0"};

/// The plain forms of U+00C0 to U+017F, 32 to a line.
static const char UNACCENTED[] = "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPs"
                                 "aaaaaaaceeeeiiiidnooooo/ouuuuypy"
                                 "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGg"
                                 "GgGgHhHhIiIiIiIiIiJjJjKkkLlLlLlL"
                                 "lLlNnNnNnnNnOoOoOoOoRrRrRrSsSsSs"
                                 "SsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs";

const glyph *glyph_for(uint32_t character) {
    if (character >= ' ' && character <= '~') {
        return &ASCII[character];
    }
    if (character >= FIRST_ACCENTED && character < FIRST_ACCENTED + sizeof UNACCENTED - 1) {
        return &ASCII[(unsigned char)UNACCENTED[character - FIRST_ACCENTED]];
    }
    if (character >= FIRST_DASH && character <= LAST_DASH) {
        return &ASCII['-'];
    }
    if (character == APOSTROPHE) {
        return &ASCII['\''];
    }
    return character >= FIRST_COMBINING && character <= LAST_COMBINING ? NULL : &BOX;
}
