// The shapes of a small stroke font.
#ifndef FARWOLD_RENDER_GLYPHS_H
#define FARWOLD_RENDER_GLYPHS_H

#include <stdint.h>

/// In font units, y runs up from the baseline. Small letters are 7 high.
enum { GLYPH_CAP_HEIGHT = 10, GLYPH_TOP = 12, GLYPH_BOTTOM = -3 };

/// `path` is the centre line of the pen: a run of commands, each a letter and a point "x y".
///   M  moves there          H  a quarter oval that starts out horizontally
///   L  a straight line      V  a quarter oval that starts out vertically
typedef struct glyph {
    uint8_t width;
    const char *path;
} glyph;

/// Accented Latin letters lose their accents, and what the font lacks is a box.
/// @return NULL for a character that takes no room, such as a combining accent.
const glyph *glyph_for(uint32_t character);

#endif
