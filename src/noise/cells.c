// Walking the cells near a batch. A grid's positions never fall along either axis.
#include "noise/cells.h"

#include "base/maths.h"

typedef struct axis_walk {
    const fwl_coordinates *coordinates;
    uint32_t count;
    int64_t spacing, reach;
    int64_t cell;
    uint32_t first, end;
} axis_walk;

/// @return The first index from `first` whose position is at least `limit`, or `end`.
static uint32_t first_at_least(const fwl_coordinates *coordinates, uint32_t first, uint32_t end,
                               int64_t limit) {
    if (first == end || fwl_position(coordinates, end - 1) < limit) {
        return end;
    }
    while (fwl_position(coordinates, first) < limit) {
        first++;
    }
    return first;
}

static axis_walk start_walk(const fwl_coordinates *coordinates, uint32_t count, int64_t spacing,
                            int64_t reach) {
    const int64_t cell = fwl_floor_divide(fwl_position(coordinates, 0) - reach, spacing);
    return (axis_walk){coordinates, count, spacing, reach, cell - 1, 0, 0};
}

static bool next_cell(axis_walk *walk) {
    const fwl_coordinates *coordinates = walk->coordinates;
    const int64_t start = ++walk->cell * walk->spacing;
    walk->first = first_at_least(coordinates, walk->first, walk->count, start - walk->reach);
    if (walk->first == walk->count) {
        return false;
    }
    const int64_t nearest = fwl_position(coordinates, walk->first) - walk->reach;
    if (nearest >= start + walk->spacing) {
        walk->cell = fwl_floor_divide(nearest, walk->spacing);
    }
    walk->end = first_at_least(coordinates, walk->first, walk->count,
                               (walk->cell + 1) * walk->spacing + walk->reach);
    return true;
}

static void visit_crossings(axis_walk columns, axis_walk y, fwl_cell_visitor *visit, void *user) {
    while (next_cell(&y)) {
        for (axis_walk x = columns; next_cell(&x);) {
            visit(user, x.cell, y.cell,
                  (fwl_rectangle){x.first, y.first, x.end - x.first, y.end - y.first});
        }
    }
}

void fwl_visit_cells(const fwl_samples *samples, int64_t spacing, int64_t reach,
                     fwl_cell_visitor *visit, void *user) {
    FWL_ASSERT(spacing > 0 && reach >= 0);
    if (samples->is_grid) {
        visit_crossings(start_walk(&samples->x, samples->stride, spacing, reach),
                        start_walk(&samples->y, samples->rows, spacing, reach), visit, user);
        return;
    }
    for (uint32_t i = 0; i < samples->columns; i++) {
        // The padding goes with the last point, which it repeats.
        const fwl_rectangle part = {i, 0, i + 1 < samples->columns ? 1 : samples->stride - i, 1};
        const int64_t x = fwl_position(&samples->x, i);
        const int64_t y = fwl_position(&samples->y, i);
        const int64_t west = fwl_floor_divide(x - reach, spacing);
        for (int64_t row = fwl_floor_divide(y - reach, spacing); row * spacing <= y + reach;
             row++) {
            for (int64_t column = west; column * spacing <= x + reach; column++) {
                visit(user, column, row, part);
            }
        }
    }
}

static bool narrow_axis(const fwl_coordinates *coordinates, int64_t low, int64_t high,
                        uint32_t *first, uint32_t *count) {
    const uint32_t end = *first + *count;
    *first = first_at_least(coordinates, *first, end, low);
    *count = first_at_least(coordinates, *first, end, high) - *first;
    return *count > 0;
}

bool fwl_narrow_samples(const fwl_samples *samples, fwl_region region, fwl_rectangle *part) {
    if (!samples->is_grid) {
        return fwl_region_holds(region, fwl_position(&samples->x, part->column),
                                fwl_position(&samples->y, part->column));
    }
    return narrow_axis(&samples->x, region.west, region.east, &part->column, &part->columns) &&
           narrow_axis(&samples->y, region.south, region.north, &part->row, &part->rows);
}
