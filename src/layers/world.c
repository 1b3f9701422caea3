// What a seed decides once for a whole world.
#include "layers/world.h"

#include "base/hash.h"
#include "base/maths.h"
#include "noise/tables.h"

static double draw(const fwl_world *world, const fwl_draw *choice) {
    const fwl_interval range = choice->range;
    const double unit = fwl_unit_from_hash(fwl_hash(world->stream, choice->stream));
    return fwl_min(range.low + (range.high - range.low) * unit, range.high);
}

static void lay_bands(fwl_world *world) {
    const fwl_recipe *recipe = world->recipe;
    const uint32_t biome_count = recipe->biome_count;
    double total = 0;
    for (uint32_t n = 0; n < biome_count; n++) {
        world->weights[n] = draw(world, &recipe->biomes[n].weight);
        total += world->weights[n];
    }
    double before = 0;
    for (uint32_t n = 0; n < biome_count; n++) {
        if (world->weights[n] > 0) {
            const float threshold = fwl_quantile(recipe->cluster_quantiles, before / total);
            world->bands[world->band_count++] = (fwl_band){threshold, (float)n};
            before += world->weights[n];
        }
    }
    if (world->band_count == 0) {
        world->bands[world->band_count++] = (fwl_band){0, (float)(biome_count - 1)};
    }
}

fwl_world *fwl_draw_world(const fwl_recipe *recipe, uint64_t seed, const fwl_allocator *allocator) {
    const uint32_t trait_count = recipe->scope.traits.count;
    const uint32_t biome_count = recipe->biome_count;
    fwl_arena arena = fwl_arena_create(allocator);
    fwl_world *world = fwl_arena_take(&arena, 1, sizeof *world);
    if (!world) {
        return NULL;
    }
    world->traits = fwl_arena_take(&arena, trait_count, sizeof *world->traits);
    world->trait_is_pinned = fwl_arena_take(&arena, trait_count, sizeof(bool));
    world->rasters = fwl_arena_take(&arena, recipe->input_names.count, sizeof *world->rasters);
    world->weights = fwl_arena_take(&arena, biome_count, sizeof *world->weights);
    world->bands = fwl_arena_take(&arena, biome_count, sizeof *world->bands);
    world->stream = fwl_hash(0, seed);
    fwl_draw_story(&recipe->content.history, world->stream, &arena, &world->story);
    if (arena.exhausted) {
        fwl_arena_destroy(&arena);
        return NULL;
    }
    world->arena = arena;
    world->recipe = recipe;
    world->seed = seed;
    world->cluster_stream = fwl_hash(world->stream, FWL_STREAM_CLUSTERS);
    fwl_shuffle_tables(fwl_hash(world->stream, FWL_STREAM_TABLES), &world->tables);
    for (uint32_t n = 0; n < trait_count; n++) {
        const double value = draw(world, &recipe->traits[n]);
        world->traits[n] = (fwl_interval){value, value};
    }
    lay_bands(world);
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
        sum += fwl_hash_number(recipe->traits[n].stream, world->traits[n].low);
    }
    for (uint32_t n = 0; n < recipe->input_names.count; n++) {
        sum += fwl_hash_text(hash_pixels(&world->rasters[n]), recipe->input_names.names[n]);
    }
    world->fingerprint = fwl_hash(fwl_hash(recipe->fingerprint, world->seed), sum);
}

uint32_t fwl_band_of(const fwl_world *world, double value) {
    uint32_t low = 0;
    for (uint32_t high = world->band_count; high - low > 1;) {
        const uint32_t middle = (low + high) / 2;
        *(world->bands[middle].threshold <= value ? &low : &high) = middle;
    }
    return low;
}
