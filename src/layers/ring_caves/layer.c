// Reading a ring's caves, with the keys of a plane's, and pricing them.
#include "layers/ring_caves/features.h"
#include "layers/ring_caves/systems.h"
#include "layers/structures/plan.h"
#include "pipeline/cost.h"

/// For each column: its share of planning a system of the usual depth, and one depth.
#define PLANNING_WORK 200.0
#define SKYLINE_WORK 70.0

static const fwl_channel CHANNELS[] = {
    {.name = "mean_height", .quantity = FWL_BUILT, .is_word = true}, {0}};

static void read_layer(fwl_builder *builder, const fwl_json *object, void *own) {
    fwl_ring_cave_plan *plan = own;
    fwl_read_cave_plan(builder, object, &plan->caves);
    fwl_read_rock(builder, object, &plan->rock);
    plan->stretches = fwl_cut_ring(&builder->recipe->topology, plan->caves.spacing);
    plan->depth_channel = fwl_index_of(builder->recipe, FWL_KIND_CHANNEL, "depth");
    plan->mean_channel = fwl_index_of(builder->recipe, FWL_KIND_CHANNEL, CHANNELS->name);
}

static void price_sample(fwl_pricing *pricing, const void *own) {
    const fwl_ring_cave_plan *plan = own;
    double steps = PLANNING_WORK + SKYLINE_WORK + pricing->recipe->work.height;
    for (size_t part = 0; part < FWL_CAVE_PARTS; part++) {
        steps += fwl_price_tape(&plan->caves.parts[part].amount);
    }
    fwl_charge(&pricing->sample, steps, "caves", "shorten their amounts");
    fwl_price_rock(pricing, &plan->rock);
}

const fwl_layer fwl_ring_caves_layer = {
    .name = "ring_caves",
    .switch_key = "caves",
    .topologies = FWL_RING,
    .channels = CHANNELS,
    .feature_types = fwl_ring_cave_features,
    .reads = {&fwl_ring_layer, &fwl_structures_layer, &fwl_blocks_layer},
    .reach = "the ground and the structures of its stretch, and 32 columns on each side",
    .price_sample = price_sample,
    .plan_bytes = sizeof(fwl_ring_cave_plan),
    .read = read_layer,
    .create_for_context = fwl_ring_systems_create,
};
