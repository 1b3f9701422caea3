// The third step of drainage: where each node's water goes, how much, and at what height. A flow
// reads the nodes upstream until it reaches the recipe's largest.
#ifndef FWL_LAYERS_RIVERS_NETWORK_H
#define FWL_LAYERS_RIVERS_NETWORK_H

#include "layers/rivers/hollows.h"

typedef struct fwl_network {
    const fwl_river_plan *plan;
    uint32_t source_flow, largest_flow;
    fwl_nodes nodes;
    fwl_hollows hollows;
    fwl_patch_cache cache;
    struct fwl_neighbourhood *neighbourhood;
    struct fwl_climb *climbs;
} fwl_network;

/// `sampler` serves nothing else while the network is at work.
void fwl_network_create(fwl_network *network, fwl_arena *arena, fwl_sampler *sampler,
                        uint64_t cache_bytes);

/// @return Valid until the network's next call. Its catchment may not be known yet.
fwl_drain *fwl_drain_at(fwl_network *network, fwl_node node);

fwl_catchment fwl_catchment_of(fwl_network *network, fwl_node node);

/// The water's height above the sea. It never rises from a node to the next.
float fwl_surface_at(fwl_network *network, fwl_node node);

#endif
