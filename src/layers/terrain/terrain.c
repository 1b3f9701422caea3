// Taking a terrain's memory.
#include "layers/terrain/terrain.h"

void fwl_terrain_create(fwl_terrain *terrain, fwl_arena *arena, const fwl_world *world,
                        uint64_t cache_bytes) {
    const uint32_t biome_count = world->recipe->biome_names.count;
    fwl_workshop *workshop = fwl_workshop_create(arena, world);
    terrain->world = world;
    terrain->planes = fwl_arena_take_buffer(arena, 1, sizeof *terrain->planes);
    terrain->present = fwl_arena_take(arena, biome_count, sizeof *terrain->present);
    terrain->is_present = fwl_arena_take(arena, biome_count, sizeof *terrain->is_present);
    fwl_frame_create(&terrain->frame, arena, world, workshop);
    fwl_frame_create(&terrain->spare, arena, world, workshop);
    fwl_classifier_create(&terrain->classifier, arena, world);
    fwl_blend_create(&terrain->blend, arena, &terrain->classifier, &terrain->spare, cache_bytes);
}
