// Draws resources in a side view, as the sprites of their tiles.
#include "render/ring/ring.h"

/// Sizes in tiles. A tree holds one tile, but is drawn as tall as a game would draw it.
static const double TREE_SIDE = 3.2;
static const double LARGEST_SCALE = 2;
static const double LEAST_TREE_PIXELS = 5;
static const double LEAST_PIXELS = 5;
/// How far down its cell a sprite stands, less enough to hide its foot in a slope.
static const double FOOT = 0.82;

static double side_in_pixels(const render_map *map, bool as_tree, double scale) {
    scale = fmin(fmax(scale, 1 / LARGEST_SCALE), LARGEST_SCALE);
    return scale * (as_tree ? fmax(TREE_SIDE / map->view.step, LEAST_TREE_PIXELS)
                            : fmax(1 / map->view.step, LEAST_PIXELS));
}

/// The view's west edge, in a lap that keeps the block well inside the world.
static double west_edge(const render_map *map, uint32_t column) {
    double x = map->ring->x + column * map->view.step;
    return map->ring->x - round(x / map->info.circumference) * map->info.circumference;
}

fwl_status side_props_list(const render_map *map, fwl_context *context, ring_scratch *scratch,
                           const render_canvas *block, fwl_error *error) {
    const render_view *view = &map->view;
    scratch->prop_count = 0;
    if (view->step > COARSEST_PROP_STEP) {
        return FWL_OK;
    }
    double reach = (SPRITE_REACH + 1) * side_in_pixels(map, true, LARGEST_SCALE) * view->step;
    fwl_area area = {
        .size = sizeof area,
        .kind = FWL_KIND_RESOURCE,
        .x = west_edge(map, block->column) + block->column * view->step - reach,
        .y = fmax(view->y + (view->rows - block->row - block->rows) * view->step - reach,
                  -FWL_MAX_COORDINATE),
        .width = block->columns * view->step + 2 * reach};
    area.height = fmin(block->rows * view->step + 2 * reach, FWL_MAX_COORDINATE - area.y);
    fwl_list list = {.size = sizeof list,
                     .element_size = sizeof *scratch->props,
                     .elements = scratch->props,
                     .capacity = MOST_PROPS};
    fwl_status status = fwl_list_features(context, &area, &list, error);
    scratch->prop_count = (uint32_t)(list.count < MOST_PROPS ? list.count : MOST_PROPS);
    return status;
}

static void paint_prop(const render_map *map, const paint_target *target, const fwl_feature *prop,
                       bool is_buried) {
    const render_view *view = &map->view;
    const resource_style *style = &map->ring->resources[prop->index];
    bool is_plant = !is_buried && style->shape->form == SPRITE_PLANT;
    double side = side_in_pixels(map, is_plant && is_tree(style->shape), prop->scale);
    double middle = (prop->x + 0.5 - west_edge(map, (uint32_t)target->box.x)) / view->step;
    double base = view->rows - (prop->y - (is_plant ? 0.4 : 0) - view->y) / view->step;
    sprite_cell cell = {.left = middle - side / 2,
                        .top = is_buried ? base - 0.5 / view->step - side / 2
                                         : base - side * (is_plant ? FOOT : 1),
                        .side = side,
                        .x = (int64_t)render_wrap(prop->x, map->info.circumference),
                        .y = (int64_t)prop->y,
                        .tint = style->tint};
    for (sprite_layer layer = 0; layer < SPRITE_LAYER_COUNT; layer++) {
        if (layer != SPRITE_SHADOW) {
            sprite_paint(target, style->shape, &cell, layer);
        }
    }
}

void side_props_paint(const render_map *map, const ring_scratch *scratch,
                      const paint_target *target, bool buried) {
    for (uint32_t i = 0; i < scratch->prop_count; i++) {
        const fwl_feature *prop = &scratch->props[i];
        if ((prop->y + 1 <= ceilf(prop->height)) == buried) {
            paint_prop(map, target, prop, buried);
        }
    }
}
