// The way that the ground faces. A recipe from before these names may have fields of them, so they
// come only with a newer key.
#include "pipeline/cost.h"
#include "pipeline/edited.h"

extern const fwl_layer fwl_aspect_layer;

enum { NORMAL_X = 1, NORMAL_Y = 2 };

static const float *read_normal(fwl_sampler *sampler, uint32_t part) {
    return fwl_shown_orientation(sampler)[part].values;
}

static const float *read_aspect(fwl_sampler *sampler, uint32_t index) {
    (void)index;
    fwl_plane *own = fwl_sampler_state(sampler, &fwl_aspect_layer);
    sampler->world->kernels->bearing(read_normal(sampler, NORMAL_X), read_normal(sampler, NORMAL_Y),
                                     sampler->frame.count, own->values);
    return own->values;
}

static const fwl_channel CHANNELS[] = {{"aspect", FWL_SLOPE, read_aspect, 0, true},
                                       {"eastness", FWL_SLOPE, read_normal, NORMAL_X, true},
                                       {"northness", FWL_SLOPE, read_normal, NORMAL_Y, true},
                                       {0}};

static void price_sample(fwl_pricing *pricing, const void *plan) {
    (void)plan;
    pricing->sample.total += FWL_DOUBLE_STEP;
}

const fwl_layer fwl_aspect_layer = {
    .name = "aspect",
    .switch_key = "materials",
    .other_switch_keys = {"climate", "landforms"},
    .topologies = FWL_PLANE,
    .channels = CHANNELS,
    .reach = "the finished ground, one unit to each side",
    .price_sample = price_sample,
    .plane_count = 1,
};
