// Draws with tools/render into the layouts that browsers take.
#include "bridge.h"
#include "render/map.h"

enum { RGBA_BYTES = 4, OPAQUE = 255 };

/// An instance of the module has one thread.
static render_scratch scratch;

fwl_status bridge_map_create(const bridge_view *view, fwl_context *context, render_map **map,
                             fwl_error *error) {
    const fwl_grid *grid = view->grid;
    const render_view whole = {.world = view->world,
                               .x = grid->x,
                               .y = grid->y,
                               .step = grid->step,
                               .columns = grid->columns,
                               .rows = grid->rows,
                               .grid_flags = grid->flags,
                               .level = grid->level,
                               .cut = (render_cut)view->cut,
                               .z = view->z,
                               .direction = {view->direction[0], view->direction[1]},
                               .channel = view->channel,
                               .range = {view->range[0], view->range[1]},
                               .is_globe = view->is_globe,
                               .shows_types = view->is_globe,
                               .calibrated = view->calibrated,
                               .is_rough = view->is_rough,
                               .tileset = view->tileset};
    const fwl_status status = view->tileset && render_shows_tiles(&whole)
                                  ? tileset_paint_placeholders(view->tileset, error)
                                  : FWL_OK;
    return status == FWL_OK ? render_map_create(&whole, context, map, error) : status;
}

const tileset_image *bridge_tileset_image(const tileset *set, uint32_t index) {
    return index < set->image_count ? &set->images[index] : NULL;
}

const char *bridge_tileset_missing(const tileset *set, uint32_t nth) {
    return nth + 1 < set->placeholder_count
               ? entry_name(set->world, FWL_KIND_TILE, set->placeholders[nth].tile)
               : NULL;
}

const double *bridge_map_range(const render_map *map) {
    return map->view.range;
}

double bridge_map_relief_step(const render_map *map) {
    return map->relief_step;
}

fwl_status bridge_draw(const render_map *map, fwl_context *context, uint8_t *pixels,
                       fwl_error *error) {
    const render_canvas canvas = {.columns = map->view.columns,
                                  .rows = map->view.rows,
                                  .row_stride = (size_t)map->view.columns * RENDER_PIXEL_BYTES,
                                  .pixels = pixels};
    fwl_status status = render_map_draw(map, context, &scratch, &canvas, NULL, error);
    // Widening from the end overwrites only what has been moved.
    for (size_t i = (size_t)canvas.columns * canvas.rows; i-- > 0;) {
        pixels[i * RGBA_BYTES + RENDER_PIXEL_BYTES] = OPAQUE;
        for (size_t part = RENDER_PIXEL_BYTES; part-- > 0;) {
            pixels[i * RGBA_BYTES + part] = pixels[i * RENDER_PIXEL_BYTES + part];
        }
    }
    return status;
}

static uint32_t at_most(uint32_t value, uint32_t limit) {
    return value < limit ? value : limit;
}

fwl_status bridge_ground_colors(const render_map *map, fwl_context *context, const fwl_grid *grid,
                                uint8_t *colors, fwl_error *error) {
    for (uint32_t row = 0; row < grid->rows; row += RENDER_BLOCK_ROWS) {
        for (uint32_t column = 0; column < grid->columns; column += RENDER_BLOCK_COLUMNS) {
            fwl_grid block = *grid;
            block.first_column += column;
            block.first_row += row;
            block.columns = at_most(grid->columns - column, RENDER_BLOCK_COLUMNS);
            block.rows = at_most(grid->rows - row, RENDER_BLOCK_ROWS);
            fwl_status status = terrain_sample(map, context, &block, &scratch.grid, error);
            if (status != FWL_OK) {
                return status;
            }
            terrain_tint(map, &scratch.grid, block.columns * block.rows);
            for (uint32_t i = 0; i < block.columns * block.rows; i++) {
                size_t at = (size_t)(row + i / block.columns) * grid->columns + column;
                color_store(&map->encoder, scratch.grid.dry[i], 0.5F,
                            colors + (at + i % block.columns) * RENDER_PIXEL_BYTES);
            }
        }
    }
    return FWL_OK;
}
