// The layer of the player's start: safe, walkable land near the origin, with room to roam.
#ifndef FWL_LAYERS_SPAWN_PLAN_H
#define FWL_LAYERS_SPAWN_PLAN_H

#include "pipeline/context.h"

enum {
    /// No spawn is further from the origin along either axis.
    FWL_SPAWN_REACH = 1 << 20,
    /// It is looked for on grids of this side, from this step up.
    FWL_SPAWN_GRID_SIDE = 32,
    FWL_FINEST_SPAWN_STEP = 16,
    /// The side of the square around it in which its room is counted.
    FWL_SPAWN_WINDOW = 256,
};

typedef struct fwl_spawn_plan {
    fwl_tape where; ///< May be empty.
    uint32_t room;
} fwl_spawn_plan;

/// How far the best try at a spawn got, worst first.
typedef enum fwl_spawn_stage {
    FWL_SPAWN_UNSOUGHT,
    FWL_SPAWN_UNSAFE,
    FWL_SPAWN_WET,
    FWL_SPAWN_SOLID,
    FWL_SPAWN_BUILT_ON,
    FWL_SPAWN_NO_SITE,
    FWL_SPAWN_CRAMPED,
    FWL_SPAWN_FOUND,
} fwl_spawn_stage;

/// The layer's state in a context.
typedef struct fwl_spawn_search {
    const fwl_spawn_plan *plan;
    fwl_spawn_stage stage;
    uint32_t structure; ///< The last that had no site.
    uint32_t most_room;
    struct fwl_room_scratch {
        uint8_t tiles[FWL_SPAWN_WINDOW * FWL_SPAWN_WINDOW];
        uint16_t queue[FWL_SPAWN_WINDOW * FWL_SPAWN_WINDOW];
    } * scratch;
} fwl_spawn_search;

extern const fwl_layer fwl_spawn_layer;

static inline fwl_spawn_search *fwl_spawn_search_of(const fwl_context *context) {
    return fwl_context_state(context, &fwl_spawn_layer);
}

static inline void fwl_note_spawn_stage(const fwl_context *context, fwl_spawn_stage stage) {
    fwl_spawn_search *search = fwl_spawn_search_of(context);
    search->stage = stage > search->stage ? stage : search->stage;
}

#endif
