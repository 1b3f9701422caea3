// Taking all of a context's memory.
#include "layers/context.h"

fwl_context *fwl_make_context(const fwl_world *world, uint64_t cache_bytes,
                              const fwl_allocator *allocator) {
    fwl_arena arena = fwl_arena_create(allocator);
    fwl_context *context = fwl_arena_take(&arena, 1, sizeof *context);
    if (!context) {
        return NULL;
    }
    fwl_workshop *workshop = fwl_arena_take_buffer(&arena, 1, sizeof *workshop);
    context->world = world;
    context->planes = fwl_arena_take_buffer(&arena, 1, sizeof *context->planes);
    context->points_store = fwl_arena_take_buffer(&arena, 1, sizeof *context->points_store);
    fwl_frame_create(&context->frame, &arena, world, workshop);
    fwl_frame_create(&context->spare, &arena, world, workshop);
    fwl_classifier_create(&context->classifier, &arena, world);
    fwl_blend_create(&context->blend, &arena, &context->classifier, &context->spare, cache_bytes);
    if (arena.exhausted) {
        fwl_arena_destroy(&arena);
        return NULL;
    }
    context->arena = arena;
    return context;
}
