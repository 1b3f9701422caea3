// Lays out and draws the panel under a map: title, scale bar, and a key to the colours.
#include "render/canvas.h"
#include "render/map.h"
#include "render/numeral.h"
#include "render/page.h"

#include <stdio.h>
#include <string.h>

enum { MOST_FACTS = 5 };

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
                  .heading = {1.375F * size, INK_HEX},
                  .body = {size, INK_HEX},
                  .faint = {size, FAINT_INK_HEX}};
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
    snprintf(label, sizeof label, "%s %s", numeral_of(length, 10).text,
             length == 1 ? "unit" : "units");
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

/// A zoom of 24 makes a step with endless digits, and tiles need no more than two.
static double far_edge(const render_map *map, double start, uint32_t pixels) {
    double edge = start + pixels * map->view.step;
    bool is_rounded = map->mode == MAP_MOSAIC || map->mode == MAP_SPRITES || map->mode == MAP_SIDE;
    return is_rounded ? round(edge * 100) / 100 : edge;
}

/// @return How many there are.
static size_t list_facts(const render_legend *legend, char facts[MOST_FACTS][LABEL_BYTES]) {
    const render_map *map = legend->map;
    const render_view *view = &map->view;
    size_t count = 0;
    snprintf(facts[count++], LABEL_BYTES, "seed %s", legend->seed);
    if (map->mode == MAP_GLOBE) {
        snprintf(facts[count++], LABEL_BYTES, "circumference %s",
                 numeral_of(map->info.circumference, 14).text);
        snprintf(facts[count++], LABEL_BYTES, "x runs clockwise from the top");
        return count;
    }
    snprintf(facts[count++], LABEL_BYTES, "x %s to %s", numeral_of(view->x, 14).text,
             numeral_of(far_edge(map, view->x, view->columns), 14).text);
    if (map->mode != MAP_GRAPH) {
        snprintf(facts[count++], LABEL_BYTES, "y %s to %s", numeral_of(view->y, 14).text,
                 numeral_of(far_edge(map, view->y, view->rows), 14).text);
    }
    snprintf(facts[count++], LABEL_BYTES, "step %s", numeral_of(view->step, 6).text);
    if (view->level > 0) {
        snprintf(facts[count++], LABEL_BYTES, "level %u", view->level);
    }
    return count;
}

// The facts flow like words, onto more lines under a narrow map.
static void draw_facts(page *sheet) {
    char facts[MOST_FACTS][LABEL_BYTES];
    size_t count = list_facts(sheet->legend, facts);
    next_line(sheet);
    int x = sheet->left;
    for (size_t i = 0; i < count; i++) {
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
        numeral label = numeral_of(value, 8);
        int width = text_width(&sheet->faint, label.text);
        int start = x - width / 2 < sheet->left ? sheet->left : x - width / 2;
        start = start + width > sheet->right ? sheet->right - width : start;
        if (start >= free_from) {
            write_at(sheet, &sheet->faint, start, label.text);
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

// ---- Notes --------------------------------------------------------------------------------------

static void draw_notes(page *sheet) {
    int x = sheet->left;
    bool starts_paragraph = true;
    for (const char *rest = sheet->legend->notes; *rest;) {
        size_t length = strcspn(rest, " \n");
        char word[LABEL_BYTES];
        snprintf(word, sizeof word, "%.*s", (int)length, rest);
        int width = text_width(&sheet->body, word);
        if (starts_paragraph || x + width > sheet->right) {
            next_line(sheet);
            x = sheet->left + (starts_paragraph ? 0 : MARGIN * sheet->zoom);
        }
        write_at(sheet, &sheet->body, x, word);
        x += width + text_width(&sheet->body, " ");
        starts_paragraph = rest[length] == '\n';
        rest += length + (rest[length] != '\0');
    }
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
    if (legend->map->mode == MAP_SIDE) {
        key_draw_biomes(&sheet);
        draw_rule(&sheet);
    }
    if (legend->map->mode == MAP_VALUES || legend->map->mode == MAP_GRAPH) {
        draw_ramp_key(&sheet);
    } else if (render_map_tile_channel(legend->map)) {
        key_draw_tiles(&sheet);
    } else {
        key_draw_biomes(&sheet);
    }
    if (legend->map->marks.count > 0) {
        draw_rule(&sheet);
        key_draw_marks(&sheet);
    }
    if (legend->notes && legend->notes[0]) {
        draw_rule(&sheet);
        draw_notes(&sheet);
    }
    return sheet.baseline + MARGIN * sheet.zoom;
}

uint32_t render_legend_rows(const render_legend *legend) {
    const render_canvas nowhere = {.rows = 0};
    return (uint32_t)draw_panel(legend, &nowhere);
}

void render_background(const render_canvas *canvas) {
    canvas_fill(canvas, canvas_box(canvas), PANEL_HEX);
}

void render_legend_draw(const render_legend *legend, const render_canvas *canvas) {
    render_background(canvas);
    draw_panel(legend, canvas);
}
