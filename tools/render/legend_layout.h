// The legend while it is being laid out, and the measures that its parts share.
#ifndef FARWOLD_RENDER_LEGEND_LAYOUT_H
#define FARWOLD_RENDER_LEGEND_LAYOUT_H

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
typedef struct legend_layout {
    const render_legend *legend;
    const render_canvas *canvas;
    int zoom; ///< Pixels per point.
    int left;
    int right;
    int baseline; ///< Of the last line so far.
    text_style heading;
    text_style body;
    text_style faint;
} legend_layout;

static inline void next_line(legend_layout *layout) {
    layout->baseline += LINE_HEIGHT * layout->zoom;
}

static inline void write_at(const legend_layout *layout, const text_style *style, int x,
                            const char *text) {
    text_draw(layout->canvas, style, x, layout->baseline, layout->right - x, text);
}

/// Lists the biomes, with their colours and shares.
void legend_draw_biomes(legend_layout *layout);
void legend_draw_materials(legend_layout *layout);

/// Lists the tiles in the view, likewise.
void legend_draw_tiles(legend_layout *layout);

/// Lists the types of mark in the view, with their badges and counts.
void legend_draw_marks(legend_layout *layout);

#endif
