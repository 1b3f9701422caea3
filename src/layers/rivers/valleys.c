// Taking a patch's drains from the landforms, and giving each stream an end.
#include "layers/rivers/valleys.h"

#include "layers/rivers/lakes.h"
#include "layers/rivers/mouths.h"
#include "pipeline/context.h"

/// Finer octaves deepen a valley, so water lies this share of the way down to the next node.
#define SINKING 0.5F

static void open_window(fwl_stream_window *window, fwl_region middle) {
    window->indices = fwl_grow_region(middle, FWL_STREAMS_RIM);
    fwl_gather_nodes(fwl_context_state(window->nodes->sampler->context, &fwl_landforms_layer),
                     window->nodes->plan->octave, window->indices, window->streams);
}

static fwl_drain valley_drain(const fwl_stream_window *window, fwl_node node, uint16_t rain) {
    const fwl_stream_node *stream = fwl_stream_at(window, node);
    fwl_drain drain = {.ground = stream->height,
                       .land = stream->height,
                       .jitter = fwl_stream_jitter(window, node),
                       .rain = rain,
                       .outflow = FWL_IS_SEA,
                       .higher = (1 << FWL_NEIGHBOURS) - 1};
    if (stream->receiver != FWL_NO_RECEIVER) {
        const float below = fwl_stream_at(window, fwl_neighbour(node, stream->receiver))->height;
        drain.outflow = stream->receiver;
        // A river is flat where it meets the sea.
        drain.ground = below > 0 ? below + (1 - SINKING) * (stream->height - below) : 0;
    } else if (stream->height > 0 && window->nodes->plan->coarseness > 0) {
        drain.outflow = FWL_IS_LAKE;
    }
    return drain;
}

static bool is_end_of_stream(const fwl_stream_window *window, fwl_node node) {
    if (fwl_stream_at(window, node)->receiver != FWL_NO_RECEIVER) {
        return false;
    }
    bool is_end = fwl_stream_at(window, node)->height > 0;
    for (uint32_t direction = 0; direction < FWL_NEIGHBOURS; direction++) {
        is_end |= fwl_drains_from(window, node, direction);
    }
    return is_end;
}

/// `near` is scratch.
static void end_stream(const fwl_stream_window *window, fwl_node end, fwl_stream_window *near) {
    const bool is_at_sea = fwl_is_under_sea(window, end);
    if (is_at_sea && !fwl_may_have_delta(window, end)) {
        return;
    }
    open_window(near, (fwl_region){end.column, end.row, end.column + 1, end.row + 1});
    fwl_drain *drain = fwl_patch_drain(window, end);
    if (is_at_sea) {
        fwl_lay_delta(near, end);
    } else if (!fwl_cut_to_sea(near, end)) {
        fwl_flood_basin(near, end);
        if (drain && drain->role == FWL_IN_LAKE) {
            drain->outflow = FWL_IS_LAKE;
        }
    }
}

/// In the lattice's own order, so that every patch settles overlaps alike.
static void end_streams(const fwl_stream_window *window) {
    fwl_stream_window near = {
        .nodes = window->nodes, .patch = window->patch, .drains = window->drains};
    const fwl_region ends = fwl_grow_region(window->indices, -1);
    for (fwl_node node = {0, ends.south}; node.row < ends.north; node.row++) {
        for (node.column = ends.west; node.column < ends.east; node.column++) {
            if (is_end_of_stream(window, node)) {
                end_stream(window, node, &near);
            }
        }
    }
}

void fwl_follow_valleys(fwl_nodes *nodes, int64_t column, int64_t row, fwl_drain *drains) {
    const fwl_region patch = {column * FWL_PATCH_SIDE, row * FWL_PATCH_SIDE,
                              (column + 1) * FWL_PATCH_SIDE, (row + 1) * FWL_PATCH_SIDE};
    fwl_stream_window window = {.nodes = nodes, .patch = patch, .drains = drains};
    open_window(&window, patch);
    const uint16_t *rains =
        nodes->plan->rain.count > 0 ? fwl_sample_patch(nodes, column, row)->rains : NULL;
    for (uint32_t n = 0; n < FWL_PATCH_NODES; n++) {
        const fwl_node node = {patch.west + n % FWL_PATCH_SIDE, patch.south + n / FWL_PATCH_SIDE};
        drains[n] = valley_drain(&window, node, rains ? rains[n] : FWL_RAIN_UNIT);
    }
    if (nodes->plan->coarseness == 0) {
        end_streams(&window);
        fwl_flood_valley(&window);
    }
    for (uint32_t n = 0; n < FWL_PATCH_NODES; n++) {
        memcpy(&drains[n].elevation, &drains[n].ground, sizeof drains[n].ground);
    }
}
