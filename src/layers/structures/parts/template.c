// Templates: rows of characters, turned, mirrored and stamped.
#include "layers/structures/parts/drawing.h"

enum { TRIES_PER_COPY = 32 };

/// Bits of an orientation.
enum { FLIP_X = 1, FLIP_Y = 2, TRANSPOSE = 4 };

/// The bits for 0 to 3 quarter turns anticlockwise, and then for the same after mirroring.
static const int32_t TURNED[] = {
    0,      TRANSPOSE | FLIP_X,          FLIP_X | FLIP_Y, TRANSPOSE | FLIP_Y,
    FLIP_X, TRANSPOSE | FLIP_X | FLIP_Y, FLIP_Y,          TRANSPOSE};

static bool is_centred(const fwl_part *part) {
    return !part->anywhere && part->count.high <= 1;
}

/// On a shore, a template in the middle turns its north to the water.
static int32_t roll_orientation(fwl_drawing *drawing) {
    const fwl_site *site = drawing->site;
    if (!drawing->part->turns) {
        return 0;
    }
    const int32_t roll = fwl_random_int(&drawing->rng, 0, 7);
    if (site->type->is_seen_from_side) {
        return roll & FLIP_X;
    }
    const bool faces_water = site->type->habitat.kind == FWL_ON_SHORE && is_centred(drawing->part);
    return faces_water ? TURNED[(roll & 4) + site->pad.facing] : roll;
}

bool fwl_roll_middle_template(fwl_drawing *drawing, uint32_t *orientation) {
    if (!is_centred(drawing->part) || fwl_random_count(&drawing->rng, drawing->part->count) == 0) {
        return false;
    }
    const int32_t bits = roll_orientation(drawing);
    for (uint32_t n = 0; n < FWL_COUNT(TURNED); n++) {
        *orientation = TURNED[n] == bits ? n : *orientation;
    }
    return true;
}

static uint16_t tile_at(const fwl_part *part, int32_t orientation, fwl_box box, int32_t i,
                        int32_t j) {
    const int32_t x = orientation & FLIP_X ? box.columns - 1 - i : i;
    const int32_t y = orientation & FLIP_Y ? box.rows - 1 - j : j;
    const int32_t columns = (int32_t)part->columns;
    return part->cells[orientation & TRANSPOSE ? x * columns + y : y * columns + x];
}

/// Whether the box and the cells around it are all one tile that a copy may stand on.
static bool is_free(const fwl_drawing *drawing, fwl_box box) {
    const uint16_t *tiles = drawing->layout->tiles;
    const int32_t first = fwl_cell_at(drawing, box.x, box.y);
    for (int32_t j = -1; j <= box.rows; j++) {
        for (int32_t i = -1; i <= box.columns; i++) {
            if (tiles[first + fwl_cell_at(drawing, i, j)] != tiles[first]) {
                return false;
            }
        }
    }
    return drawing->part->pair_count > 0 ? fwl_change_of(drawing->part, tiles[first]) != NULL
                                         : !fwl_is_solid_at(drawing, first);
}

static void stamp(fwl_drawing *drawing, int32_t orientation, fwl_box box) {
    const fwl_part *part = drawing->part;
    for (int32_t j = 0; j < box.rows; j++) {
        for (int32_t i = 0; i < box.columns; i++) {
            const uint16_t tile = tile_at(part, orientation, box, i, j);
            const int32_t cell = fwl_cell_at(drawing, box.x + i, box.y + j);
            if (tile != FWL_NO_TILE) {
                fwl_lay_tile(drawing, cell, tile,
                             part->floor == FWL_NO_TILE ? drawing->layout->floors[cell]
                                                        : part->floor);
            }
        }
    }
}

/// Within the area if it fits there, and always within the layout.
static int32_t place_along(fwl_drawing *drawing, bool centred, int32_t first, int32_t count,
                           int32_t length, int32_t side) {
    const int32_t start = centred || length > count
                              ? first + count / 2 - length / 2
                              : first + fwl_random_int(&drawing->rng, 0, count - length);
    return (int32_t)fwl_clamp(start, 1, side - 1 - length);
}

void fwl_draw_template(fwl_drawing *drawing) {
    const fwl_part *part = drawing->part;
    const fwl_box area = drawing->area;
    const bool centred = is_centred(part);
    int32_t left = fwl_random_count(&drawing->rng, part->count);
    for (int32_t tries = left * TRIES_PER_COPY; tries > 0 && left > 0; tries--) {
        const int32_t orientation = roll_orientation(drawing);
        fwl_box box = {.columns = (int32_t)(orientation & TRANSPOSE ? part->rows : part->columns),
                       .rows = (int32_t)(orientation & TRANSPOSE ? part->columns : part->rows)};
        box.x = place_along(drawing, centred, area.x, area.columns, box.columns,
                            drawing->layout->columns);
        box.y = place_along(drawing, centred, area.y, area.rows, box.rows, drawing->layout->rows);
        box.y = drawing->site->type->is_seen_from_side ? area.y : box.y;
        if (centred || is_free(drawing, box)) {
            stamp(drawing, orientation, box);
            left--;
        }
    }
}
