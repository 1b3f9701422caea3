// The last layers: resources, and the tiles that show it all. The block's samples lie on whole
// coordinates, and it is sloped if the recipe's tiles need that.
#ifndef FWL_LAYERS_TILES_H
#define FWL_LAYERS_TILES_H

#include "layers/context.h"

/// Fills the context's tiling for the open block.
const fwl_tiling *fwl_tile_block(fwl_context *context, uint32_t level);

/// Puts resources on the tiling's free samples.
void fwl_place_resources(fwl_context *context);

/// @return Whether the open block has one sample on each tile of a box, and if so which.
bool fwl_block_box(const fwl_terrain *terrain, fwl_tile_box *box);

static inline uint64_t fwl_resource_stream(const fwl_world *world, const fwl_resource *resource,
                                           uint32_t level) {
    return fwl_hash(fwl_hash(world->stream, resource->stream), level);
}

#endif
