// Sites on a ring, which stand on its surface or lie buried under it.
#ifndef FWL_LAYERS_STRUCTURES_RING_SITES_H
#define FWL_LAYERS_STRUCTURES_RING_SITES_H

#include "layers/structures/site.h"

static inline bool fwl_is_buried(const fwl_structure *structure) {
    return structure->depth.high > 0;
}

/// A landmark has one stretch, which is the whole ring.
static inline fwl_stretches fwl_stretches_of(const fwl_topology *topology,
                                             const fwl_structure *structure) {
    return fwl_cut_ring(topology, structure->spacing > 0 ? (int64_t)structure->spacing : INT64_MAX);
}

/// The try of one stretch of the first lap. It has its size and its x, and is anchored at y = 0.
/// @return false if the stretch makes none.
bool fwl_propose_ring_site(const fwl_world *world, uint32_t structure, int64_t stretch,
                           fwl_site *site);

/// Tests every column of the try, and finds its pad and the y of its anchor.
bool fwl_ring_ground_suits(fwl_context *context, const fwl_site *site, fwl_pad *pad, int64_t *y);

/// For a site on the surface. Its ground is level, and ramps back over its margin.
/// @return What becomes of the top of a column in its claim.
int64_t fwl_levelled_top(const fwl_site *site, int64_t x, int64_t top);

#endif
