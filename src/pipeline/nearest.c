// Searching for the nearest of something.
#include "pipeline/nearest.h"

bool fwl_find_nearest(fwl_nearest *search) {
    search->is_found = false;
    search->square = search->reach * search->reach;
    search->context->world->recipe->feature_types[search->target.kind]->locate(search);
    return search->is_found && !search->monitor->is_cancelled;
}

static double square_to(const fwl_nearest *search, double x, double y) {
    const fwl_topology *topology = &search->context->world->recipe->topology;
    return fwl_squared(fwl_offset_x(topology, search->x, x)) +
           (topology->y_is_altitude ? 0 : fwl_squared(y - search->y));
}

static bool may_hold_better(const fwl_nearest *search, fwl_region region) {
    return square_to(search, fwl_clamp(search->x, (double)region.west, (double)region.east - 1),
                     fwl_clamp(search->y, (double)region.south, (double)region.north - 1)) <=
           search->square;
}

bool fwl_is_nearer(const fwl_nearest *search, int64_t whole_x, int64_t whole_y) {
    const double x = (double)whole_x;
    const double y = (double)whole_y;
    const double square = square_to(search, x, y);
    if (square != search->square || !search->is_found) {
        return square <= search->square;
    }
    return y != search->found.y ? y < search->found.y : x < search->found.x;
}

void fwl_take_nearest(fwl_nearest *search, fwl_feature feature) {
    search->is_found = true;
    search->square = square_to(search, feature.x, feature.y);
    search->found = feature;
}

static void search_cell(fwl_nearest *search, fwl_cell_search *look, int64_t side, int64_t column,
                        int64_t row) {
    const fwl_region world = FWL_WHOLE_WORLD;
    const fwl_region cell = {
        fwl_max_i64(column * side, world.west), fwl_max_i64(row * side, world.south),
        fwl_min_i64((column + 1) * side, world.east), fwl_min_i64((row + 1) * side, world.north)};
    if (cell.west < cell.east && cell.south < cell.north && may_hold_better(search, cell)) {
        look(search, cell);
    }
}

void fwl_search_cells(fwl_nearest *search, int64_t side, fwl_cell_search *look) {
    const int64_t column = fwl_floor_divide((int64_t)floor(search->x), side);
    const int64_t row = fwl_floor_divide((int64_t)floor(search->y), side);
    search_cell(search, look, side, column, row);
    for (int64_t ring = 1;; ring++) {
        const double nearest = (double)((ring - 1) * side);
        if (nearest * nearest > search->square) {
            return;
        }
        const double progress = nearest * nearest / fwl_max(search->reach * search->reach, 1);
        for (int64_t n = -ring; n < ring; n++) {
            if (!fwl_poll(search->monitor, progress)) {
                return;
            }
            search_cell(search, look, side, column + n, row - ring);
            search_cell(search, look, side, column + ring, row + n);
            search_cell(search, look, side, column - n, row + ring);
            search_cell(search, look, side, column - ring, row - n);
        }
    }
}
