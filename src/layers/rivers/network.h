// The third step of drainage: where each node's water goes, how much, and at what height. A flow
// reads the nodes upstream until it reaches the recipe's largest.
#ifndef FWL_LAYERS_RIVERS_NETWORK_H
#define FWL_LAYERS_RIVERS_NETWORK_H

#include "layers/rivers/hollows.h"

/// Below these, an outflow is a direction.
enum { FWL_IS_LAKE = FWL_NEIGHBOURS, FWL_IS_SEA };

/// All that is upstream of a node, with itself.
typedef struct fwl_catchment {
    uint32_t flow; ///< In FWL_RAIN_UNIT; 0 until it is known.
    float lowest;  ///< Of its ground, above the sea. It is unused at the largest flow.
} fwl_catchment;

typedef struct fwl_drain {
    fwl_elevation elevation;
    float ground;
    fwl_catchment catchment;
    fwl_jitter jitter;
    uint16_t rain;
    uint8_t outflow;
    uint8_t higher; ///< A bit for each neighbour that may drain here.
} fwl_drain;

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
