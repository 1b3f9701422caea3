// Rooms and corridors: the area is split again and again, then doors join the pieces.
#include "layers/structures/parts/drawing.h"

#include <string.h>

/// A room's label is the index of its first cell. Labels with this bit are of corridors.
enum { OUTSIDE = 0, WALL = 1, CORRIDOR = 1 << 15 };

enum { CORRIDOR_WIDTH = 2 };

/// The chance that a spot for a door gets one although its rooms are joined already.
#define SPARE_DOORS 0.012

static bool is_indoors(uint16_t label) {
    return label > WALL;
}

static void label_box(fwl_drawing *drawing, fwl_box box, uint16_t kind) {
    const int32_t first = fwl_cell_at(drawing, box.x, box.y);
    drawing->scratch->parents[first] = (uint16_t)first;
    for (int32_t y = box.y; y < box.y + box.rows; y++) {
        for (int32_t x = box.x; x < box.x + box.columns; x++) {
            drawing->scratch->labels[fwl_cell_at(drawing, x, y)] = (uint16_t)(first | kind);
        }
    }
}

static void add_room(fwl_drawing *drawing, fwl_box room) {
    const fwl_box area = drawing->area;
    const bool is_outer = !fwl_box_holds(area, room.x - 2, room.y - 2) ||
                          !fwl_box_holds(area, room.x + room.columns + 1, room.y + room.rows + 1);
    const fwl_box walls = {room.x - 1, room.y - 1, room.columns + 2, room.rows + 2};
    const bool is_central = fwl_box_holds(walls, area.x + area.columns / 2, area.y + area.rows / 2);
    if (!fwl_random_chance(&drawing->rng, drawing->part->omit) || !is_outer || is_central) {
        label_box(drawing, room, 0);
    }
}

static fwl_box slice(fwl_box box, bool of_columns, int32_t first, int32_t count) {
    return of_columns ? (fwl_box){box.x + first, box.y, count, box.rows}
                      : (fwl_box){box.x, box.y + first, box.columns, count};
}

/// `box` is floor, with a wall all round it.
static void split(fwl_drawing *drawing, fwl_box box) {
    const fwl_part *part = drawing->part;
    const int32_t least = (int32_t)part->room.low;
    const bool of_columns = box.columns + fwl_random_int(&drawing->rng, -2, 2) > box.rows
                                ? box.columns > 2 * least
                                : box.rows <= 2 * least;
    const int32_t side = of_columns ? box.columns : box.rows;
    if (side <= 2 * least || side <= fwl_random_count(&drawing->rng, part->room)) {
        add_room(drawing, box);
        return;
    }
    const bool has_corridor =
        part->path != FWL_NO_TILE && side > 2 * part->room.high + CORRIDOR_WIDTH + 2;
    const int32_t gap = has_corridor ? CORRIDOR_WIDTH + 2 : 1;
    const int32_t shortest = side > 4 * least + gap ? (side - gap) / 4 : least;
    const int32_t before = fwl_random_int(&drawing->rng, shortest, side - gap - shortest);
    if (has_corridor) {
        label_box(drawing, slice(box, of_columns, before + 1, CORRIDOR_WIDTH), CORRIDOR);
    }
    split(drawing, slice(box, of_columns, 0, before));
    split(drawing, slice(box, of_columns, before + gap, side - before - gap));
}

/// Lays the floors and walls.
/// @return How many walls it has put in the scratch list.
static int32_t raise_walls(fwl_drawing *drawing) {
    const fwl_part *part = drawing->part;
    const fwl_box area = drawing->area;
    uint16_t *labels = drawing->scratch->labels;
    int32_t count = 0;
    for (int32_t n = 0; n < area.columns * area.rows; n++) {
        const int32_t cell =
            fwl_cell_at(drawing, area.x + n % area.columns, area.y + n / area.columns);
        if (!is_indoors(labels[cell])) {
            continue;
        }
        const uint16_t floor = labels[cell] & CORRIDOR ? part->path : part->floor;
        fwl_lay_tile(drawing, cell, floor, floor);
        for (int32_t around = 0; around < 9; around++) {
            const int32_t other = cell + fwl_cell_at(drawing, around % 3 - 1, around / 3 - 1);
            if (labels[other] == OUTSIDE) {
                labels[other] = WALL;
                fwl_lay_tile(drawing, other, part->wall, part->floor);
                drawing->scratch->list[count++] = (uint32_t)other;
            }
        }
    }
    return count;
}

static uint16_t group_of(uint16_t *parents, uint16_t label) {
    uint16_t group = label & (CORRIDOR - 1);
    while (parents[group] != group) {
        group = parents[group] = parents[parents[group]];
    }
    return group;
}

/// Whether a wall has no door in it or beside it.
static bool is_blank_wall(const fwl_drawing *drawing, int32_t cell, int32_t along) {
    const uint16_t *tiles = drawing->layout->tiles;
    const uint16_t wall = drawing->part->wall;
    return tiles[cell] == wall && tiles[cell - along] == wall && tiles[cell + along] == wall;
}

/// Joins the two sides of a wall, if `corridors` of them are corridors.
static void try_inner_door(fwl_drawing *drawing, int32_t cell, int32_t side, int32_t corridors) {
    const fwl_part *part = drawing->part;
    uint16_t *parents = drawing->scratch->parents;
    const uint16_t a = drawing->scratch->labels[cell + fwl_step_to(drawing->layout, side)];
    const uint16_t b = drawing->scratch->labels[cell - fwl_step_to(drawing->layout, side)];
    if (!is_indoors(a) || !is_indoors(b) || a / CORRIDOR + b / CORRIDOR != corridors) {
        return;
    }
    if (corridors == 2) {
        fwl_lay_tile(drawing, cell, part->path, part->path);
    } else if (group_of(parents, a) != group_of(parents, b) ||
               (is_blank_wall(drawing, cell, fwl_step_to(drawing->layout, 1 - side)) &&
                fwl_random_chance(&drawing->rng, SPARE_DOORS))) {
        fwl_lay_tile(drawing, cell, part->door, part->floor);
    } else {
        return;
    }
    const uint16_t group = group_of(parents, a);
    parents[group_of(parents, b)] = group;
}

static bool try_outer_door(fwl_drawing *drawing, int32_t cell, bool into_corridor) {
    const uint16_t *labels = drawing->scratch->labels;
    for (int32_t side = 0; side < 4; side++) {
        const int32_t step = fwl_step_to(drawing->layout, side);
        if (labels[cell - step] == OUTSIDE && is_indoors(labels[cell + step]) &&
            (labels[cell + step] >= CORRIDOR) == into_corridor &&
            is_blank_wall(drawing, cell, fwl_step_to(drawing->layout, side ^ 1))) {
            fwl_lay_tile(drawing, cell, drawing->part->door, drawing->part->floor);
            return true;
        }
    }
    return false;
}

void fwl_draw_rooms(fwl_drawing *drawing) {
    const fwl_box area = drawing->area;
    if (area.columns < 3 || area.rows < 3) {
        return;
    }
    uint32_t *walls = drawing->scratch->list;
    memset(drawing->scratch->labels, OUTSIDE,
           (size_t)fwl_cell_at(drawing, 0, drawing->layout->rows) * sizeof(uint16_t));
    split(drawing, (fwl_box){area.x + 1, area.y + 1, area.columns - 2, area.rows - 2});
    const int32_t count = raise_walls(drawing);
    for (int32_t n = 1; n < count; n++) {
        const int32_t other = fwl_random_int(&drawing->rng, 0, n);
        const uint32_t wall = walls[n];
        walls[n] = walls[other];
        walls[other] = wall;
    }
    // Corridors meet first, so that rooms open onto them rather than into each other.
    for (int32_t corridors = 2; corridors >= 0; corridors--) {
        for (int32_t n = 0; n < 2 * count; n++) {
            try_inner_door(drawing, (int32_t)walls[n / 2], n % 2, corridors);
        }
    }
    int32_t doors = fwl_random_count(&drawing->rng, drawing->part->doors);
    for (int32_t n = 0; n < 2 * count && doors > 0; n++) {
        doors -= try_outer_door(drawing, (int32_t)walls[n % count], n < count);
    }
}
