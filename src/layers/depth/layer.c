// A layer of its own, so that the stage which caves sample has the word too.
#include "layers/depth/layer.h"

typedef struct depth_slice {
    fwl_plane depths;
    uint64_t slice;
} depth_slice;

static void *create_depths(fwl_sampler *sampler, const void *plan) {
    (void)plan;
    return fwl_arena_take(sampler->arena, 1, sizeof(depth_slice));
}

const float *fwl_block_depth(fwl_sampler *sampler, uint32_t unused) {
    depth_slice *own = fwl_sampler_state(sampler, &fwl_depth_layer);
    (void)unused;
    if (own->slice != sampler->slice) {
        const float *heights = fwl_run_through(sampler, FWL_HEIGHTS, &fwl_depth_layer);
        const float z = fwl_slice_z(sampler);
        for (size_t i = 0, count = sampler->frame.count; i < count; i++) {
            own->depths.values[i] = heights[i] - z;
        }
        own->slice = sampler->slice;
    }
    return own->depths.values;
}

static const fwl_channel CHANNELS[] = {{"depth", FWL_DEPTH, fwl_block_depth, 0, true}, {0}};

const fwl_layer fwl_depth_layer = {
    .name = "depth",
    .switch_key = "caves",
    .channels = CHANNELS,
    .reach = "its own position",
    .create_for_sampler = create_depths,
};
