// Sets a line of UTF-8, anti-aliased, at any size, from left to right.
#ifndef FARWOLD_RENDER_TEXT_H
#define FARWOLD_RENDER_TEXT_H

#include "render/render.h"

typedef struct text_style {
    float size; ///< At 1, capitals are 11 pixels high.
    uint32_t hex;
} text_style;

/// @return The width in pixels.
int text_width(const text_style *style, const char *text);

/// Draws from `x` rightwards, standing on pixel row `baseline`. Text wider than `room` is cut short
/// and ends in dots.
void text_draw(const render_canvas *canvas, const text_style *style, int x, int baseline, int room,
               const char *text);

#endif
