// Lays out and draws the panel under a map: title, scale bar, and a key to the colours.
#include "render/canvas.h"
#include "render/map.h"
#include "render/round_number.h"
#include "render/text.h"

#include <stdio.h>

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

static page page_for(const render_legend *legend, const render_canvas *canvas) {
    int zoom = (int)(legend->columns / COLUMNS_PER_ZOOM);
    int zoom_by_rows = (int)(legend->map->view.rows / ROWS_PER_ZOOM);
    zoom = zoom > zoom_by_rows ? zoom_by_rows : zoom;
    zoom = zoom < 1 ? 1 : zoom;
    zoom = zoom > MAX_ZOOM ? MAX_ZOOM : zoom;
    float size = (float)zoom;
    return (page){.legend = legend,
                  .canvas = canvas,
                  .zoom = zoom,
                  .left = MARGIN * zoom,
                  .right = (int)legend->columns - MARGIN * zoom,
                  .baseline = TITLE_BASELINE * zoom,
                  .heading = {1.5F * size, 1.45F, INK_HEX},
                  .body = {size, 1.25F, INK_HEX},
                  .faint = {size, 1.2F, FAINT_INK_HEX}};
}

static void next_line(page *sheet) {
    sheet->baseline += LINE_HEIGHT * sheet->zoom;
}

static void write_at(const page *sheet, const text_style *style, int x, const char *text) {
    text_draw(sheet->canvas, style, x, sheet->baseline, sheet->right - x, text);
}

// ---- Heading ------------------------------------------------------------------------------------

/// Draws the bar on the current line with its label before it, against the right margin.
/// @return Where it starts.
static int draw_scale_bar(const page *sheet) {
    const render_view *view = &sheet->legend->map->view;
    int room = (sheet->right - sheet->left) / 3;
    room = room < SCALE_BAR_ROOM * sheet->zoom ? room : SCALE_BAR_ROOM * sheet->zoom;
    double length = round_number_below(room * view->step);
    int width = (int)lround(length / view->step);
    int height = SCALE_BAR_HEIGHT * sheet->zoom;
    pixel_box bar = {sheet->right - width, sheet->baseline - height - sheet->zoom, width, height};
    canvas_fill(sheet->canvas, bar, INK_HEX);
    for (int part = 1; part < SCALE_BAR_PARTS; part += 2) {
        int from = width * part / SCALE_BAR_PARTS;
        int to = width * (part + 1) / SCALE_BAR_PARTS - (part + 1 == SCALE_BAR_PARTS) * sheet->zoom;
        pixel_box hollow = {bar.x + from, bar.y + sheet->zoom, to - from, height - 2 * sheet->zoom};
        canvas_fill(sheet->canvas, hollow, PANEL_HEX);
    }
    char label[LABEL_BYTES];
    snprintf(label, sizeof label, "%.10g %s", length, length == 1 ? "unit" : "units");
    int x = bar.x - WORD_GAP * sheet->zoom - text_width(&sheet->body, label);
    write_at(sheet, &sheet->body, x, label);
    return x;
}

static void draw_title(page *sheet) {
    const char *title = sheet->legend->title;
    render_canvas nowhere = {.rows = 0};
    page trial = *sheet;
    trial.canvas = &nowhere;
    int title_end = sheet->left + text_width(&sheet->heading, title);
    write_at(sheet, &sheet->heading, sheet->left, title);
    if (title_end + WORD_GAP * sheet->zoom > draw_scale_bar(&trial)) {
        next_line(sheet);
    }
    draw_scale_bar(sheet);
}

// The facts flow like words, onto more lines under a narrow map.
static void draw_facts(page *sheet) {
    const render_view *view = &sheet->legend->map->view;
    char facts[4][LABEL_BYTES];
    snprintf(facts[0], LABEL_BYTES, "seed %s", sheet->legend->seed);
    snprintf(facts[1], LABEL_BYTES, "x %.14g to %.14g", view->x,
             view->x + view->columns * view->step);
    snprintf(facts[2], LABEL_BYTES, "y %.14g to %.14g", view->y, view->y + view->rows * view->step);
    snprintf(facts[3], LABEL_BYTES, "step %.6g", view->step);
    next_line(sheet);
    int x = sheet->left;
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++) {
        int width = text_width(&sheet->faint, facts[i]);
        if (x > sheet->left && x + width > sheet->right) {
            next_line(sheet);
            x = sheet->left;
        }
        write_at(sheet, &sheet->faint, x, facts[i]);
        x += width + MARGIN * sheet->zoom;
    }
}

static void draw_rule(page *sheet) {
    sheet->baseline += LINE_HEIGHT * 2 / 3 * sheet->zoom;
    pixel_box rule = {sheet->left, sheet->baseline, sheet->right - sheet->left, sheet->zoom};
    canvas_fill(sheet->canvas, rule, RULE_HEX);
    sheet->baseline += TICK_HEIGHT * sheet->zoom;
}

// ---- Key to biomes ------------------------------------------------------------------------------

static void format_share(const render_legend *legend, uint32_t biome, char *label) {
    const render_view *view = &legend->map->view;
    uint64_t count = legend->biome_counts ? legend->biome_counts[biome] : 0;
    double percent = 100 * (double)count / view->columns / view->rows;
    if (count == 0) {
        snprintf(label, LABEL_BYTES, "-");
    } else if (percent < 0.1) {
        snprintf(label, LABEL_BYTES, "<0.1%%");
    } else {
        snprintf(label, LABEL_BYTES, "%.1f%%", percent);
    }
}

static int share_room(const page *sheet) {
    return text_width(&sheet->faint, "100.0%") + WORD_GAP / 2 * sheet->zoom;
}

static int name_indent(const page *sheet) {
    return (SWATCH_SIDE + WORD_GAP) * sheet->zoom;
}

static void draw_biome(const page *sheet, uint32_t index, int x, int width) {
    const biome_style *biome = &sheet->legend->map->biomes[index];
    int zoom = sheet->zoom;
    int side = SWATCH_SIDE * zoom;
    int top = sheet->baseline + 2 * zoom - side;
    pixel_box frame = {x - zoom, top - zoom, side + 2 * zoom, side + 2 * zoom};
    canvas_fill(sheet->canvas, frame, RULE_HEX);
    canvas_fill(sheet->canvas, (pixel_box){x, top, side, side}, biome->hex);
    text_draw(sheet->canvas, &sheet->body, x + name_indent(sheet), sheet->baseline,
              width - name_indent(sheet) - share_room(sheet), biome->name);
    char share[LABEL_BYTES];
    format_share(sheet->legend, index, share);
    write_at(sheet, &sheet->faint, x + width - text_width(&sheet->faint, share), share);
}

static int biome_entry_width(const page *sheet) {
    const render_map *map = sheet->legend->map;
    int widest = 0;
    for (uint32_t i = 0; i < map->biome_count; i++) {
        int width = text_width(&sheet->body, map->biomes[i].name);
        widest = width > widest ? width : widest;
    }
    widest = widest < MAX_NAME_WIDTH * sheet->zoom ? widest : MAX_NAME_WIDTH * sheet->zoom;
    int width = name_indent(sheet) + widest + share_room(sheet);
    return width < sheet->right - sheet->left ? width : sheet->right - sheet->left;
}

// Biomes run down each column in the recipe's order.
static void draw_biome_key(page *sheet) {
    int count = (int)sheet->legend->map->biome_count;
    int width = biome_entry_width(sheet);
    int gap = COLUMN_GAP * sheet->zoom;
    int columns = (sheet->right - sheet->left + gap) / (width + gap);
    int lines = (count + columns - 1) / columns;
    int pitch = (sheet->right - sheet->left + gap) / columns;
    for (int line = 0; line < lines; line++) {
        next_line(sheet);
        for (int i = line; i < count; i += lines) {
            draw_biome(sheet, (uint32_t)i, sheet->left + i / lines * pitch, width);
        }
    }
}

// ---- Key to values ------------------------------------------------------------------------------

static void draw_ticks(const page *sheet, pixel_box bar) {
    const double *range = sheet->legend->map->view.range;
    double span = range[1] - range[0];
    double spacing = round_number_below(span * TICK_ROOM * sheet->zoom / bar.width);
    double first = ceil(range[0] / spacing);
    int free_from = 0;
    for (int i = 0; i <= bar.width && (first + i) * spacing <= range[1] + span * 1e-9; i++) {
        double value = (first + i) * spacing + 0.0; // Adding zero turns -0 into 0.
        int x = bar.x + (int)lround((value - range[0]) / span * (bar.width - sheet->zoom));
        pixel_box tick = {x, bar.y + bar.height, sheet->zoom, TICK_HEIGHT * sheet->zoom};
        canvas_fill(sheet->canvas, tick, FAINT_INK_HEX);
        char label[LABEL_BYTES];
        snprintf(label, sizeof label, "%.8g", value);
        int width = text_width(&sheet->faint, label);
        int start = x - width / 2 < sheet->left ? sheet->left : x - width / 2;
        start = start + width > sheet->right ? sheet->right - width : start;
        if (start >= free_from) {
            write_at(sheet, &sheet->faint, start, label);
            free_from = start + width + WORD_GAP * sheet->zoom;
        }
    }
}

static void draw_ramp_key(page *sheet) {
    const render_map *map = sheet->legend->map;
    int width = sheet->right - sheet->left;
    width = width < RAMP_WIDTH * sheet->zoom ? width : RAMP_WIDTH * sheet->zoom;
    pixel_box bar = {sheet->left, sheet->baseline + WORD_GAP * sheet->zoom, width,
                     RAMP_HEIGHT * sheet->zoom};
    for (int i = 0; i < width; i++) {
        uint32_t hex = map->ramp[i * (RAMP_STEPS - 1) / (width - 1)];
        canvas_fill(sheet->canvas, (pixel_box){bar.x + i, bar.y, 1, bar.height}, hex);
    }
    sheet->baseline = bar.y + bar.height;
    next_line(sheet);
    draw_ticks(sheet, bar);
}

// ---- The whole panel ----------------------------------------------------------------------------

/// @return The panel's height.
static int draw_panel(const render_legend *legend, const render_canvas *canvas) {
    page sheet = page_for(legend, canvas);
    draw_title(&sheet);
    draw_facts(&sheet);
    draw_rule(&sheet);
    if (legend->map->view.channel) {
        next_line(&sheet);
        write_at(&sheet, &sheet.body, sheet.left, legend->map->view.channel);
    }
    if (legend->map->mode == MAP_VALUES) {
        draw_ramp_key(&sheet);
    } else {
        draw_biome_key(&sheet);
    }
    return sheet.baseline + MARGIN * sheet.zoom;
}

uint32_t render_legend_rows(const render_legend *legend) {
    const render_canvas nowhere = {.rows = 0};
    return (uint32_t)draw_panel(legend, &nowhere);
}

void render_background(const render_canvas *canvas) {
    pixel_box all = {(int)canvas->column, (int)canvas->row, (int)canvas->columns,
                     (int)canvas->rows};
    canvas_fill(canvas, all, PANEL_HEX);
}

void render_legend_draw(const render_legend *legend, const render_canvas *canvas) {
    render_background(canvas);
    draw_panel(legend, canvas);
}
