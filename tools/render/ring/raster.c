// Samples the tiles that a picture of a ring shows, on a lattice that does not depend on its
// blocks.
#include "render/ring/ring.h"

enum { RASTER_BATCH = 64 };

typedef struct raster_batch {
    float heights[RASTER_BATCH];
    uint16_t tiles[RASTER_BATCH][RASTER_BATCH], grounds[RASTER_BATCH][RASTER_BATCH];
} raster_batch;

/// `under` is the cell below, or NULL.
static ring_cell cell_of(const render_map *map, uint16_t tile, uint16_t ground, bool is_above,
                         const ring_cell *under) {
    const ring_scene *scene = map->ring;
    // Resources are drawn from their features.
    ring_cell cell = {scene->tile_uses[tile] & TILE_OF_RESOURCE ? ground : tile, ground, is_above};
    if (is_above && scene->tile_uses[cell.tile] & TILE_OF_SKY) {
        // The surface is drawn finer than the lattice, and may stand over its highest ground.
        cell = (ring_cell){under ? under->ground : ground, under ? under->ground : ground, false};
    }
    return cell;
}

static fwl_status read_batch(const render_map *map, fwl_context *context, const ring_raster *raster,
                             fwl_grid grid, ring_cell *cells, fwl_error *error) {
    raster_batch work;
    fwl_output outputs[] = {{sizeof *outputs, map->channels.tile, FWL_TYPE_U16,
                             .capacity = sizeof work.tiles, .data = work.tiles},
                            {sizeof *outputs, map->channels.ground_tile, FWL_TYPE_U16,
                             .capacity = sizeof work.grounds, .data = work.grounds}};
    fwl_output heights = float_output(map->channels.height, work.heights, RASTER_BATCH);
    grid.rows = 1;
    fwl_status status = fwl_fill_grid(context, &grid, &heights, 1, error);
    for (uint32_t first = 0; status == FWL_OK && first < raster->rows; first += RASTER_BATCH) {
        grid.first_row = (int64_t)raster->first_row + first;
        grid.rows = raster->rows - first < RASTER_BATCH ? raster->rows - first : RASTER_BATCH;
        status = fwl_fill_grid(context, &grid, outputs, 2, error);
        for (uint32_t n = 0; status == FWL_OK && n < grid.columns * grid.rows; n++) {
            uint32_t row = first + n / grid.columns;
            ring_cell *cell = cells + (size_t)(n % grid.columns) * raster->rows + row;
            bool is_above =
                (raster->first_row + row) * raster->spacing >= work.heights[n % grid.columns];
            *cell = cell_of(map, (&work.tiles[0][0])[n], (&work.grounds[0][0])[n], is_above,
                            row > 0 ? cell - 1 : NULL);
        }
    }
    return status;
}

void raster_set_rows(ring_raster *raster, double low, double high) {
    double most = floor(FWL_MAX_COORDINATE / raster->spacing);
    raster->first_row = fmin(fmax(floor(low / raster->spacing) - RASTER_MARGIN, -most), most);
    raster->rows = (uint32_t)(fmax(fmin(floor(high / raster->spacing) + RASTER_MARGIN, most) -
                                       raster->first_row,
                                   0) +
                              1);
}

fwl_status raster_read(const render_map *map, fwl_context *context, const ring_raster *raster,
                       uint32_t column, double key, uint32_t count, fwl_error *error) {
    fwl_status status = FWL_OK;
    for (uint32_t done = 0; status == FWL_OK && done < count; done += RASTER_BATCH) {
        fwl_grid grid = {.size = sizeof grid,
                         .flags = FWL_GRID_APPROXIMATE,
                         .step = raster->spacing,
                         .columns = count - done < RASTER_BATCH ? count - done : RASTER_BATCH,
                         .first_column = (int64_t)key + done};
        status = read_batch(map, context, raster, grid,
                            raster->cells + (size_t)(column + done) * raster->rows, error);
    }
    return status;
}

static bool is_plain_rock(const render_map *map, ring_cell cell) {
    return map->ring->tile_uses[cell.tile] & TILE_IS_SOLID &&
           sprite_is_ground(map->tiles[cell.tile].shape);
}

static bool is_hollow(const render_map *map, ring_cell cell) {
    return map->ring->tile_uses[cell.tile] & TILE_OF_SKY;
}

ring_cell raster_cell_at(const render_map *map, const ring_raster *raster,
                         const ground_column *line, double altitude) {
    double place =
        fmin(fmax(altitude / raster->spacing - raster->first_row, 0), raster->rows - 0.5);
    uint32_t row = (uint32_t)place;
    const ring_cell *own = raster->cells + (size_t)line->raster_column * raster->rows + row;
    double across = line->across - 0.5;
    double up = place - row - 0.5;
    if (map->mode != MAP_SIDE || map->view.step >= 1 || fabs(across) + fabs(up) < 0.5 || row == 0 ||
        row + 1 == raster->rows) {
        return *own;
    }
    // The corners of a cave's wall are cut, as they are in the outline.
    ring_cell beside = across < 0 ? *(own - raster->rows) : own[raster->rows];
    ring_cell next = own[up < 0 ? -1 : 1];
    if (is_plain_rock(map, *own) && is_hollow(map, beside) && is_hollow(map, next)) {
        return beside;
    }
    return is_hollow(map, *own) && is_plain_rock(map, beside) && is_plain_rock(map, next) &&
                   !beside.is_built
               ? next
               : *own;
}
