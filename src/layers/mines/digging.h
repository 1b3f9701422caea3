// Digging the levels of caves and tunnels below each entrance.
#ifndef FWL_LAYERS_MINES_DIGGING_H
#define FWL_LAYERS_MINES_DIGGING_H

#include "layers/structures/sites.h"

enum {
    FWL_MAX_MINE_RADIUS = 127,
    FWL_MINE_SIDE = 2 * FWL_MAX_MINE_RADIUS + 1,
    FWL_KNOWN_MINES = 4
};

typedef struct fwl_underground {
    uint32_t levels;
    uint32_t entrance;
    uint32_t radius;
    uint32_t tool; ///< An item, or FWL_NOT_FOUND.
    fwl_interval caves;
    double light_radius;
    uint16_t rock, floor, lit_floor, shaft, ladder;
} fwl_underground;

typedef enum fwl_mine_cell {
    FWL_MINE_ROCK,
    FWL_MINE_FLOOR,
    FWL_MINE_LIT,
    FWL_MINE_SHAFT,
    FWL_MINE_LADDER
} fwl_mine_cell;

/// An offset from the entrance's anchor.
typedef struct fwl_mine_place {
    int32_t x, y;
} fwl_mine_place;

/// The layer's state in a context: the latest levels.
typedef struct fwl_mines {
    const fwl_underground *underground;
    struct {
        int64_t x, y;
        uint32_t level; ///< 0 if the slot is free.
    } known[FWL_KNOWN_MINES];
    uint8_t (*cells)[FWL_MINE_SIDE * FWL_MINE_SIDE];
    uint32_t made;
} fwl_mines;

/// Where the way down from `level` is.
fwl_mine_place fwl_shaft_of(const fwl_underground *underground, const fwl_site *site,
                            uint32_t level);

/// @return A fwl_mine_cell for each tile of the mine's region, row by row, until the next call.
const uint8_t *fwl_mine_level(fwl_mines *mines, const fwl_site *site, uint32_t level);

#endif
