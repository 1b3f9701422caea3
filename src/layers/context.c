// Taking all of a context's memory.
#include "layers/context.h"

#include "layers/erosion/erosion.h"

/// The probe visits each place once, so it has this share of a cache.
enum { PROBE_CACHE_DIVISOR = 8 };

static void add_shaping(fwl_context *context, fwl_arena *arena, uint64_t cache_bytes) {
    const fwl_world *world = context->world;
    const bool has_erosion = world->recipe->erosion.octave_count > 0;
    if (has_erosion || fwl_has_rivers(world->recipe)) {
        fwl_terrain_create(&context->scout, arena, world, cache_bytes / PROBE_CACHE_DIVISOR);
    }
    if (has_erosion) {
        context->terrain.erosion = fwl_erosion_create(arena, &context->scout, cache_bytes / 4);
        context->probe.erosion = context->terrain.erosion;
    }
    if (fwl_has_rivers(world->recipe)) {
        context->terrain.rivers = fwl_rivers_create(arena, &context->scout, cache_bytes);
        context->probe.rivers = context->terrain.rivers;
    }
}

fwl_context *fwl_make_context(const fwl_world *world, uint64_t cache_bytes,
                              const fwl_allocator *allocator) {
    const fwl_content *content = &world->recipe->content;
    const bool has_structures = content->structure_names.count > 0;
    const bool has_probe =
        has_structures || (content->resource_names.count > 0 && !fwl_is_ring(world->recipe));
    fwl_arena arena = fwl_arena_create(allocator);
    fwl_context *context = fwl_arena_take(&arena, 1, sizeof *context);
    if (!context) {
        return NULL;
    }
    context->world = world;
    fwl_terrain_create(&context->terrain, &arena, world, cache_bytes);
    if (has_probe) {
        fwl_terrain_create(&context->probe, &arena, world, cache_bytes / PROBE_CACHE_DIVISOR);
    }
    add_shaping(context, &arena, cache_bytes);
    fwl_sites_create(&context->sites, &arena, has_probe ? &context->probe : &context->terrain);
    fwl_layouts_create(&context->layouts, &arena, context->sites.probe);
    fwl_mines_create(&context->mines, &arena, world);
    context->terrain.level = has_structures ? fwl_level_block : NULL;
    context->terrain.leveller = &context->sites;
    context->spawn_search.scratch =
        fwl_arena_take_buffer(&arena, 1, sizeof *context->spawn_search.scratch);
    context->tiling = fwl_arena_take_buffer(&arena, 1, sizeof *context->tiling);
    context->points_store = fwl_arena_take_buffer(&arena, 1, sizeof *context->points_store);
    context->notes = fwl_arena_take_buffer(&arena, FWL_MAX_FRAGMENTS, sizeof *context->notes);
    if (fwl_is_ring(world->recipe)) {
        context->surface =
            fwl_surface_create(&arena, &context->terrain.frame, context->points_store);
        context->ring_line = fwl_arena_take(&arena, 1, sizeof *context->ring_line);
        context->side_view = fwl_side_view_create(&arena, context->surface);
    }
    if (arena.exhausted) {
        fwl_arena_destroy(&arena);
        return NULL;
    }
    context->arena = arena;
    return context;
}
