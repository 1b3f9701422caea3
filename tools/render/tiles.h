// What the parts that draw tiles share: the tiles under a block of pixels, and their looks.
#ifndef FARWOLD_RENDER_TILES_H
#define FARWOLD_RENDER_TILES_H

#include "render/map.h"

/// The tiles under a block, with a margin. Cell (0, 0) is the south-west one.
typedef struct tile_window {
    const render_map *map;
    tile_scratch *scratch;
    int64_t x; ///< Of cell (0, 0), in the world.
    int64_t y;
    int columns;
    int rows;
} tile_window;

/// Where a pixel's centre lies along one axis.
typedef struct cell_offset {
    int cell;
    float within; ///< From 0 to 1.
} cell_offset;

/// Past the window's edge, this is the nearest cell.
static inline uint32_t window_index(const tile_window *window, int column, int row) {
    column = column < 0 ? 0 : column >= window->columns ? window->columns - 1 : column;
    row = row < 0 ? 0 : row >= window->rows ? window->rows - 1 : row;
    return (uint32_t)(row * window->columns + column);
}

static inline const cell_style *style_at(const tile_window *window, int column, int row) {
    return &window->scratch->styles[window_index(window, column, row)];
}

// The whole units of the origin are set aside, so that pixels stay exact far from it.
static inline cell_offset offset_along(double origin, double step, int64_t pixel, int64_t first) {
    double position = origin - floor(origin) + ((double)pixel + 0.5) * step;
    double whole = floor(position);
    return (cell_offset){(int)((int64_t)floor(origin) + (int64_t)whole - first),
                         (float)(position - whole)};
}

static inline cell_offset column_offset(const tile_window *window, int column) {
    return offset_along(window->map->view.x, window->map->view.step, column, window->x);
}

static inline cell_offset row_offset(const tile_window *window, int row) {
    const render_view *view = &window->map->view;
    return offset_along(view->y, view->step, (int64_t)view->rows - 1 - row, window->y);
}

/// Paints the window's ground, and what stands on it, over the whole target.
void scene_paint(const tile_window *window, const paint_target *target);

/// The colour of the ground at one point, with curved borders between soils.
color soil_color(const tile_window *window, cell_offset east, cell_offset north);

#endif
