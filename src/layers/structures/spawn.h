// The player's start: safe, walkable land near the origin, with room to roam.
#ifndef FWL_LAYERS_STRUCTURES_SPAWN_H
#define FWL_LAYERS_STRUCTURES_SPAWN_H

#include "layers/structures/site.h"

/// No spawn is further from the origin along either axis.
#define FWL_SPAWN_REACH (1 << 20)

typedef struct fwl_spawn {
    bool exists;
    int64_t x, y;
} fwl_spawn;

typedef struct fwl_spawn_scratch {
    uint8_t tiles[FWL_SPAWN_WINDOW * FWL_SPAWN_WINDOW];
    uint16_t queue[FWL_SPAWN_WINDOW * FWL_SPAWN_WINDOW];
} fwl_spawn_scratch;

fwl_spawn fwl_find_spawn(fwl_terrain *probe, fwl_spawn_scratch *scratch);

#endif
