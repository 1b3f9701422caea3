// The legend while it is being laid out, and the measures that its parts share.
#ifndef FARWOLD_RENDER_PAGE_H
#define FARWOLD_RENDER_PAGE_H

#include "render/text.h"

enum {
    PANEL_HEX = 0x171C24,
    RULE_HEX = 0x39424F,
    INK_HEX = 0xEEF0F2,
    FAINT_INK_HEX = 0x9CA7B5,
};

/// Lengths in points. A point is a pixel, or several under a large map.
enum {
    MARGIN = 20,
    TITLE_BASELINE = 34,
    LINE_HEIGHT = 22,
    WORD_GAP = 8,
    COLUMN_GAP = 28,
    SWATCH_SIDE = 14,
    MAX_NAME_WIDTH = 260,
    SCALE_BAR_ROOM = 200,
    SCALE_BAR_HEIGHT = 6,
    RAMP_WIDTH = 720,
    RAMP_HEIGHT = 14,
    TICK_HEIGHT = 4,
    TICK_ROOM = 180, ///< At most this lies between the ramp's labels.
};

/// The legend grows with both sides of the map, so that it never dwarfs a long, thin one.
enum { COLUMNS_PER_ZOOM = 1000, ROWS_PER_ZOOM = 400, MAX_ZOOM = 16 };

enum { SCALE_BAR_PARTS = 4, LABEL_BYTES = 160 };

/// The legend is laid out from the top down. A canvas with no rows measures it without drawing.
typedef struct page {
    const render_legend *legend;
    const render_canvas *canvas;
    int zoom; ///< Pixels per point.
    int left;
    int right;
    int baseline; ///< Of the last line so far.
    text_style heading;
    text_style body;
    text_style faint;
} page;

static inline void next_line(page *sheet) {
    sheet->baseline += LINE_HEIGHT * sheet->zoom;
}

static inline void write_at(const page *sheet, const text_style *style, int x, const char *text) {
    text_draw(sheet->canvas, style, x, sheet->baseline, sheet->right - x, text);
}

/// Lists the biomes, with their colours and shares.
void key_draw_biomes(page *sheet);

/// Lists the tiles in the view, likewise.
void key_draw_tiles(page *sheet);

/// Lists the types of landmark in the view, with their badges and counts.
void key_draw_marks(page *sheet);

#endif
