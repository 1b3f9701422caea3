// Paints on a canvas. Coordinates are those of the whole picture; what misses the canvas is cut.
#ifndef FARWOLD_RENDER_CANVAS_H
#define FARWOLD_RENDER_CANVAS_H

#include "render/render.h"

typedef struct pixel_box {
    int x;
    int y;
    int width;
    int height;
} pixel_box;

static inline pixel_box canvas_box(const render_canvas *canvas) {
    return (pixel_box){(int)canvas->column, (int)canvas->row, (int)canvas->columns,
                       (int)canvas->rows};
}

/// The samples under a canvas.
static inline fwl_grid canvas_grid(const render_view *view, const render_canvas *canvas) {
    return (fwl_grid){.size = sizeof(fwl_grid),
                      .flags = view->grid_flags,
                      .x = view->x,
                      .y = view->y,
                      .step = view->step,
                      .columns = canvas->columns,
                      .rows = canvas->rows,
                      .first_column = canvas->column,
                      .first_row = (int64_t)view->rows - canvas->row - canvas->rows,
                      .level = view->level};
}

/// @return What two boxes share; its width or height may be 0 or less.
pixel_box box_overlap(pixel_box a, pixel_box b);

/// @return The part of `box` that is on the canvas, as box_overlap does.
pixel_box canvas_clip(const render_canvas *canvas, pixel_box box);

/// `hex` is sRGB as 0xRRGGBB.
void canvas_fill(const render_canvas *canvas, pixel_box box, uint32_t hex);

/// Covers a share of one pixel, which must be on the canvas.
void canvas_blend(const render_canvas *canvas, int x, int y, uint32_t hex, float cover);

#endif
