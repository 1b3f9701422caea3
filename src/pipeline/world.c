// What a seed decides once for a whole world.
#include "pipeline/world.h"

#include "noise/tables.h"

fwl_definition *fwl_own_entries(fwl_world *world, fwl_kind kind) {
    fwl_catalog *catalog = &world->catalogs[kind];
    const size_t bytes = catalog->names.count * sizeof(fwl_definition);
    void *copy = bytes > 0 ? fwl_arena_take_buffer(&world->arena, 1, bytes) : NULL;
    return catalog->entries = copy ? memcpy(copy, catalog->entries, bytes) : NULL;
}

fwl_world *fwl_draw_world(const fwl_recipe *recipe, uint64_t seed, const fwl_allocator *allocator) {
    fwl_arena arena = fwl_arena_create(allocator);
    fwl_world *world = fwl_arena_take(&arena, 1, sizeof *world);
    if (!world) {
        return NULL;
    }
    world->arena = arena;
    world->recipe = recipe;
    world->seed = seed;
    world->stream = fwl_hash(0, seed);
    fwl_shuffle_tables(fwl_hash(world->stream, FWL_STREAM_TABLES), &world->tables);
    memcpy(world->catalogs, recipe->catalogs, sizeof world->catalogs);
    world->traits =
        fwl_arena_take(&world->arena, recipe->scope.traits.count, sizeof *world->traits);
    world->rasters =
        fwl_arena_take(&world->arena, fwl_count_of(recipe, FWL_KIND_INPUT), sizeof *world->rasters);
    for (uint32_t n = 0; n < recipe->layer_count && !world->arena.exhausted; n++) {
        const fwl_layer *layer = recipe->layers[n];
        world->states[n] =
            layer->create_for_world ? layer->create_for_world(world, recipe->plans[n]) : NULL;
    }
    if (world->arena.exhausted) {
        fwl_arena_destroy(&world->arena);
        return NULL;
    }
    return world;
}

static uint64_t hash_pixels(const fwl_pixels *pixels) {
    uint64_t hash = fwl_hash(fwl_hash(0, pixels->columns), pixels->rows);
    for (size_t i = 0; i < (size_t)pixels->columns * pixels->rows; i++) {
        hash = fwl_hash_number(hash, pixels->values[i]);
    }
    return hash;
}

void fwl_seal_world(fwl_world *world) {
    const fwl_recipe *recipe = world->recipe;
    // A sum, so that the order of the recipe's keys does not count.
    uint64_t sum = 0;
    for (uint32_t n = 0; n < recipe->scope.traits.count; n++) {
        sum += fwl_hash_number(recipe->trait_streams[n], world->traits[n].low);
    }
    for (uint32_t n = 0; n < fwl_count_of(recipe, FWL_KIND_INPUT); n++) {
        sum +=
            fwl_hash_text(hash_pixels(&world->rasters[n]), fwl_name_of(recipe, FWL_KIND_INPUT, n));
    }
    world->fingerprint = fwl_hash(fwl_hash(recipe->info.fingerprint, world->seed), sum);
}
