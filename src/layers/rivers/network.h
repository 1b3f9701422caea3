// The third step of drainage: where each node's water goes, how much, and at what height. A flow
// reads the nodes upstream until it reaches the recipe's largest.
#ifndef FWL_LAYERS_RIVERS_NETWORK_H
#define FWL_LAYERS_RIVERS_NETWORK_H

#include "base/hash.h"
#include "layers/rivers/hollows.h"

typedef struct fwl_network {
    const fwl_river_plan *plan;
    uint32_t source_flow, largest_flow;
    uint32_t shown_flow; ///< Lesser streams have no course.
    fwl_nodes nodes;
    fwl_hollows hollows;
    fwl_patch_cache cache;
    struct fwl_neighbourhood *neighbourhood;
    struct fwl_climb *climbs;
} fwl_network;

/// `sampler` serves nothing else while the network is at work.
void fwl_network_create(fwl_network *network, fwl_arena *arena, fwl_sampler *sampler);

/// Streams narrower than `narrowest` are left out, but for large rivers.
void fwl_use_river_plan(fwl_network *network, const fwl_river_plan *plan, double narrowest);

/// @return Valid until the network's next call. Its catchment may not be known yet.
fwl_drain *fwl_drain_at(fwl_network *network, fwl_node node);

fwl_catchment fwl_catchment_of(fwl_network *network, fwl_node node);

/// The water's height above the sea. It never rises from a node to the next.
float fwl_surface_at(fwl_network *network, fwl_node node);

static inline fwl_vector fwl_place_of(fwl_network *network, fwl_node node) {
    return fwl_node_place(network->plan, node, fwl_drain_at(network, node)->jitter);
}

/// From -1 to 1, for one of FWL_DRAW_*.
static inline double fwl_node_draw(const fwl_network *network, fwl_node node, uint32_t draw) {
    const uint64_t bits = fwl_hash_place(network->nodes.stream + draw, node.column, node.row);
    return 2 * fwl_unit_from_hash(bits) - 1;
}

/// @return The direction of the largest stream that enters the node, or FWL_NEIGHBOURS if none
/// does.
uint32_t fwl_main_inflow(fwl_network *network, fwl_node node);

/// Whether the node's river goes on from the next one, as the largest that enters there.
bool fwl_is_main_stream(fwl_network *network, fwl_node node);

/// Width and depth grow with the root of the flow.
double fwl_size_at(const fwl_network *network, fwl_interval sizes, uint32_t flow);

#endif
