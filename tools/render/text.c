// Sets text in DejaVu Sans, which stb_truetype rasterises.
#include "render/text.h"

#include "render/canvas.h"

#include <farwold/farwold.h>

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

/// The build compiles it in; see font.cmake.
extern const unsigned char RENDER_FONT[];

/// At this many pixels to the em, small letters are a whole 8 high, which keeps their tops sharp.
static const float EM_PIXELS = 14.6F;
/// Wider than any picture, and far from overflowing.
static const float MAX_WIDTH = 1 << 22;
static const char ELLIPSIS[] = "...";

typedef struct sized_font {
    stbtt_fontinfo info;
    float scale; ///< Pixels per font unit.
} sized_font;

static sized_font font_for(const text_style *style) {
    sized_font font = {.scale = 0};
    stbtt_InitFont(&font.info, RENDER_FONT, 0);
    font.scale = stbtt_ScaleForMappingEmToPixels(&font.info, EM_PIXELS * style->size);
    return font;
}

static float advance(const sized_font *font, int character) {
    int units = 0;
    stbtt_GetCodepointHMetrics(&font->info, character, &units, NULL);
    return (float)units * font->scale;
}

static void draw_glyph(const render_canvas *canvas, const sized_font *font, uint32_t hex, float x,
                       int baseline, int character) {
    pixel_box glyph = {.width = 0};
    uint8_t *coverage = stbtt_GetCodepointBitmapSubpixel(&font->info, font->scale, font->scale,
                                                         x - floorf(x), 0, character, &glyph.width,
                                                         &glyph.height, &glyph.x, &glyph.y);
    glyph.x += (int)floorf(x);
    glyph.y += baseline + 1;
    pixel_box box = canvas_clip(canvas, glyph);
    for (int row = box.y; coverage && row < box.y + box.height; row++) {
        for (int column = box.x; column < box.x + box.width; column++) {
            float cover = coverage[(row - glyph.y) * glyph.width + column - glyph.x];
            canvas_blend(canvas, column, row, hex, cover / UINT8_MAX);
        }
    }
    stbtt_FreeBitmap(coverage, NULL);
}

int text_width(const text_style *style, const char *text) {
    sized_font font = font_for(style);
    float width = 0;
    while (*text && width < MAX_WIDTH) {
        width += advance(&font, (int)fwl_next_character(&text));
    }
    return (int)ceilf(width);
}

/// Draws as many letters as fit in `room`. @return Their width.
static int draw_fitting(const render_canvas *canvas, const text_style *style, int x, int baseline,
                        int room, const char *text) {
    sized_font font = font_for(style);
    float width = 0;
    while (*text) {
        int character = (int)fwl_next_character(&text);
        if (width + advance(&font, character) > (float)room) {
            break;
        }
        draw_glyph(canvas, &font, style->hex, (float)x + width, baseline, character);
        width += advance(&font, character);
    }
    return (int)width;
}

void text_draw(const render_canvas *canvas, const text_style *style, int x, int baseline, int room,
               const char *text) {
    // A picture is drawn in many pieces, and most have no part of this line.
    int reach = (int)(2 * EM_PIXELS * style->size);
    if (canvas_clip(canvas, (pixel_box){x, baseline - reach, room, 2 * reach}).height <= 0) {
        return;
    }
    int width = 0;
    if (text_width(style, text) > room) {
        width = draw_fitting(canvas, style, x, baseline, room - text_width(style, ELLIPSIS), text);
        text = ELLIPSIS;
    }
    draw_fitting(canvas, style, x + width, baseline, room - width, text);
}
