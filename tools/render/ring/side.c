// Draws a stretch of a ring from the side. Under a step of 1 the ground is its tiles, with slopes.
#include "render/ring/ring.h"

enum { BAND_ROWS = 6, LEAST_ROWS_FOR_BAND = 64, BORDER_HEX = 0x171C24 };

/// The side view's sky stops short of space.
static const double HIGHEST_RISE = 0.45;

static double altitude_of(const render_view *view, double row) {
    return view->y + (view->rows - row) * view->step;
}

/// Lists the lattice's columns that the block's samples lie in, with a margin. @return Their count.
static uint32_t list_keys(const render_map *map, const column_plan *plan, double spacing,
                          ring_scratch *scratch) {
    const double circumference = map->info.circumference;
    double *keys = scratch->keys;
    uint32_t count = RASTER_MARGIN;
    for (uint32_t i = 0; i < plan->count; i++) {
        double place =
            render_wrap(plan->x + (plan->first + i) * plan->spacing, circumference) / spacing;
        keys[count] = floor(place);
        count += i == 0 || keys[count] != keys[count - 1];
        scratch->ground_columns[i].raster_column = count - 1;
        scratch->ground_columns[i].across = (float)(place - floor(place));
    }
    const double lap = ceil(circumference / spacing);
    for (uint32_t n = 0; n < RASTER_MARGIN; n++, count++) {
        keys[RASTER_MARGIN - 1 - n] = render_wrap(keys[RASTER_MARGIN - n] - 1, lap);
        keys[count] = render_wrap(keys[count - 1] + 1, lap);
    }
    return count;
}

static fwl_status sample_block(const render_map *map, fwl_context *context, ring_scratch *scratch,
                               const render_canvas *block, ring_raster *raster, fwl_error *error) {
    const render_view *view = &map->view;
    column_plan plan = {.x = map->ring->x,
                        .first = (double)block->column * RING_SAMPLES + 0.5,
                        .spacing = view->step / RING_SAMPLES,
                        .count = block->columns * RING_SAMPLES,
                        .is_tiled = view->step < 1};
    *raster = (ring_raster){.spacing = ceil(view->step / 2), .cells = scratch->cells};
    raster_set_rows(raster, altitude_of(view, block->row + block->rows),
                    altitude_of(view, block->row));
    const uint32_t count = list_keys(map, &plan, raster->spacing, scratch);
    fwl_status status = sample_columns(map, &plan, context, scratch->ground_columns, error);
    for (uint32_t first = 0, end = 1; status == FWL_OK && first < count; first = end++) {
        while (end < count && scratch->keys[end] == scratch->keys[end - 1] + 1) {
            end++;
        }
        status = raster_read(map, context, raster, first, scratch->keys[first], end - first, error);
    }
    return status;
}

static unsigned joins_at(const render_map *map, const ring_raster *raster, const ring_cell *cell) {
    unsigned joins = 0;
    for (int n = 0; n < 9; n++) {
        const ring_cell *other = cell + (n % 3 - 1) * (ptrdiff_t)raster->rows - (n / 3 - 1);
        joins |= map->tiles[other->tile].shape->form == SPRITE_BLOCK
                     ? sprite_join(n % 3 - 1, n / 3 - 1)
                     : 0;
    }
    return joins;
}

/// Walls, doors and furniture. Each keeps to its own tile.
static void paint_built(const render_map *map, const ring_scratch *scratch,
                        const ring_raster *raster, const paint_target *target) {
    const render_view *view = &map->view;
    const ground_column *first = scratch->ground_columns;
    const uint32_t last = first[target->box.width * RING_SAMPLES - 1].raster_column;
    const double west = target->box.x + 0.5 / RING_SAMPLES - first->across / view->step;
    for (uint32_t row = raster->rows - 1; row-- > 1;) {
        for (uint32_t column = first->raster_column - 1; column <= last + 1; column++) {
            const ring_cell *cell = raster->cells + (size_t)column * raster->rows + row;
            const tile_style *style = &map->tiles[cell->tile];
            const double y = raster->first_row + row;
            if (!sprite_is_ground(style->shape)) {
                sprite_paint(
                    target, style->shape,
                    &(sprite_cell){west + ((double)column - first->raster_column) / view->step,
                                   view->rows - (y + 1 - view->y) / view->step, 1 / view->step,
                                   (int64_t)scratch->keys[column], (int64_t)y, style->tint,
                                   joins_at(map, raster, cell), true},
                    SPRITE_BODY);
            }
        }
    }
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

static color draw_pixel(const render_map *map, const ring_raster *raster,
                        const ground_column *lines, uint32_t column, uint32_t row, color behind) {
    const render_view *view = &map->view;
    double bottom = altitude_of(view, row + 1);
    pixel_mix mix = {.ground_cover = 0};
    for (int i = 0; i < RING_SAMPLES; i++) {
        for (int j = 0; j < RING_SAMPLES; j++) {
            double altitude = bottom + ring_sample_rise(i, j) * view->step;
            ring_add_sample(map, &lines[i], altitude,
                            raster_cell_at(map, raster, &lines[i], altitude), &mix);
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
    ring_raster raster;
    fwl_status status = sample_block(map, context, scratch, block, &raster, error);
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
            *pixel =
                draw_pixel(map, &raster, lines, block->column + column, block->row + row, *pixel);
        }
        if (biome_counts) {
            biome_counts[lines->biome] += block->rows;
        }
    }
    if (map->view.step <= COARSEST_SPRITE_STEP) {
        paint_built(map, scratch, &raster, &target);
    }
    side_props_paint(map, scratch, &target, true);
    ring_store(map, target.colors, block);
    if (map->view.shows_types && map->view.rows >= LEAST_ROWS_FOR_BAND) {
        draw_band(map, scratch->ground_columns, block);
    }
    return FWL_OK;
}
