// A building, as the tiles in its cells.
#ifndef FARWOLD_CLI_TILED_CELLS_H
#define FARWOLD_CLI_TILED_CELLS_H

#include "render/tileset/tileset.h"

#include <jansson.h>

/// The largest structure, less the bare ring around it.
enum { BUILDING_SIDE = 126 };

typedef struct building_cell {
    uint32_t tile;  ///< The topmost, or TILESET_NO_TILE.
    uint32_t under; ///< The lowest, if that is another; or TILESET_NO_TILE.
} building_cell;

typedef struct building {
    int left; ///< In the map's cells, as is the next. Only what is drawn counts.
    int top;
    int columns;
    int rows;
    json_t *containers; ///< The loot table by tile's name; null where the map gives none.
    building_cell cells[BUILDING_SIDE][BUILDING_SIDE]; ///< See building_at.
} building;

/// `x` and `y` are in the map. Cells wrap round, since the bounds grow as the map is read.
static inline building_cell *building_at(building *own, int x, int y) {
    return &own->cells[(y % BUILDING_SIDE + BUILDING_SIDE) % BUILDING_SIDE]
                      [(x % BUILDING_SIDE + BUILDING_SIDE) % BUILDING_SIDE];
}

#endif
