// The layer that draws a ring from the side, a column at a time, in place of blocks.
#include "layers/side_view/columns.h"
#include "layers/side_view/features.h"
#include "layers/side_view/fill.h"
#include "layers/spawn/plan.h"
#include "layers/structures/layout.h"
#include "pipeline/cost.h"

static const fwl_channel CHANNELS[] = {{.name = "tile_mask", .quantity = FWL_OTHER}, {0}};

static void price_column(fwl_pricing *pricing, const void *plan) {
    (void)plan;
    const fwl_ring *ring = fwl_plan_of(pricing->recipe, &fwl_ring_layer);
    // The slope, the neighbours and the joins between segments each need more heights.
    pricing->sample.total += (FWL_HEIGHTS_PER_SLOPE - 1) * pricing->recipe->work.height;
    // A batch ends with its segment, and each of the two joins needs one more.
    const double batches = 3 * FWL_LONE_SAMPLE * FWL_UNIT / (double)ring->segments.shortest;
    fwl_charge(&pricing->sample, pricing->sample.total * batches, "ring",
               "lengthen the shortest \"segment_length\", or simplify the heights");
}

static void *create_view(fwl_context *context, const void *plan) {
    (void)plan;
    const fwl_recipe *recipe = context->world->recipe;
    fwl_side_view *view = fwl_arena_take(&context->arena, 1, sizeof *view);
    if (view) {
        view->context = context;
        view->surface = fwl_surface_of(context);
        view->caves = fwl_ring_caves_of(recipe);
        view->sites = fwl_structures_of(recipe).count > 0 ? fwl_sites_of(context) : NULL;
        view->bodies = fwl_arena_take_buffer(
            &context->arena, view->caves ? view->caves->rock.ore_count : 0, sizeof *view->bodies);
        view->resources = fwl_resources_of(recipe);
        view->spawn_where = &fwl_spawn_search_of(context)->plan->where;
    }
    return view;
}

const fwl_layer fwl_side_view_layer = {
    .name = "side_view",
    .topologies = FWL_RING,
    .channels = CHANNELS,
    .feature_types = fwl_side_view_features,
    .reads = {&fwl_ring_caves_layer, &fwl_resources_layer, &fwl_spawn_layer},
    .reach = "the columns on each side",
    .price_sample = price_column,
    .create_for_context = create_view,
    .fill = fwl_fill_side_view,
};
