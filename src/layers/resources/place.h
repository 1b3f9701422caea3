// Putting resources on a block's free tiles.
#ifndef FWL_LAYERS_RESOURCES_PLACE_H
#define FWL_LAYERS_RESOURCES_PLACE_H

#include "base/hash.h"
#include "layers/resources/plan.h"
#include "pipeline/sampler.h"

/// A resource on a sample of the block.
typedef struct fwl_placed {
    uint16_t index; ///< Among the block's values.
    uint16_t resource;
} fwl_placed;

/// The layer's state in a sampler.
typedef struct fwl_placements {
    fwl_hit hits[FWL_BLOCK_CAPACITY];
    uint32_t count;
    fwl_placed placed[FWL_BLOCK_CAPACITY];
} fwl_placements;

void fwl_place_resources(fwl_sampler *sampler, fwl_tiling *tiling);

static inline uint64_t fwl_resource_stream(const fwl_world *world, const fwl_resource *resource,
                                           uint32_t level) {
    return fwl_hash(fwl_hash(world->stream, resource->stream), level);
}

#endif
