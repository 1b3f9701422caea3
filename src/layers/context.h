// A context: one thread's scratch, and the block of samples that it is working on.
#ifndef FWL_LAYERS_CONTEXT_H
#define FWL_LAYERS_CONTEXT_H

#include "layers/blend/blend.h"

typedef struct fwl_planes {
    fwl_plane biomes, height, water;
    fwl_plane splat_biomes[FWL_SPLAT_SLOTS], splat_weights[FWL_SPLAT_SLOTS], splat_totals;
    fwl_plane weight;
    fwl_plane east, north, orientation[4];
    // Scratch for one biome at a time.
    fwl_plane own_weights, own_heights, picked_heights, totals;
    uint32_t picks[FWL_BLOCK_CAPACITY];
    fwl_points_store picked_points;
} fwl_planes;

struct fwl_context {
    fwl_arena arena;
    const fwl_world *world;
    fwl_frame frame; ///< The block.
    fwl_frame spare; ///< The blend lattice, or one biome's part of the block.
    fwl_classifier classifier;
    fwl_blend blend;
    fwl_planes *planes;
    fwl_grid_store grid_store;
    fwl_points_store *points_store;
    /// What is known of the block.
    struct fwl_progress {
        bool biomes, blend, height, splat;
    } has;
};

/// @return NULL if memory ran out. The context lies in its own arena.
fwl_context *fwl_make_context(const fwl_world *world, uint64_t cache_bytes,
                              const fwl_allocator *allocator);

#endif
