// A context: one thread's scratch and caches, for every layer.
#ifndef FWL_LAYERS_CONTEXT_H
#define FWL_LAYERS_CONTEXT_H

#include "layers/mines.h"
#include "layers/ring/side_view.h"
#include "layers/rivers/carve.h"
#include "layers/structures/layout.h"

/// A resource on a sample of the block.
typedef struct fwl_placed {
    uint16_t index; ///< Among the block's values.
    uint16_t resource;
} fwl_placed;

/// The last layers of a block, on one level.
typedef struct fwl_tiling {
    uint32_t level;
    fwl_plane tiles, floors;
    bool is_free[FWL_BLOCK_CAPACITY]; ///< Of structures, rock and resources.
    fwl_hit hits[FWL_BLOCK_CAPACITY];
    uint32_t placed_count;
    fwl_placed placed[FWL_BLOCK_CAPACITY];
} fwl_tiling;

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

typedef struct fwl_spawn_search {
    fwl_spawn_stage stage;
    uint32_t structure; ///< The last that had no site.
    uint32_t most_room;
    struct fwl_room_scratch {
        uint8_t tiles[FWL_SPAWN_WINDOW * FWL_SPAWN_WINDOW];
        uint16_t queue[FWL_SPAWN_WINDOW * FWL_SPAWN_WINDOW];
    } * scratch;
} fwl_spawn_search;

struct fwl_context {
    fwl_arena arena;
    const fwl_world *world;
    fwl_terrain terrain;
    fwl_terrain probe; ///< Unused if no later layer needs to look at other ground.
    fwl_terrain scout; ///< Base heights elsewhere, for the layers that shape them; else unused.
    fwl_sites sites;
    fwl_spawn_search spawn_search;
    fwl_layouts layouts;
    fwl_mines mines;
    fwl_tiling *tiling;
    fwl_surface *surface; ///< NULL on a plane, as are the next two.
    fwl_side_view *side_view;
    fwl_line *ring_line;
    fwl_points_store *points_store;
    char (*notes)[FWL_STORY_BYTES]; ///< Of the structure last described.
};

/// @return NULL if memory ran out. The context lies in its own arena.
fwl_context *fwl_make_context(const fwl_world *world, uint64_t cache_bytes,
                              const fwl_allocator *allocator);

#endif
