// Making sure that all of a layout can be walked to from its bare outer ring.
#include "layers/structures/parts/drawing.h"

enum { UNSEEN = UINT16_MAX };

/// A way out takes any number of cells of one class before it takes one of the next.
typedef enum cell_class { OPEN, SOLID, LAST_RESORT } cell_class;

/// A 0-1 breadth-first search from the ring.
typedef struct access_search {
    fwl_drawing *drawing;
    const fwl_structure *structure;
    int32_t shaft;
    /// Ways then go round containers and water, and through inner walls before outer ones.
    bool is_sparing;
    /// Of each class, how many cells were queued and how many taken. The last two share a buffer,
    /// from its two ends.
    uint32_t queued[3], taken[3];
} access_search;

static bool is_container(const access_search *search, int32_t cell) {
    const uint16_t tile = search->drawing->layout->tiles[cell];
    return (cell > 0 && cell == search->shaft) ||
           fwl_loot_table_of(search->structure, tile) != FWL_NOT_FOUND;
}

/// A locked door is solid, but is a way in.
static bool bars_way(const fwl_drawing *drawing, int32_t cell) {
    return fwl_is_solid_at(drawing, cell) &&
           !(fwl_entry_of(drawing->recipe, FWL_KIND_TILE, drawing->layout->tiles[cell])->flags &
             FWL_ENTRY_LOCKED);
}

static cell_class class_of(const access_search *search, int32_t cell) {
    const bool is_solid = bars_way(search->drawing, cell);
    if (search->is_sparing &&
        (search->drawing->scratch->is_wet[cell] || (is_solid && is_container(search, cell)))) {
        return LAST_RESORT;
    }
    return is_solid ? SOLID : OPEN;
}

static void visit(access_search *search, int32_t cell, int32_t parent) {
    fwl_layout_scratch *scratch = search->drawing->scratch;
    const cell_class own = class_of(search, cell);
    const uint32_t at = search->queued[own]++;
    FWL_ASSERT(search->queued[SOLID] + search->queued[LAST_RESORT] <= FWL_LAYOUT_CELLS);
    scratch->parents[cell] = (uint16_t)parent;
    if (own == OPEN) {
        scratch->list[at] = (uint32_t)cell;
    } else {
        scratch->labels[own == SOLID ? at : FWL_LAYOUT_CELLS - 1 - at] = (uint16_t)cell;
    }
}

static void reverse(uint16_t *cells, uint32_t count) {
    for (uint32_t n = 0; n < count / 2; n++) {
        const uint16_t cell = cells[n];
        cells[n] = cells[count - 1 - n];
        cells[count - 1 - n] = cell;
    }
}

/// @return -1 past the last.
static int32_t take_cell(access_search *search) {
    fwl_layout_scratch *scratch = search->drawing->scratch;
    if (search->taken[OPEN] < search->queued[OPEN]) {
        return (int32_t)scratch->list[search->taken[OPEN]++];
    }
    if (search->is_sparing && search->taken[SOLID] == 0) {
        reverse(scratch->labels, search->queued[SOLID]);
    }
    if (search->taken[SOLID] < search->queued[SOLID]) {
        return scratch->labels[search->taken[SOLID]++];
    }
    return search->taken[LAST_RESORT] < search->queued[LAST_RESORT]
               ? scratch->labels[FWL_LAYOUT_CELLS - ++search->taken[LAST_RESORT]]
               : -1;
}

/// Sets each cell's parent to the next on its way out. A cell of the ring is its own parent.
static void find_ways_out(access_search search) {
    const fwl_layout *layout = search.drawing->layout;
    const fwl_box inside = {1, 1, layout->columns - 2, layout->rows - 2};
    const int32_t total = layout->columns * layout->rows;
    uint16_t *parents = search.drawing->scratch->parents;
    for (int32_t cell = 0; cell < total; cell++) {
        parents[cell] = UNSEEN;
        if (!fwl_box_holds(inside, cell % layout->columns, cell / layout->columns)) {
            visit(&search, cell, cell);
        }
    }
    for (int32_t cell = take_cell(&search); cell >= 0; cell = take_cell(&search)) {
        for (int32_t side = 0; side < 4; side++) {
            const int32_t other = cell + fwl_step_to(layout, side);
            if (other >= 0 && other < total && parents[other] == UNSEEN) {
                visit(&search, other, cell);
            }
        }
    }
}

/// A cell whose way is open becomes its own parent, so that no way is followed twice.
static void open_way_from(const access_search *search, int32_t cell) {
    fwl_layout *layout = search->drawing->layout;
    uint16_t *parents = search->drawing->scratch->parents;
    const uint16_t opening = search->structure->opening;
    for (int32_t at = parents[cell], next; parents[at] != at; at = next) {
        if (bars_way(search->drawing, at)) {
            layout->tiles[at] = opening == FWL_NO_TILE ? layout->floors[at] : opening;
            layout->tiles[at] =
                fwl_is_solid_at(search->drawing, at) ? FWL_NO_TILE : layout->tiles[at];
        }
        next = parents[at];
        parents[at] = (uint16_t)at;
    }
}

void fwl_open_access(fwl_drawing *drawing, const fwl_structure *structure, int32_t shaft) {
    const int32_t total = drawing->layout->columns * drawing->layout->rows;
    const bool *is_wet = drawing->scratch->is_wet;
    access_search search = {.drawing = drawing, .structure = structure, .shaft = shaft};
    find_ways_out(search);
    for (int32_t cell = 0; cell < total; cell++) {
        if (is_container(&search, cell)) {
            open_way_from(&search, cell);
        }
    }
    for (int32_t cell = 0; cell < total; cell++) {
        if (is_wet[cell] && !is_container(&search, cell)) {
            fwl_lay_tile(drawing, cell, FWL_NO_TILE, FWL_NO_TILE);
        }
    }
    search.is_sparing = true;
    find_ways_out(search);
    for (int32_t cell = 0; cell < total; cell++) {
        if (!is_wet[cell] && !fwl_is_solid_at(drawing, cell)) {
            open_way_from(&search, cell);
        }
    }
}
