// Sets text: flattens each glyph into segments, and inks pixels by their distance to the nearest.
#include "render/text.h"

#include "render/canvas.h"
#include "render/color.h"
#include "render/glyphs.h"
#include "render/utf8.h"

#include <string.h>

enum {
    LETTER_GAP = 3, ///< Font units between the centre lines of neighbouring letters.
    OVERHANG = 2,   ///< Font units that ink may reach outside a glyph's box.
    OVAL_SEGMENTS = 6,
    MAX_SEGMENTS = 96,
    MAX_WIDTH = 1 << 24, ///< Wider than any picture, and far from overflowing.
};

static const char ELLIPSIS[] = "...";

typedef struct point {
    float x;
    float y;
} point;

typedef struct outline {
    point pen;
    int count;
    point segments[MAX_SEGMENTS][2];
} outline;

static void line_to(outline *shape, point to) {
    if (shape->count < MAX_SEGMENTS) {
        shape->segments[shape->count][0] = shape->pen;
        shape->segments[shape->count++][1] = to;
    }
    shape->pen = to;
}

static void oval_to(outline *shape, point to, bool starts_horizontally) {
    const float quarter_turn = 1.5707963F;
    point from = shape->pen;
    for (int i = 1; i <= OVAL_SEGMENTS; i++) {
        float angle = quarter_turn * (float)i / OVAL_SEGMENTS;
        float early = sinf(angle);
        float late = 1 - cosf(angle);
        line_to(shape, (point){from.x + (to.x - from.x) * (starts_horizontally ? early : late),
                               from.y + (to.y - from.y) * (starts_horizontally ? late : early)});
    }
}

/// Moves `*text` past a number and the spaces after it. strtof would follow the host's locale.
static float read_number(const char **text) {
    float digits = 0;
    float divisor = 1;
    float sign = 1;
    bool is_fraction = false;
    for (const char *end = *text + strspn(*text, "-.0123456789"); *text < end; ++*text) {
        if (**text == '-') {
            sign = -1;
        } else if (**text == '.') {
            is_fraction = true;
        } else {
            digits = 10 * digits + (float)(**text - '0');
            divisor *= is_fraction ? 10 : 1;
        }
    }
    *text += strspn(*text, " ");
    return sign * digits / divisor;
}

static void flatten(const char *path, outline *shape) {
    while (*path) {
        char command = *path++;
        point to;
        to.x = read_number(&path);
        to.y = read_number(&path);
        if (command == 'M') {
            shape->pen = to;
        } else if (command == 'L') {
            line_to(shape, to);
        } else {
            oval_to(shape, to, command == 'H');
        }
    }
}

static float distance_to(const outline *shape, point p) {
    float least = INFINITY;
    for (int i = 0; i < shape->count; i++) {
        const point *ends = shape->segments[i];
        point along = {ends[1].x - ends[0].x, ends[1].y - ends[0].y};
        point offset = {p.x - ends[0].x, p.y - ends[0].y};
        float t = clamp_unit((offset.x * along.x + offset.y * along.y) /
                             (along.x * along.x + along.y * along.y));
        point gap = {offset.x - t * along.x, offset.y - t * along.y};
        least = fminf(least, gap.x * gap.x + gap.y * gap.y);
    }
    return sqrtf(least);
}

static int to_pixels(const text_style *style, int units) {
    return (int)lroundf((float)units * style->size);
}

// Glyphs start on whole pixels, which keeps their stems sharp.
static int advance(const text_style *style, const glyph *letter) {
    return letter ? to_pixels(style, letter->width + LETTER_GAP) : 0;
}

static void draw_glyph(const render_canvas *canvas, const text_style *style, int x, int baseline,
                       const glyph *letter) {
    pixel_box box = {x - to_pixels(style, OVERHANG),
                     baseline - to_pixels(style, GLYPH_TOP + OVERHANG),
                     to_pixels(style, letter->width + 2 * OVERHANG + 1),
                     to_pixels(style, GLYPH_TOP - GLYPH_BOTTOM + 2 * OVERHANG + 1)};
    box = canvas_clip(canvas, box);
    outline shape = {.count = 0};
    flatten(letter->path, &shape);
    for (int row = box.y; row < box.y + box.height; row++) {
        for (int column = box.x; column < box.x + box.width; column++) {
            point p = {(float)(column - x) / style->size, (float)(baseline - row) / style->size};
            float inside = (style->pen / 2 - distance_to(&shape, p)) * style->size;
            canvas_blend(canvas, column, row, style->hex, clamp_unit(inside + 0.5F));
        }
    }
}

int text_width(const text_style *style, const char *text) {
    int width = 0;
    while (*text && width < MAX_WIDTH) {
        width += advance(style, glyph_for(utf8_next(&text)));
    }
    return width;
}

/// Draws as many letters as end by `limit`. @return Where the next would start.
static int draw_until(const render_canvas *canvas, const text_style *style, int x, int baseline,
                      int limit, const char *text) {
    while (*text) {
        const glyph *letter = glyph_for(utf8_next(&text));
        if (x + advance(style, letter) > limit) {
            break;
        }
        if (letter) {
            draw_glyph(canvas, style, x, baseline, letter);
        }
        x += advance(style, letter);
    }
    return x;
}

void text_draw(const render_canvas *canvas, const text_style *style, int x, int baseline, int room,
               const char *text) {
    int limit = x + room;
    if (text_width(style, text) > room) {
        x = draw_until(canvas, style, x, baseline, limit - text_width(style, ELLIPSIS), text);
        text = ELLIPSIS;
    }
    draw_until(canvas, style, x, baseline, limit, text);
}
