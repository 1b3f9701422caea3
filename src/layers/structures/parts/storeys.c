// Parts as a ring shows them, from the side: rooms in storeys, and what holds things up.
#include "layers/structures/parts/drawing.h"
#include "layers/structures/ring_sites.h"

/// A storey's height counts the slab under it.
enum { LOWEST_STOREY = 5, HIGHEST_STOREY = 6, DOOR_HEIGHT = 3, NARROWEST_STOREY = 5 };

/// From the top of the storey's slab.
static void draw_doorway(fwl_drawing *drawing, fwl_box storey, int32_t x) {
    for (int32_t j = 1; j <= DOOR_HEIGHT && j < storey.rows - 1; j++) {
        fwl_lay_tile(drawing, fwl_cell_at(drawing, x, storey.y + j), drawing->part->door,
                     drawing->part->floor);
    }
}

static void draw_storey(fwl_drawing *drawing, fwl_box storey, int32_t ladder) {
    const fwl_part *part = drawing->part;
    const int32_t east = storey.x + storey.columns - 1;
    int32_t partition = storey.x;
    for (int32_t x = storey.x; x <= east; x++) {
        for (int32_t j = 0; j < storey.rows; j++) {
            const bool is_wall = x == partition || x == east || j == 0 || j == storey.rows - 1;
            fwl_lay_tile(drawing, fwl_cell_at(drawing, x, storey.y + j),
                         is_wall ? part->wall : part->floor, part->floor);
        }
        if (x == partition) {
            if (x > storey.x) {
                draw_doorway(drawing, storey, x);
            }
            partition += 1 + fwl_random_count(&drawing->rng, part->room);
            partition += partition >= ladder - 1 && partition <= ladder + 1 ? 3 : 0;
            partition = partition + (int32_t)part->room.low < east ? partition : -1;
        }
    }
}

/// Leaves rooms out at either end, but keeps the ladder.
static void step_back(fwl_drawing *drawing, fwl_box *storey, int32_t ladder) {
    for (int side = 0; side < 2; side++) {
        const int32_t room = fwl_random_count(&drawing->rng, drawing->part->room);
        const int32_t spare = side ? storey->x + storey->columns - 1 - ladder : ladder - storey->x;
        if (fwl_random_chance(&drawing->rng, drawing->part->omit) && room + 2 <= spare) {
            storey->x += side ? 0 : room;
            storey->columns -= room;
        }
    }
}

void fwl_draw_storeys(fwl_drawing *drawing) {
    const fwl_part *part = drawing->part;
    const fwl_box area = drawing->area;
    const int32_t height = (int32_t)fwl_min_i64(
        fwl_random_int(&drawing->rng, LOWEST_STOREY, HIGHEST_STOREY), area.rows - 1);
    if (area.columns < NARROWEST_STOREY || height < DOOR_HEIGHT) {
        return;
    }
    const int32_t count = (area.rows - 1) / height;
    const int32_t ladder = area.x + fwl_random_int(&drawing->rng, 2, area.columns - 3);
    const fwl_box lowest = {area.x, area.y, area.columns, height + 1};
    fwl_box storey = lowest;
    for (int32_t n = 0; n < count; n++, storey.y += height) {
        draw_storey(drawing, storey, ladder);
        step_back(drawing, &storey, ladder);
    }
    for (int32_t j = 1; j <= (count - 1) * height; j++) {
        fwl_lay_tile(drawing, fwl_cell_at(drawing, ladder, area.y + j),
                     part->path == FWL_NO_TILE ? part->floor : part->path, part->floor);
    }
    const int32_t first = fwl_random_int(&drawing->rng, 0, 1);
    for (int32_t n = fwl_random_count(&drawing->rng, part->doors); n > 0; n--) {
        draw_doorway(drawing, lowest, area.x + (first + n) % 2 * (area.columns - 1));
    }
}

static bool is_bare_ground(const fwl_drawing *drawing, int32_t cell) {
    return drawing->layout->tiles[cell] == FWL_NO_TILE &&
           (fwl_is_buried(drawing->site->type) || cell < 2 * drawing->layout->columns);
}

bool fwl_is_held_up(const fwl_drawing *drawing, int32_t cell) {
    const int32_t below = cell - drawing->layout->columns;
    return is_bare_ground(drawing, cell) || fwl_is_solid_at(drawing, cell) ||
           is_bare_ground(drawing, below) || fwl_is_solid_at(drawing, below);
}

void fwl_drop_loose_tiles(fwl_drawing *drawing) {
    fwl_layout *layout = drawing->layout;
    const int32_t cells = layout->columns * layout->rows;
    uint16_t *is_held = drawing->scratch->labels;
    uint32_t *stack = drawing->scratch->list;
    uint32_t count = 0;
    for (int32_t cell = 0; cell < cells; cell++) {
        is_held[cell] = is_bare_ground(drawing, cell);
        stack[count] = (uint32_t)cell;
        count += is_held[cell];
    }
    while (count > 0) {
        const int32_t from = (int32_t)stack[--count];
        for (int32_t side = 0; side < 4; side++) {
            const int32_t cell = from + fwl_step_to(layout, side);
            if (cell >= 0 && cell < cells && !is_held[cell] && layout->tiles[cell] != FWL_NO_TILE) {
                is_held[cell] = true;
                stack[count++] = (uint32_t)cell;
            }
        }
    }
    for (int32_t cell = 0; cell < cells; cell++) {
        if (!is_held[cell]) {
            fwl_lay_tile(drawing, cell, FWL_NO_TILE, FWL_NO_TILE);
        }
    }
}
