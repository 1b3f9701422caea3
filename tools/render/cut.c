// Cuts through a world's volume: samples a level slice or a cross-section, and draws its blocks.
#include "render/canvas.h"
#include "render/legend_layout.h"
#include "render/map.h"
#include "render/number_format.h"

#include <stdio.h>

enum {
    SKY_HEX = 0xCFE3F2,
    CAVE_HEX = 0x0B0D12,
    SKY = UINT16_MAX, ///< In place of a tile: air that is over the ground.
    TICK_PIXELS = 6,
    LABEL_INSET = 3,
    LABEL_ROWS = 11,
    PIXELS_PER_TICK = 160,
};

/// The share of the sky in a slice's pixel that shows the land far under it.
static const float HAZE = 0.72F;

// ---- Samples ------------------------------------------------------------------------------------

/// A section due east or north is one thin volume. In any other, each column is a volume.
static fwl_status fill_section(const render_view *view, fwl_context *context, const fwl_grid *grid,
                               fwl_output output, fwl_error *error) {
    const size_t bytes = output.type == FWL_TYPE_F32 ? sizeof(float) : sizeof(uint16_t);
    const bool is_east = view->direction[0] == 1 && view->direction[1] == 0;
    if (is_east || (view->direction[0] == 0 && view->direction[1] == 1)) {
        const fwl_volume wall = {.size = sizeof wall,
                                 .columns = is_east ? grid->columns : 1,
                                 .rows = is_east ? 1 : grid->columns,
                                 .slices = grid->rows,
                                 .x = view->x,
                                 .y = view->y,
                                 .z = view->z,
                                 .step = grid->step,
                                 .first_column = is_east ? grid->first_column : 0,
                                 .first_row = is_east ? 0 : grid->first_column,
                                 .first_slice = grid->first_row};
        return fwl_fill_volume(context, &wall, &output, 1, error);
    }
    output.row_stride = grid->columns * bytes;
    fwl_status status = FWL_OK;
    for (uint32_t i = 0; status == FWL_OK && i < grid->columns; i++) {
        const double along = (double)(grid->first_column + i) * grid->step;
        const fwl_volume column = {.size = sizeof column,
                                   .columns = 1,
                                   .rows = 1,
                                   .slices = grid->rows,
                                   .x = view->x + along * view->direction[0],
                                   .y = view->y + along * view->direction[1],
                                   .z = view->z,
                                   .step = grid->step,
                                   .first_slice = grid->first_row};
        status = fwl_fill_volume(context, &column, &output, 1, error);
        output.data = (char *)output.data + bytes;
        output.capacity -= bytes;
    }
    return status;
}

fwl_status view_fill(const render_view *view, fwl_context *context, const fwl_grid *grid,
                     const fwl_output *outputs, uint32_t count, fwl_error *error) {
    if (view->cut != RENDER_SECTION) {
        return fill_plane(context, grid, view->cut ? &view->z : NULL, outputs, count, error);
    }
    fwl_status status = FWL_OK;
    for (uint32_t n = 0; status == FWL_OK && n < count; n++) {
        status = fill_section(view, context, grid, outputs[n], error);
    }
    return status;
}

fwl_status render_section_heights(const fwl_world *world, fwl_context *context,
                                  const double line[4], double heights[2], fwl_error *error) {
    enum { PROBES = 256, SKY_UNITS = 16, LEAST_DEPTH = 32, SLAB = 16, DEEPEST = 4096 };
    const double length = hypot(line[2] - line[0], line[3] - line[1]);
    heights[0] = INFINITY;
    heights[1] = -INFINITY;
    fwl_status status = FWL_OK;
    for (int i = 0; status == FWL_OK && i <= PROBES; i++) {
        float ground = 0;
        float water = 0;
        const fwl_output outputs[] = {float_output(channel_index(world, "height"), &ground, 1),
                                      float_output(channel_index(world, "water"), &water, 1)};
        fwl_volume under = {.size = sizeof under,
                            .columns = 1,
                            .rows = 1,
                            .slices = 1,
                            .x = line[0] + (line[2] - line[0]) * i / PROBES,
                            .y = line[1] + (line[3] - line[1]) * i / PROBES};
        status = fwl_fill_volume(context, &under, outputs, 2, error);
        heights[0] = fmin(heights[0], floor((double)ground) - LEAST_DEPTH);
        heights[1] = fmax(heights[1], ceil((double)ground + water) + SKY_UNITS);
        // Down to a little under the deepest cave.
        under.z = floor((double)ground) - DEEPEST;
        while (status == FWL_OK && heights[0] > under.z) {
            uint32_t contents = 0;
            under.slices = (uint32_t)(heights[0] - under.z) + SLAB / 2;
            status = fwl_classify_volume(context, &under, &contents, error);
            if (!(contents & FWL_MAY_HOLD_CAVES)) {
                break;
            }
            heights[0] -= SLAB;
        }
    }
    // A long section would otherwise be too thin to label.
    heights[0] = fmin(heights[0], floor(heights[1] - length / 8));
    return status;
}

// ---- Blocks -------------------------------------------------------------------------------------

fwl_status blocks_prepare(render_map *map, fwl_error *error) {
    if (!has_blocks(map->view.world)) {
        *error = (fwl_error){.status = FWL_ERROR_NOT_FOUND};
        snprintf(error->cause, sizeof error->cause,
                 "this world has no blocks to draw; add \"caves\": {} to its recipe, or choose a "
                 "channel");
        snprintf(error->message, sizeof error->message, "%s", error->cause);
        return error->status;
    }
    map->channel = channel_index(map->view.world, "block");
    for (uint32_t i = 0; i < map->tile_count; i++) {
        if (world_entry(map->view.world, FWL_KIND_TILE, i).flags & FWL_ENTRY_EMPTY) {
            map->air = i;
            map->tiles[i].hex = CAVE_HEX;
        }
    }
    return FWL_OK;
}

static fwl_status sample_blocks(const render_map *map, fwl_context *context, grid_scratch *scratch,
                                const render_canvas *block, bool *has_sky, fwl_error *error) {
    const render_view *view = &map->view;
    const fwl_grid grid = canvas_grid(view, block);
    const bool is_section = view->cut == RENDER_SECTION;
    const fwl_output outputs[] = {
        index_output(map->channel, scratch->block, BLOCK_SAMPLES),
        float_output(map->channels.height, scratch->value, BLOCK_SAMPLES)};
    fwl_status status = view_fill(view, context, &grid, outputs, is_section ? 1 : 2, error);
    if (status == FWL_OK && is_section) {
        fwl_grid line = grid;
        line.rows = 1;
        status = view_fill(view, context, &line, &outputs[1], 1, error);
    }
    for (uint32_t i = 0; status == FWL_OK && i < grid.columns * grid.rows; i++) {
        const int64_t row = is_section ? grid.first_row + i / grid.columns : 0;
        const float height = scratch->value[is_section ? i % grid.columns : i];
        // Positions are rounded, so air a little under the ground's height may be over it.
        if (scratch->block[i] == map->air &&
            view->z + (double)row * grid.step + FWL_MIN_STEP >= height) {
            scratch->block[i] = SKY;
            *has_sky = true;
        }
    }
    return status;
}

fwl_status blocks_draw(const render_map *map, fwl_context *context, grid_scratch *scratch,
                       const render_canvas *block, uint64_t *tile_counts, fwl_error *error) {
    bool has_sky = false;
    fwl_status status = sample_blocks(map, context, scratch, block, &has_sky, error);
    const bool shows_land = has_sky && map->view.cut == RENDER_SLICE;
    if (status == FWL_OK && shows_land) {
        status = terrain_draw(map, context, scratch, block, NULL, error);
    }
    for (uint32_t row = 0; status == FWL_OK && row < block->rows; row++) {
        uint8_t *pixel = block->pixels + row * block->row_stride;
        const uint16_t *tile = &scratch->block[(size_t)(block->rows - 1 - row) * block->columns];
        for (uint32_t i = 0; i < block->columns; i++, pixel += RENDER_PIXEL_BYTES) {
            if (tile[i] != SKY) {
                color_store_hex(map->tiles[tile[i]].hex, pixel);
            } else if (shows_land) {
                canvas_blend(block, (int)(block->column + i), (int)(block->row + row), SKY_HEX,
                             HAZE);
            } else {
                color_store_hex(SKY_HEX, pixel);
            }
            if (tile_counts && tile[i] != SKY) {
                tile_counts[tile[i]]++;
            }
        }
    }
    return status;
}

// ---- Axes ---------------------------------------------------------------------------------------

/// On a plate, so that it shows on sky and rock alike. (x, y) is the plate's top left corner.
static void draw_label(const render_canvas *canvas, int x, int y, double value) {
    const text_style style = {1, INK_HEX};
    const number_label label = format_number(value + 0.0, 13); // Adding zero turns -0 into 0.
    const pixel_box plate = {x, y, text_width(&style, label.text) + 2 * LABEL_INSET,
                             LABEL_ROWS + 2 * LABEL_INSET};
    const pixel_box seen = canvas_clip(canvas, plate);
    if (seen.width > 0 && seen.height > 0) {
        canvas_fill(canvas, plate, PANEL_HEX);
        text_draw(canvas, &style, x + LABEL_INSET, y + LABEL_INSET + LABEL_ROWS, plate.width,
                  label.text);
    }
}

void axes_draw(const render_view *view, const render_canvas *canvas) {
    const int plate = LABEL_ROWS + 2 * LABEL_INSET;
    const int rows = (int)view->rows;
    double spacing = round_number_below(PIXELS_PER_TICK * view->step / 2);
    const double first = ceil(view->z / spacing);
    for (int i = 0; i < rows; i++) {
        const double z = (first + i) * spacing;
        const int row = rows - 1 - (int)lround((z - view->z) / view->step);
        if (row < plate / 2) {
            break;
        }
        if (row + plate / 2 < rows) {
            canvas_fill(canvas, (pixel_box){0, row, TICK_PIXELS, 1}, PANEL_HEX);
            draw_label(canvas, TICK_PIXELS, row - plate / 2, z);
        }
    }
    spacing = round_number_below(PIXELS_PER_TICK * view->step * 1.25);
    for (int i = 1; i * spacing / view->step + 2 * plate < view->columns; i++) {
        const int column = (int)lround(i * spacing / view->step);
        canvas_fill(canvas, (pixel_box){column, rows - plate - TICK_PIXELS, 1, TICK_PIXELS},
                    PANEL_HEX);
        draw_label(canvas, column, rows - plate, i * spacing);
    }
}
