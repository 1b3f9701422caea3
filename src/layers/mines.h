// The underground: levels of caves and tunnels below each entrance.
#ifndef FWL_LAYERS_MINES_H
#define FWL_LAYERS_MINES_H

#include "layers/structures/sites.h"

enum { FWL_MINE_SIDE = 2 * FWL_MAX_MINE_RADIUS + 1, FWL_KNOWN_MINES = 4 };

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

/// The latest levels.
typedef struct fwl_mines {
    const fwl_underground *underground;
    struct {
        int64_t x, y;
        uint32_t level; ///< 0 if the slot is free.
    } known[FWL_KNOWN_MINES];
    uint8_t (*cells)[FWL_MINE_SIDE * FWL_MINE_SIDE];
    uint32_t made;
} fwl_mines;

void fwl_mines_create(fwl_mines *mines, fwl_arena *arena, const fwl_world *world);

/// Where the way down from `level` is.
fwl_mine_place fwl_shaft_of(const fwl_underground *underground, const fwl_site *site,
                            uint32_t level);

/// @return A fwl_mine_cell for each tile of the mine's region, row by row, until the next call.
const uint8_t *fwl_mine_level(fwl_mines *mines, const fwl_site *site, uint32_t level);

#endif
