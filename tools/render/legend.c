// Lays out and draws the panel under a map: title, scale bar, and a key to the colours.
#include "render/canvas.h"
#include "render/legend_layout.h"
#include "render/map.h"
#include "render/number_format.h"

#include <stdio.h>
#include <string.h>

enum { MOST_FACTS = 5 };

static legend_layout start_layout(const render_legend *legend, const render_canvas *canvas) {
    int zoom = (int)(legend->columns / COLUMNS_PER_ZOOM);
    int zoom_by_rows = (int)(legend->map->view.rows / ROWS_PER_ZOOM);
    zoom = zoom > zoom_by_rows ? zoom_by_rows : zoom;
    zoom = zoom < 1 ? 1 : zoom;
    zoom = zoom > MAX_ZOOM ? MAX_ZOOM : zoom;
    float size = (float)zoom;
    return (legend_layout){.legend = legend,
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
static int draw_scale_bar(const legend_layout *layout) {
    const render_view *view = &layout->legend->map->view;
    int room = (layout->right - layout->left) / 3;
    room = room < SCALE_BAR_ROOM * layout->zoom ? room : SCALE_BAR_ROOM * layout->zoom;
    double length = round_number_below(room * view->step);
    int width = (int)lround(length / view->step);
    int height = SCALE_BAR_HEIGHT * layout->zoom;
    pixel_box bar = {layout->right - width, layout->baseline - height - layout->zoom, width,
                     height};
    canvas_fill(layout->canvas, bar, INK_HEX);
    for (int part = 1; part < SCALE_BAR_PARTS; part += 2) {
        int from = width * part / SCALE_BAR_PARTS;
        int to =
            width * (part + 1) / SCALE_BAR_PARTS - (part + 1 == SCALE_BAR_PARTS) * layout->zoom;
        pixel_box hollow = {bar.x + from, bar.y + layout->zoom, to - from,
                            height - 2 * layout->zoom};
        canvas_fill(layout->canvas, hollow, PANEL_HEX);
    }
    char label[LABEL_BYTES];
    snprintf(label, sizeof label, "%s %s", format_number(length, 10).text,
             length == 1 ? "unit" : "units");
    int x = bar.x - WORD_GAP * layout->zoom - text_width(&layout->body, label);
    write_at(layout, &layout->body, x, label);
    return x;
}

static void draw_title(legend_layout *layout) {
    const char *title = layout->legend->title;
    render_canvas nowhere = {.rows = 0};
    legend_layout trial = *layout;
    trial.canvas = &nowhere;
    int title_end = layout->left + text_width(&layout->heading, title);
    write_at(layout, &layout->heading, layout->left, title);
    if (title_end + WORD_GAP * layout->zoom > draw_scale_bar(&trial)) {
        next_line(layout);
    }
    draw_scale_bar(layout);
}

/// A zoom of 24 makes a step with endless digits, and tiles need no more than two.
static double far_edge(const render_map *map, double start, uint32_t pixels) {
    double edge = start + pixels * map->view.step;
    bool is_rounded = map->mode == MAP_MOSAIC || map->mode == MAP_SPRITES || map->mode == MAP_SIDE;
    return is_rounded ? round(edge * 100) / 100 : edge;
}

/// To the power of ten that is just over a pixel, since a section ends up to a pixel late.
static double round_for(const render_view *view, double coordinate) {
    const double unit = pow(10, fmin(ceil(log10(view->step)), 0));
    return round(coordinate / unit) * unit + 0.0; // Adding zero turns -0 into 0.
}

/// @return How many there are.
static size_t list_facts(const render_legend *legend, char facts[MOST_FACTS][LABEL_BYTES]) {
    const render_map *map = legend->map;
    const render_view *view = &map->view;
    size_t count = 0;
    snprintf(facts[count++], LABEL_BYTES, "seed %s", legend->seed);
    if (map->mode == MAP_GLOBE) {
        snprintf(facts[count++], LABEL_BYTES, "circumference %s",
                 format_number(map->info.circumference, 14).text);
        snprintf(facts[count++], LABEL_BYTES, "x runs clockwise from the top");
        return count;
    }
    if (view->cut == RENDER_SECTION) {
        const double length = view->columns * view->step;
        snprintf(facts[count++], LABEL_BYTES, "from %s,%s to %s,%s",
                 format_number(view->x, 14).text, format_number(view->y, 14).text,
                 format_number(round_for(view, view->x + length * view->direction[0]), 14).text,
                 format_number(round_for(view, view->y + length * view->direction[1]), 14).text);
        snprintf(facts[count++], LABEL_BYTES, "z %s to %s", format_number(view->z, 14).text,
                 format_number(round_for(view, view->z + view->rows * view->step), 14).text);
        snprintf(facts[count++], LABEL_BYTES, "step %s", format_number(view->step, 6).text);
        return count;
    }
    snprintf(facts[count++], LABEL_BYTES, "x %s to %s", format_number(view->x, 14).text,
             format_number(far_edge(map, view->x, view->columns), 14).text);
    if (map->mode != MAP_GRAPH) {
        snprintf(facts[count++], LABEL_BYTES, "y %s to %s", format_number(view->y, 14).text,
                 format_number(far_edge(map, view->y, view->rows), 14).text);
    }
    snprintf(facts[count++], LABEL_BYTES, "step %s", format_number(view->step, 6).text);
    if (view->cut == RENDER_SLICE) {
        snprintf(facts[count++], LABEL_BYTES, "z %s", format_number(view->z, 14).text);
    } else if (view->level > 0) {
        snprintf(facts[count++], LABEL_BYTES, "level %u", view->level);
    }
    return count;
}

// The facts flow like words, onto more lines under a narrow map.
static void draw_facts(legend_layout *layout) {
    char facts[MOST_FACTS][LABEL_BYTES];
    size_t count = list_facts(layout->legend, facts);
    next_line(layout);
    int x = layout->left;
    for (size_t i = 0; i < count; i++) {
        int width = text_width(&layout->faint, facts[i]);
        if (x > layout->left && x + width > layout->right) {
            next_line(layout);
            x = layout->left;
        }
        write_at(layout, &layout->faint, x, facts[i]);
        x += width + MARGIN * layout->zoom;
    }
}

static void draw_rule(legend_layout *layout) {
    layout->baseline += LINE_HEIGHT * 2 / 3 * layout->zoom;
    pixel_box rule = {layout->left, layout->baseline, layout->right - layout->left, layout->zoom};
    canvas_fill(layout->canvas, rule, RULE_HEX);
    layout->baseline += TICK_HEIGHT * layout->zoom;
}

// ---- Key to values ------------------------------------------------------------------------------

static void draw_ticks(const legend_layout *layout, pixel_box bar) {
    const double *range = layout->legend->map->view.range;
    double span = range[1] - range[0];
    double spacing = round_number_below(span * TICK_ROOM * layout->zoom / bar.width);
    double first = ceil(range[0] / spacing);
    int free_from = 0;
    for (int i = 0; i <= bar.width && (first + i) * spacing <= range[1] + span * 1e-9; i++) {
        double value = (first + i) * spacing + 0.0; // Adding zero turns -0 into 0.
        int x = bar.x + (int)lround((value - range[0]) / span * (bar.width - layout->zoom));
        pixel_box tick = {x, bar.y + bar.height, layout->zoom, TICK_HEIGHT * layout->zoom};
        canvas_fill(layout->canvas, tick, FAINT_INK_HEX);
        number_label label = format_number(value, 8);
        int width = text_width(&layout->faint, label.text);
        int start = x - width / 2 < layout->left ? layout->left : x - width / 2;
        start = start + width > layout->right ? layout->right - width : start;
        if (start >= free_from) {
            write_at(layout, &layout->faint, start, label.text);
            free_from = start + width + WORD_GAP * layout->zoom;
        }
    }
}

static void draw_ramp_key(legend_layout *layout) {
    const render_map *map = layout->legend->map;
    int width = layout->right - layout->left;
    width = width < RAMP_WIDTH * layout->zoom ? width : RAMP_WIDTH * layout->zoom;
    pixel_box bar = {layout->left, layout->baseline + WORD_GAP * layout->zoom, width,
                     RAMP_HEIGHT * layout->zoom};
    for (int i = 0; i < width; i++) {
        uint32_t hex = map->ramp[i * (RAMP_STEPS - 1) / (width - 1)];
        canvas_fill(layout->canvas, (pixel_box){bar.x + i, bar.y, 1, bar.height}, hex);
    }
    layout->baseline = bar.y + bar.height;
    next_line(layout);
    draw_ticks(layout, bar);
}

// ---- Notes --------------------------------------------------------------------------------------

static void draw_notes(legend_layout *layout) {
    int x = layout->left;
    bool starts_paragraph = true;
    for (const char *rest = layout->legend->notes; *rest;) {
        size_t length = strcspn(rest, " \n");
        char word[LABEL_BYTES];
        snprintf(word, sizeof word, "%.*s", (int)length, rest);
        int width = text_width(&layout->body, word);
        if (starts_paragraph || x + width > layout->right) {
            next_line(layout);
            x = layout->left + (starts_paragraph ? 0 : MARGIN * layout->zoom);
        }
        write_at(layout, &layout->body, x, word);
        x += width + text_width(&layout->body, " ");
        starts_paragraph = rest[length] == '\n';
        rest += length + (rest[length] != '\0');
    }
}

// ---- The whole panel ----------------------------------------------------------------------------

/// @return The panel's height.
static int draw_panel(const render_legend *legend, const render_canvas *canvas) {
    legend_layout layout = start_layout(legend, canvas);
    draw_title(&layout);
    draw_facts(&layout);
    draw_rule(&layout);
    if (legend->map->view.channel) {
        next_line(&layout);
        write_at(&layout, &layout.body, layout.left, legend->map->view.channel);
    }
    if (legend->map->mode == MAP_SIDE) {
        legend_draw_biomes(&layout);
        draw_rule(&layout);
    }
    if (legend->map->mode == MAP_VALUES || legend->map->mode == MAP_GRAPH) {
        draw_ramp_key(&layout);
    } else if (render_map_tile_channel(legend->map)) {
        legend_draw_tiles(&layout);
    } else if (legend->map->mode != MAP_BIOMES && legend->map->material_count > 0) {
        legend_draw_materials(&layout);
    } else {
        legend_draw_biomes(&layout);
    }
    if (legend->map->marks.count > 0) {
        draw_rule(&layout);
        legend_draw_marks(&layout);
    }
    if (legend->notes && legend->notes[0]) {
        draw_rule(&layout);
        draw_notes(&layout);
    }
    return layout.baseline + MARGIN * layout.zoom;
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
