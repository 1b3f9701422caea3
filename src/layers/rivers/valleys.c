// Taking a patch's drains from the landforms, and making sure that each mouth meets the sea.
#include "layers/rivers/valleys.h"

#include "layers/landforms/pyramid.h"
#include "pipeline/context.h"

/// A lake floods this many nodes upstream from the bottom of a closed basin, if they are low
/// enough.
enum { LAKE_REACH = 3, RIM = LAKE_REACH + 1, SIDE = FWL_PATCH_SIDE + 2 * RIM };

/// Above the bottom, in spacings.
#define HIGHEST_FLOODED 0.03F

/// Finer octaves deepen a valley, so water lies this share of the way down to the next node.
#define SINKING 0.5F

/// A patch and its rim.
typedef struct valleys {
    fwl_nodes *nodes;
    fwl_node corner;
    fwl_stream_node streams[SIDE * SIDE];
} valleys;

static const fwl_stream_node *stream_at(const valleys *own, fwl_node node) {
    return &own->streams[(node.row - own->corner.row) * SIDE + node.column - own->corner.column];
}

static fwl_jitter jitter_of(const valleys *own, fwl_node node) {
    const int32_t spacing = own->nodes->plan->spacing;
    return (fwl_jitter){(int16_t)(stream_at(own, node)->x * spacing / FWL_NODE_UNIT),
                        (int16_t)(stream_at(own, node)->y * spacing / FWL_NODE_UNIT)};
}

static bool is_under_sea(const valleys *own, fwl_node node) {
    fwl_sampler *sampler = own->nodes->sampler;
    fwl_points_store *store = own->nodes->store;
    store->x[0] =
        (fwl_lattice_x(node, own->nodes->plan->spacing) + jitter_of(own, node).x) * FWL_UNIT;
    store->y[0] =
        (fwl_lattice_y(node, own->nodes->plan->spacing) + jitter_of(own, node).y) * FWL_UNIT;
    fwl_start_points(sampler);
    const fwl_samples samples = fwl_point_samples(sampler->world->kernels, store, 1);
    fwl_open_block(sampler, &samples);
    return fwl_block_height(sampler)[0] < sampler->world->recipe->info.sea_level;
}

/// The landforms know the coast only roughly. A mouth on dry land goes one node on, or is a lagoon.
static uint8_t outflow_at_sea(const valleys *own, fwl_node node) {
    bool is_mouth = false;
    for (uint32_t direction = 0; direction < FWL_NEIGHBOURS; direction++) {
        is_mouth |=
            stream_at(own, fwl_neighbour(node, direction))->receiver == fwl_opposite(direction);
    }
    if (!is_mouth || is_under_sea(own, node)) {
        return FWL_IS_SEA;
    }
    for (uint32_t direction = 0; direction < FWL_NEIGHBOURS; direction++) {
        const fwl_node next = fwl_neighbour(node, direction);
        if (stream_at(own, next)->height == 0 && is_under_sea(own, next)) {
            return (uint8_t)direction;
        }
    }
    return FWL_IS_LAKE;
}

/// @return The bottom of the lake that floods a node, or NULL.
static const fwl_stream_node *lake_of(const valleys *own, fwl_node node) {
    const float height = stream_at(own, node)->height;
    for (int n = 0; n < LAKE_REACH && stream_at(own, node)->receiver != FWL_NO_RECEIVER; n++) {
        node = fwl_neighbour(node, stream_at(own, node)->receiver);
    }
    const fwl_stream_node *end = stream_at(own, node);
    return end->receiver == FWL_NO_RECEIVER && end->height > 0 &&
                   height - end->height <= HIGHEST_FLOODED * (float)own->nodes->plan->spacing
               ? end
               : NULL;
}

static void find_outflow(const valleys *own, fwl_node node, fwl_drain *drain) {
    const fwl_stream_node *stream = stream_at(own, node);
    const fwl_stream_node *lake = lake_of(own, node);
    if (lake || stream->receiver == FWL_NO_RECEIVER) {
        drain->outflow = lake ? FWL_IS_LAKE : outflow_at_sea(own, node);
        drain->ground = lake ? lake->height : 0;
        return;
    }
    const fwl_node next = fwl_neighbour(node, stream->receiver);
    const float below = stream_at(own, next)->height;
    lake = lake_of(own, next);
    drain->outflow = stream->receiver;
    // A river is flat where it meets still water.
    drain->ground = lake        ? lake->height
                    : below > 0 ? below + (1 - SINKING) * (stream->height - below)
                                : 0;
}

void fwl_follow_valleys(fwl_nodes *nodes, int64_t column, int64_t row, fwl_drain *drains) {
    valleys own = {.nodes = nodes,
                   .corner = {column * FWL_PATCH_SIDE - RIM, row * FWL_PATCH_SIDE - RIM}};
    fwl_gather_nodes(fwl_context_state(nodes->sampler->context, &fwl_landforms_layer),
                     nodes->plan->octave,
                     (fwl_region){own.corner.column, own.corner.row, own.corner.column + SIDE,
                                  own.corner.row + SIDE},
                     own.streams);
    const uint16_t *rains =
        nodes->plan->rain.count > 0 ? fwl_sample_patch(nodes, column, row)->rains : NULL;
    for (uint32_t n = 0; n < FWL_PATCH_NODES; n++) {
        const fwl_node node = {own.corner.column + RIM + n % FWL_PATCH_SIDE,
                               own.corner.row + RIM + n / FWL_PATCH_SIDE};
        fwl_drain *drain = &drains[n];
        *drain = (fwl_drain){.jitter = jitter_of(&own, node),
                             .rain = rains ? rains[n] : FWL_RAIN_UNIT,
                             .higher = (1 << FWL_NEIGHBOURS) - 1};
        find_outflow(&own, node, drain);
        memcpy(&drain->elevation, &drain->ground, sizeof drain->ground);
    }
}
