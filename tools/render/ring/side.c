// Draws a stretch of a ring from the side. Under a step of 1 the ground is its tiles, with slopes.
#include "render/ring/ring.h"

enum { BAND_ROWS = 6, LEAST_ROWS_FOR_BAND = 64, BORDER_HEX = 0x171C24 };

/// The side view's sky stops short of space.
static const double HIGHEST_RISE = 0.45;

static double altitude_of(const render_view *view, double row) {
    return view->y + (view->rows - row) * view->step;
}

static fwl_status sample_block(const render_map *map, fwl_context *context, ring_scratch *scratch,
                               const render_canvas *block, fwl_error *error) {
    const render_view *view = &map->view;
    column_plan plan = {.x = map->ring->x,
                        .first = (double)block->column * RING_SAMPLES + 0.5,
                        .spacing = view->step / RING_SAMPLES,
                        .count = block->columns * RING_SAMPLES,
                        .low = altitude_of(view, block->row + block->rows),
                        .high = altitude_of(view, block->row),
                        .resolution = fmax(1, floor(view->step / 2)),
                        .longest_stride = view->step < 1 ? 1 : 8,
                        .is_tiled = view->step < 1};
    return sample_columns(map, &plan, context, scratch->ground_columns, error);
}

static void paint_sky(const render_map *map, const render_canvas *block, color *target) {
    const ring_scene *scene = map->ring;
    for (uint32_t row = 0; row < block->rows; row++) {
        double altitude = altitude_of(&map->view, block->row + row + 0.5);
        double rise = fmax(altitude - scene->sky_floor, 0) / scene->sky_height;
        color sky = ring_sky(map, HIGHEST_RISE * rise / (rise + 0.25));
        for (uint32_t column = 0; column < block->columns; column++) {
            *target++ = sky;
        }
    }
}

static color draw_pixel(const render_map *map, const ground_column *lines, uint32_t column,
                        uint32_t row, color behind) {
    const render_view *view = &map->view;
    double bottom = altitude_of(view, row + 1);
    pixel_mix mix = {.ground_cover = 0};
    for (int i = 0; i < RING_SAMPLES; i++) {
        for (int j = 0; j < RING_SAMPLES; j++) {
            double altitude = bottom + ring_sample_rise(i, j) * view->step;
            ring_add_sample(map, &lines[i], altitude, lines[i].surface - altitude, &mix);
        }
    }
    double x = map->ring->x + (column + 0.5) * view->step;
    double altitude = bottom + view->step / 2;
    pixel_place place = {x, altitude, {x, altitude}, map->info.circumference};
    return ring_shade(map, &mix, &place, behind);
}

static void draw_band(const render_map *map, const ground_column *ground_columns,
                      const render_canvas *block) {
    int top = (int)map->view.rows - BAND_ROWS;
    for (uint32_t i = 0; i < block->columns; i++) {
        int column = (int)(block->column + i);
        canvas_fill(block, (pixel_box){column, top - 1, 1, 1}, BORDER_HEX);
        canvas_fill(block, (pixel_box){column, top, 1, BAND_ROWS},
                    map->biomes[ground_columns[(size_t)i * RING_SAMPLES].biome].hex);
    }
}

fwl_status side_draw(const render_map *map, fwl_context *context, ring_scratch *scratch,
                     const render_canvas *block, uint64_t *biome_counts, fwl_error *error) {
    fwl_status status = sample_block(map, context, scratch, block, error);
    status = status == FWL_OK ? side_props_list(map, context, scratch, block, error) : status;
    if (status != FWL_OK) {
        return status;
    }
    paint_target target = {.box = canvas_box(block), .colors = scratch->target};
    paint_sky(map, block, target.colors);
    side_props_paint(map, scratch, &target, false);
    for (uint32_t column = 0; column < block->columns; column++) {
        const ground_column *lines = &scratch->ground_columns[(size_t)column * RING_SAMPLES];
        for (uint32_t row = 0; row < block->rows; row++) {
            color *pixel = &target.colors[row * block->columns + column];
            *pixel = draw_pixel(map, lines, block->column + column, block->row + row, *pixel);
        }
        if (biome_counts) {
            biome_counts[lines->biome] += block->rows;
        }
    }
    side_props_paint(map, scratch, &target, true);
    ring_store(map, target.colors, block);
    if (map->view.shows_types && map->view.rows >= LEAST_ROWS_FOR_BAND) {
        draw_band(map, scratch->ground_columns, block);
    }
    return FWL_OK;
}
