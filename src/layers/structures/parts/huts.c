// A cluster of huts on bare ground, whose doors face the middle.
#include "layers/structures/parts/drawing.h"

enum { TRIES_PER_HUT = 24, YARD_RADIUS = 2 };

static int32_t size_of(int32_t value) {
    return value < 0 ? -value : value;
}

/// `hut` includes the walls. It needs a free cell all round, and leaves the yard free.
static bool has_room(const fwl_drawing *drawing, fwl_box hut) {
    const fwl_box area = drawing->area;
    for (int32_t y = hut.y - 1; y <= hut.y + hut.rows; y++) {
        for (int32_t x = hut.x - 1; x <= hut.x + hut.columns; x++) {
            if (drawing->layout->tiles[fwl_cell_at(drawing, x, y)] != FWL_NO_TILE ||
                fwl_is_in_disc(x - area.x - area.columns / 2, y - area.y - area.rows / 2,
                               YARD_RADIUS)) {
                return false;
            }
        }
    }
    return true;
}

/// @return The cell outside its door.
static int32_t build(fwl_drawing *drawing, fwl_box hut, bool is_round) {
    const fwl_part *part = drawing->part;
    const fwl_box inside = {hut.x + 1, hut.y + 1, hut.columns - 2, hut.rows - 2};
    const int32_t middle_x = hut.x + hut.columns / 2;
    const int32_t middle_y = hut.y + hut.rows / 2;
    for (int32_t y = hut.y; y < hut.y + hut.rows; y++) {
        for (int32_t x = hut.x; x < hut.x + hut.columns; x++) {
            const bool is_wall = is_round
                                     ? fwl_is_on_circle(x - middle_x, y - middle_y, hut.rows / 2)
                                     : !fwl_box_holds(inside, x, y);
            if (!is_round || fwl_is_in_disc(x - middle_x, y - middle_y, hut.rows / 2)) {
                fwl_lay_tile(drawing, fwl_cell_at(drawing, x, y),
                             is_wall ? part->wall : part->floor, part->floor);
            }
        }
    }
    const int32_t east = drawing->area.x + drawing->area.columns / 2 - middle_x;
    const int32_t north = drawing->area.y + drawing->area.rows / 2 - middle_y;
    const bool sideways = size_of(east) > size_of(north);
    const int32_t x = !sideways ? middle_x : east > 0 ? hut.x + hut.columns - 1 : hut.x;
    const int32_t y = sideways ? middle_y : north > 0 ? hut.y + hut.rows - 1 : hut.y;
    const int32_t door = fwl_cell_at(drawing, x, y);
    fwl_lay_tile(drawing, door, part->door, part->floor);
    return door + fwl_step_to(drawing->layout, sideways ? (east > 0 ? 0 : 2) : (north > 0 ? 1 : 3));
}

static void tread_path(fwl_drawing *drawing, int32_t doorstep) {
    const fwl_box area = drawing->area;
    const int32_t x = doorstep % drawing->layout->columns;
    const int32_t y = doorstep / drawing->layout->columns;
    fwl_stepper ray = {area.x + area.columns / 2 - x, area.y + area.rows / 2 - y, 0, 0};
    for (int32_t left = size_of(ray.to_x) + size_of(ray.to_y); left >= 0; left--) {
        const int32_t cell = fwl_cell_at(drawing, x + ray.x, y + ray.y);
        if (fwl_box_holds(area, x + ray.x, y + ray.y) &&
            drawing->layout->tiles[cell] == FWL_NO_TILE) {
            fwl_lay_tile(drawing, cell, drawing->part->path, drawing->part->path);
        }
        fwl_advance_stepper(&ray);
    }
}

void fwl_draw_huts(fwl_drawing *drawing) {
    const fwl_part *part = drawing->part;
    const fwl_box area = drawing->area;
    fwl_rng *rng = &drawing->rng;
    const int32_t wanted = fwl_random_count(rng, part->count);
    uint32_t *doorsteps = drawing->scratch->list;
    int32_t built = 0;
    for (int32_t tries = wanted * TRIES_PER_HUT; tries > 0 && built < wanted; tries--) {
        const bool is_round = fwl_random_chance(rng, part->round);
        fwl_box hut = {.columns = fwl_random_count(rng, part->room) + 2};
        // Wider, to have as much floor as a square hut, and odd, to have a middle.
        hut.columns = is_round ? (hut.columns + 1) | 1 : hut.columns;
        hut.rows = is_round ? hut.columns : fwl_random_count(rng, part->room) + 2;
        if (hut.columns > area.columns || hut.rows > area.rows) {
            continue;
        }
        hut.x = area.x + fwl_random_int(rng, 0, area.columns - hut.columns);
        hut.y = area.y + fwl_random_int(rng, 0, area.rows - hut.rows);
        if (has_room(drawing, hut)) {
            doorsteps[built++] = (uint32_t)build(drawing, hut, is_round);
        }
    }
    for (int32_t n = 0; part->path != FWL_NO_TILE && n < built; n++) {
        tread_path(drawing, (int32_t)doorsteps[n]);
    }
}
