// Draws a channel that depends on x alone as a graph, filled with the colours of the ramp.
#include "render/legend_layout.h"
#include "render/number_format.h"
#include "render/ring/ring.h"

enum { ROWS_PER_RULE = 90, LEAST_ROWS_FOR_RULES = 64, LABEL_INSET = 5 };

/// The share of the picture's height that lies above the range, and again below it.
static const double PADDING = 0.06;

fwl_status graph_calibrate(render_map *map, fwl_context *context, fwl_error *error) {
    render_view *view = &map->view;
    if (view->range[0] != view->range[1]) {
        return FWL_OK;
    }
    fwl_status status = render_ring_extremes(view->world, context, view->channel, view->x,
                                             view->columns * view->step, view->range, error);
    if (view->range[0] == view->range[1]) {
        view->range[1] += fmax(1, fabs(view->range[0]));
    }
    return status;
}

static double row_of(const render_view *view, double value) {
    double share = (value - view->range[0]) / (view->range[1] - view->range[0]);
    return view->rows * (1 - PADDING - share * (1 - 2 * PADDING));
}

static void draw_rules(const render_view *view, const render_canvas *block, bool as_labels) {
    const text_style style = {1, INK_HEX};
    double span = view->range[1] - view->range[0];
    double spacing = round_number_below(span * fmin(1, (double)ROWS_PER_RULE / view->rows));
    double first = ceil(view->range[0] / spacing);
    for (uint32_t i = 0; i < view->rows && (first + i) * spacing <= view->range[1]; i++) {
        double value = (first + i) * spacing + 0.0; // Adding zero turns -0 into 0.
        int row = (int)row_of(view, value);
        if (as_labels) {
            text_draw(block, &style, LABEL_INSET, row - LABEL_INSET, (int)view->columns,
                      format_number(value, 8).text);
        } else {
            canvas_fill(block, (pixel_box){0, row, (int)view->columns, 1}, RULE_HEX);
        }
    }
}

/// `values` are the pixel's samples, and the first of the next.
static void draw_column(const render_map *map, const render_canvas *block, int column,
                        const float *values) {
    const render_view *view = &map->view;
    double tops[RING_SAMPLES + 1];
    double highest = INFINITY;
    double lowest = -INFINITY;
    for (int i = 0; i <= RING_SAMPLES; i++) {
        tops[i] = fmin(fmax(row_of(view, values[i]), -2), view->rows + 2.0);
        highest = fmin(highest, tops[i]);
        lowest = fmax(lowest, tops[i]);
    }
    for (int row = (int)block->row; row < (int)(block->row + block->rows); row++) {
        float cover = 0;
        for (int i = 0; i < RING_SAMPLES; i++) {
            cover += clamp_unit((float)(row + 1 - tops[i])) / RING_SAMPLES;
        }
        double share = (1 - PADDING - (row + 0.5) / view->rows) / (1 - 2 * PADDING);
        canvas_blend(block, column, row,
                     map->ramp[lroundf(clamp_unit((float)share) * (RAMP_STEPS - 1))], cover);
        double off_line = fmax(highest - (row + 0.5), row + 0.5 - lowest);
        canvas_blend(block, column, row, INK_HEX, 0.7F * clamp_unit((float)(1 - off_line)));
    }
}

fwl_status graph_draw(const render_map *map, fwl_context *context, const render_canvas *block,
                      fwl_error *error) {
    const render_view *view = &map->view;
    float values[RENDER_BLOCK_COLUMNS * RING_SAMPLES + 1];
    fwl_status status = ring_read_row(
        context, map->info.circumference, map->channel, view->x + block->column * view->step,
        view->step / RING_SAMPLES, block->columns * RING_SAMPLES + 1, values, error);
    if (status != FWL_OK) {
        return status;
    }
    bool has_rules = view->rows >= LEAST_ROWS_FOR_RULES;
    render_background(block);
    if (has_rules) {
        draw_rules(view, block, false);
    }
    for (uint32_t i = 0; i < block->columns; i++) {
        draw_column(map, block, (int)(block->column + i), &values[(size_t)i * RING_SAMPLES]);
    }
    if (has_rules) {
        draw_rules(view, block, true);
    }
    return FWL_OK;
}
