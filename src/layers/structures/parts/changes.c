// Scatter and decay: each tile that fits gets a score, and the lowest are changed.
#include "layers/structures/parts/drawing.h"
#include "noise/blotches.h"

enum { CELL_BITS = 14, SCORE_BITS = 16, AISLE_PERIOD = 3, CROSSING_PERIOD = 7, BLOTCH = 6 };

/// Whether a cell is a gap between two solid tiles, seen from beside it along `side`.
static bool is_gap(const fwl_drawing *drawing, int32_t cell, int32_t side) {
    const int32_t across = fwl_step_to(drawing->layout, side ^ 1);
    return !fwl_is_solid_at(drawing, cell) && fwl_is_solid_at(drawing, cell + across) &&
           fwl_is_solid_at(drawing, cell - across);
}

static bool lines_wall(const fwl_drawing *drawing, int32_t cell) {
    bool touches = false;
    for (int32_t side = 0; side < 4; side++) {
        const int32_t beside = cell + fwl_step_to(drawing->layout, side);
        if (is_gap(drawing, cell, side) || is_gap(drawing, beside, side)) {
            return false;
        }
        touches |= fwl_is_solid_at(drawing, beside);
    }
    return touches;
}

static bool is_in_the_open(const fwl_drawing *drawing, int32_t cell) {
    const uint16_t *tiles = drawing->layout->tiles;
    bool is_open = true;
    for (int32_t around = 0; around < 9; around++) {
        is_open &=
            tiles[cell + fwl_cell_at(drawing, around % 3 - 1, around / 3 - 1)] == tiles[cell];
    }
    return is_open;
}

static bool fits(const fwl_drawing *drawing, uint64_t stream, int32_t x, int32_t y) {
    const int32_t cell = fwl_cell_at(drawing, x, y);
    if (!fwl_change_of(drawing->part, drawing->layout->tiles[cell])) {
        return false;
    }
    if (drawing->site->type->is_seen_from_side && drawing->part->kind == FWL_PART_SCATTER &&
        !fwl_is_held_up(drawing, cell)) {
        return false;
    }
    if (drawing->part->arrangement == FWL_IN_ROWS) {
        const int32_t shift = (int32_t)(stream >> 56);
        return ((stream & 1 ? x : y) + shift) % AISLE_PERIOD == 0 &&
               ((stream & 1 ? y : x) + shift) % CROSSING_PERIOD != 0 &&
               is_in_the_open(drawing, cell);
    }
    return drawing->part->arrangement != FWL_ALONG_WALLS || lines_wall(drawing, cell);
}

static uint32_t score_of(const fwl_part *part, uint64_t stream, int32_t x, int32_t y) {
    const double own = fwl_unit_from_hash(fwl_hash_place(stream, x, y));
    const double score = part->arrangement == FWL_IN_PATCHES
                             ? 0.8 * fwl_blotches(~stream, x, y, BLOTCH) + 0.19 * own
                             : own;
    return (uint32_t)(score * (1 << SCORE_BITS));
}

/// @return The largest limit that no more than `wanted` of the keys are under.
static uint32_t find_limit(const uint32_t *keys, uint32_t count, uint32_t wanted) {
    uint32_t limit = 0;
    for (uint32_t bit = 1U << (SCORE_BITS + CELL_BITS); bit > 0; bit >>= 1) {
        uint32_t under = 0;
        for (uint32_t n = 0; n < count; n++) {
            under += keys[n] < (limit | bit);
        }
        limit |= under <= wanted ? bit : 0;
    }
    return limit;
}

static void change(fwl_drawing *drawing, uint32_t cell) {
    uint16_t *tile = &drawing->layout->tiles[cell];
    uint16_t *floor = &drawing->layout->floors[cell];
    const uint16_t into = fwl_change_of(drawing->part, *tile)->to;
    *floor = into == FWL_NO_TILE ? into : *floor;
    *tile = into;
}

void fwl_draw_changes(fwl_drawing *drawing) {
    const fwl_part *part = drawing->part;
    const fwl_box area = drawing->area;
    const uint64_t stream = fwl_random_bits(&drawing->rng);
    uint32_t *keys = drawing->scratch->list;
    uint32_t count = 0;
    for (int32_t y = area.y; y < area.y + area.rows; y++) {
        for (int32_t x = area.x; x < area.x + area.columns; x++) {
            if (fits(drawing, stream, x, y)) {
                keys[count++] = score_of(part, stream, x, y) << CELL_BITS |
                                (uint32_t)fwl_cell_at(drawing, x, y);
            }
        }
    }
    uint32_t wanted = (uint32_t)fwl_random_count(&drawing->rng, part->count);
    wanted +=
        (uint32_t)(count * fwl_random(&drawing->rng, part->amount.low, part->amount.high) + 0.5);
    const uint32_t limit = find_limit(keys, count, wanted);
    for (uint32_t n = 0; n < count; n++) {
        if (keys[n] < limit) {
            change(drawing, keys[n] % (1U << CELL_BITS));
        }
    }
}
