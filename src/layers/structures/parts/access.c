// Making sure that what matters can be walked to from a layout's bare outer ring.
#include "layers/structures/parts/drawing.h"

enum { UNSEEN = UINT16_MAX };

/// Sets each cell's parent to the next on a way out through the fewest solid tiles. A cell of the
/// ring is its own parent.
static void find_ways_out(fwl_drawing *drawing) {
    const fwl_layout *layout = drawing->layout;
    const fwl_box inside = {1, 1, layout->columns - 2, layout->rows - 2};
    const int32_t total = layout->columns * layout->rows;
    uint16_t *parents = drawing->scratch->parents;
    uint32_t *open = drawing->scratch->list;
    uint16_t *solid = drawing->scratch->labels;
    uint32_t open_count = 0;
    uint32_t solid_count = 0;
    for (int32_t cell = 0; cell < total; cell++) {
        const bool in_ring = !fwl_box_holds(inside, cell % layout->columns, cell / layout->columns);
        parents[cell] = in_ring ? (uint16_t)cell : UNSEEN;
        open[open_count] = (uint32_t)cell;
        open_count += in_ring;
    }
    // Solid tiles wait their turn until no open one is left.
    for (uint32_t next_open = 0, next_solid = 0;
         next_open < open_count || next_solid < solid_count;) {
        const int32_t cell =
            next_open < open_count ? (int32_t)open[next_open++] : solid[next_solid++];
        for (int32_t side = 0; side < 4; side++) {
            const int32_t other = cell + fwl_step_to(layout, side);
            if (other < 0 || other >= total || parents[other] != UNSEEN) {
                continue;
            }
            parents[other] = (uint16_t)cell;
            if (fwl_is_solid_at(drawing, other)) {
                solid[solid_count++] = (uint16_t)other;
            } else {
                open[open_count++] = (uint32_t)other;
            }
        }
    }
}

void fwl_open_access(fwl_drawing *drawing, const fwl_structure *structure, int32_t shaft) {
    fwl_layout *layout = drawing->layout;
    const uint16_t *parents = drawing->scratch->parents;
    find_ways_out(drawing);
    for (int32_t cell = 1; cell < layout->columns * layout->rows; cell++) {
        if (cell != shaft && fwl_loot_table_of(structure, layout->tiles[cell]) == FWL_NOT_FOUND) {
            continue;
        }
        for (int32_t at = parents[cell]; parents[at] != at; at = parents[at]) {
            if (fwl_is_solid_at(drawing, at)) {
                layout->tiles[at] =
                    structure->opening == FWL_NO_TILE ? layout->floors[at] : structure->opening;
                layout->tiles[at] = fwl_is_solid_at(drawing, at) ? FWL_NO_TILE : layout->tiles[at];
            }
        }
    }
}
