// A context: one thread's samplers, its cache, and each layer's state.
#ifndef FWL_PIPELINE_CONTEXT_H
#define FWL_PIPELINE_CONTEXT_H

#include "base/cache.h"
#include "pipeline/sweep.h"

struct fwl_context {
    fwl_arena arena;
    const fwl_world *world;
    fwl_cache cache;
    fwl_sampler sampler;                 ///< Of all the layers.
    fwl_sampler *stages[FWL_MAX_LAYERS]; ///< By how many layers each runs.
    void *states[FWL_MAX_LAYERS];
    fwl_points_store *points_store;
    /// Set by a layer that finds, deep in a call, that this world cannot satisfy the recipe.
    const fwl_error *failure;
};

/// A `cache_bytes` of 0 is the default.
/// @return NULL if memory ran out. The context lies in its own arena.
fwl_context *fwl_make_context(const fwl_world *world, uint64_t cache_bytes,
                              const fwl_allocator *allocator);

static inline void *fwl_context_state(const fwl_context *context, const fwl_layer *layer) {
    void *state = context->states[fwl_layer_index(context->world->recipe, layer)];
    FWL_ASSERT(state);
    return state;
}

/// The one way to ask an earlier stage at other positions, while a block is open. Layers that name
/// the same stage share its sampler, so a layer keeps no block of it open between its own calls.
/// @return The sampler of the stage that `layer` names as its `samples`.
static inline fwl_sampler *fwl_stage_sampler(const fwl_context *context, const fwl_layer *layer) {
    FWL_ASSERT(layer->samples);
    const fwl_recipe *recipe = context->world->recipe;
    return context->stages[recipe->stages[fwl_layer_index(recipe, layer)]];
}

/// Finds the spawn if any of these quantities depends on it. It opens blocks, so it comes before
/// any.
/// @return false if that was cancelled.
bool fwl_prepare(fwl_context *context, uint32_t quantities, fwl_monitor *monitor);

/// Ends a call in which a layer set `failure`. All that was made without the missing thing is
/// forgotten, so that the same call fails again. `error` may be NULL.
fwl_status fwl_report_failure(fwl_context *context, fwl_error *error);

#endif
