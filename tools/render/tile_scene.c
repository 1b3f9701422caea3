// Paints tiles close up: ground, its markings, light, shadows, and then all that stands up.
#include "render/tiles.h"

/// Below this many pixels to a tile, markings on soil would be mere noise.
enum { LEAST_MARKED_SIDE = 7 };

static void paint_soil(const tile_window *window, const paint_target *target) {
    color *pixel = target->colors;
    for (int row = target->box.y; row < target->box.y + target->box.height; row++) {
        cell_offset north = row_offset(window, row);
        for (int column = target->box.x; column < target->box.x + target->box.width; column++) {
            *pixel++ = soil_color(window, column_offset(window, column), north);
        }
    }
}

/// Light runs smoothly from the centre of one tile to the next.
static color light_at(const tile_window *window, cell_offset east, cell_offset north) {
    int column = east.cell - (east.within < 0.5F);
    int row = north.cell - (north.within < 0.5F);
    float u = east.within + (east.within < 0.5F ? 0.5F : -0.5F);
    float v = north.within + (north.within < 0.5F ? 0.5F : -0.5F);
    return color_mix(color_mix(style_at(window, column, row)->light,
                               style_at(window, column + 1, row)->light, u),
                     color_mix(style_at(window, column, row + 1)->light,
                               style_at(window, column + 1, row + 1)->light, u),
                     v);
}

static void apply_light(const tile_window *window, const paint_target *target) {
    color *pixel = target->colors;
    for (int row = target->box.y; row < target->box.y + target->box.height; row++) {
        cell_offset north = row_offset(window, row);
        for (int column = target->box.x; column < target->box.x + target->box.width;
             column++, pixel++) {
            *pixel = color_lit(*pixel, light_at(window, column_offset(window, column), north));
        }
    }
}

static unsigned joins_at(const tile_window *window, int column, int row) {
    unsigned joins = 0;
    for (int south = -1; south <= 1; south++) {
        for (int east = -1; east <= 1; east++) {
            bool is_block =
                style_at(window, column + east, row - south)->top->shape->form == SPRITE_BLOCK;
            joins |= is_block ? sprite_join(east, south) : 0;
        }
    }
    return joins;
}

/// At a border, a soil's markings could land on its neighbour.
static bool shows_markings(const tile_window *window, int column, int row) {
    const cell_style *style = style_at(window, column, row);
    if (style->ground->form == SPRITE_PAVING || sprite_spreads(style->ground)) {
        return true;
    }
    int strangers = (style_at(window, column - 1, row)->soil != style->soil) +
                    (style_at(window, column + 1, row)->soil != style->soil) +
                    (style_at(window, column, row - 1)->soil != style->soil) +
                    (style_at(window, column, row + 1)->soil != style->soil);
    return strangers < 2 && window->map->view.step * LEAST_MARKED_SIDE <= 1;
}

static sprite_cell cell_at(const tile_window *window, int column, int row) {
    const render_view *view = &window->map->view;
    sprite_cell cell = {.side = 1 / view->step, .x = window->x + column, .y = window->y + row};
    cell.left = ((double)cell.x - view->x) / view->step;
    cell.top = view->rows - ((double)cell.y + 1 - view->y) / view->step;
    return cell;
}

static void paint_layer(const tile_window *window, const paint_target *target, sprite_layer layer) {
    int west = column_offset(window, target->box.x).cell - SPRITE_REACH;
    int east = column_offset(window, target->box.x + target->box.width - 1).cell + SPRITE_REACH;
    int north = row_offset(window, target->box.y).cell + SPRITE_REACH;
    int south = row_offset(window, target->box.y + target->box.height - 1).cell - SPRITE_REACH;
    for (int row = north; row >= south; row--) {
        for (int column = west; column <= east; column++) {
            const cell_style *style = style_at(window, column, row);
            sprite_cell cell = cell_at(window, column, row);
            if (layer == SPRITE_MARKINGS && shows_markings(window, column, row)) {
                cell.tint = style->tint;
                sprite_paint(target, style->ground, &cell, layer);
            } else if (layer != SPRITE_MARKINGS && !sprite_is_ground(style->top->shape)) {
                cell.tint = style->top->tint;
                cell.joins = joins_at(window, column, row);
                sprite_paint(target, style->top->shape, &cell, layer);
            }
        }
    }
}

// Hill shading falls on the ground alone, and the dark of a mine on everything.
void scene_paint(const tile_window *window, const paint_target *target) {
    bool is_underground = window->map->view.level > 0;
    paint_soil(window, target);
    paint_layer(window, target, SPRITE_MARKINGS);
    if (!is_underground) {
        apply_light(window, target);
    }
    paint_layer(window, target, SPRITE_SHADOW);
    paint_layer(window, target, SPRITE_BODY);
    if (is_underground) {
        apply_light(window, target);
    }
}
