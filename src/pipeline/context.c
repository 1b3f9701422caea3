// Taking all of a context's memory.
#include "pipeline/context.h"

#include "base/error.h"

/// A stage that no later layer changes is the whole, and needs no sampler of its own.
static fwl_sampler *create_stage(fwl_context *context, uint32_t layer_count) {
    const fwl_recipe *recipe = context->world->recipe;
    bool is_changed = false;
    for (uint32_t n = layer_count; n < recipe->layer_count; n++) {
        const fwl_layer *layer = recipe->layers[n];
        is_changed |= layer->steps[FWL_HEIGHTS] || layer->steps[FWL_BIOMES] || layer->draw_tiles;
    }
    if (!is_changed) {
        return &context->sampler;
    }
    fwl_sampler *sampler = fwl_arena_take(&context->arena, 1, sizeof *sampler);
    if (sampler) {
        fwl_sampler_create(sampler, context, &context->arena, context->world, layer_count);
    }
    return sampler;
}

fwl_context *fwl_make_context(const fwl_world *world, uint64_t cache_bytes,
                              const fwl_allocator *allocator) {
    const fwl_recipe *recipe = world->recipe;
    fwl_arena arena = fwl_arena_create(allocator);
    fwl_context *context = fwl_arena_take(&arena, 1, sizeof *context);
    if (!context) {
        return NULL;
    }
    context->arena = arena;
    context->world = world;
    context->points_store =
        fwl_arena_take_buffer(&context->arena, 1, sizeof *context->points_store);
    context->sampler.edited =
        fwl_arena_take_buffer(&context->arena, 1, sizeof *context->sampler.edited);
    fwl_sampler_create(&context->sampler, context, &context->arena, world, recipe->layer_count);
    for (uint32_t n = 0; n < recipe->layer_count && !context->arena.exhausted; n++) {
        const fwl_layer *layer = recipe->layers[n];
        const uint32_t stage = recipe->stages[n];
        if (stage > 0 && !context->stages[stage]) {
            context->stages[stage] = create_stage(context, stage);
        }
        if (layer->create_for_context && !context->arena.exhausted) {
            context->states[n] = layer->create_for_context(context, recipe->plans[n]);
        }
    }
    fwl_cache_reserve(&context->cache, &context->arena, cache_bytes);
    if (context->arena.exhausted) {
        fwl_arena_destroy(&context->arena);
        return NULL;
    }
    return context;
}

bool fwl_prepare(fwl_context *context, uint32_t quantities, fwl_monitor *monitor) {
    const fwl_recipe *recipe = context->world->recipe;
    for (uint32_t n = 0; quantities & recipe->spawn_quantities && n < recipe->layer_count; n++) {
        if (recipe->layers[n]->find_spawn) {
            return recipe->layers[n]->find_spawn(context, monitor);
        }
    }
    return true;
}

fwl_status fwl_report_failure(fwl_context *context, fwl_error *error) {
    const fwl_error *failure = context->failure;
    context->failure = NULL;
    context->sampler.has_tiles = false;
    fwl_forget_all_patches(&context->cache);
    return fwl_fail(error, failure->status, "%s", failure->cause);
}
