// A flight through a world, with the planner and a mesher on one thread. The chunks that a frame
// asks for are made before the next, and their time is set against the flight's own.
#include "bench.h"

#include <farwold/farwold_mesh.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SPEED = 100, FRAMES_PER_SECOND = 60, LEGS = 10, LEG = 10000, MOST_INSTANCES = 1 << 16 };

#define MIB 0x1p20

typedef struct flight {
    fwl_context *context;
    fwl_mesher *mesher;
    fwl_planner *planner;
    fwl_list chunks, instances;
    fwl_mesh mesh;
    uint32_t weight_count;
    uint64_t own_bytes; ///< The library's.
    double planning, meshing;
} flight;

static void *allocate_counted(void *user, uint64_t bytes) {
    *(uint64_t *)user += bytes;
    return malloc((size_t)bytes);
}

static void release_counted(void *user, void *memory, uint64_t bytes) {
    *(uint64_t *)user -= bytes;
    free(memory);
}

/// Every buffer but the colours. @return The memory that they share.
static float *lay_out_mesh(flight *own) {
    fwl_mesher_info info = {.size = sizeof info};
    fwl_mesher_get_info(own->mesher, &info, NULL);
    const size_t n = info.vertex_capacity;
    float *memory = allocate((19 + (size_t)info.weight_count) * n + 2 * (size_t)info.index_capacity,
                             sizeof(float));
    uint32_t *indices = (uint32_t *)(memory + 19 * n);
    uint8_t *weights = (uint8_t *)(indices + 2 * (size_t)info.index_capacity);
    own->weight_count = info.weight_count;
    own->mesh = (fwl_mesh){.size = sizeof(fwl_mesh),
                           .vertex_capacity = info.vertex_capacity,
                           .index_capacity = info.index_capacity,
                           .positions = memory,
                           .normals = memory + 3 * n,
                           .parent_normals = memory + 6 * n,
                           .heights = memory + 9 * n,
                           .parent_heights = memory + 10 * n,
                           .water_positions = memory + 11 * n,
                           .water_flows = memory + 14 * n,
                           .water_depths = memory + 17 * n,
                           .water_parent_heights = memory + 18 * n,
                           .indices = indices,
                           .water_indices = indices + info.index_capacity,
                           .weights = weights,
                           .parent_weights = weights + n * info.weight_count,
                           .instances = &own->instances};
    return memory;
}

/// What a host would keep. All chunks share the ground's indices.
static uint64_t kept_bytes(const flight *own) {
    const fwl_mesh *mesh = &own->mesh;
    return mesh->vertex_count * (11 * sizeof(float) + 2 * (size_t)own->weight_count) +
           mesh->water_vertex_count * sizeof(float[8]) +
           mesh->water_index_count * sizeof(uint32_t) + own->instances.count * sizeof(fwl_instance);
}

static fwl_planner_info run_frame(flight *own, double way, double seconds) {
    const fwl_viewer viewer = {sizeof viewer, 0.8 * way, 0.6 * way, 2};
    fwl_error error;
    const double start = processor_time();
    must(fwl_planner_update(own->planner, &viewer, 1, seconds, &own->chunks, &error), &error);
    const double planned = processor_time();
    const fwl_chunk *chunks = own->chunks.elements;
    for (const fwl_chunk *chunk = chunks; chunk < chunks + own->chunks.count; chunk++) {
        if (chunk->action == FWL_ACTION_BUILD) {
            must(fwl_mesh_chunk(own->mesher, own->context, chunk, &own->mesh, &error), &error);
            must(fwl_planner_finish(own->planner, chunk->slot, kept_bytes(own), &error), &error);
        }
    }
    own->planning += planned - start;
    own->meshing += processor_time() - planned;
    fwl_planner_info info = {.size = sizeof info};
    fwl_planner_get_info(own->planner, &info, NULL);
    return info;
}

static void fly(flight *own, const char *name) {
    enum { FRAMES = LEG / SPEED * FRAMES_PER_SECOND };
    while (!run_frame(own, 0, 1).is_settled) {
    }
    printf("%s: the first whole view takes %.2f s\n", name, own->planning + own->meshing);
    for (int leg = 0; leg < LEGS; leg++) {
        uint64_t most = 0;
        bool was_short = false;
        own->planning = own->meshing = 0;
        for (int frame = 0; frame < FRAMES; frame++) {
            const fwl_planner_info info =
                run_frame(own, LEG * (leg + (double)frame / FRAMES), 1.0 / FRAMES_PER_SECOND);
            most = info.bytes > most ? info.bytes : most;
            was_short |= info.is_short;
        }
        const double share = own->meshing * SPEED / LEG;
        const double memory = (double)(most + own->own_bytes) / MIB;
        printf("%s, to %3d km %14.1f%% %8.0f %8.0f %s%s\n", name, (leg + 1) * LEG / 1000,
               100 * share, own->planning / FRAMES * 1e6, memory,
               share <= 0.25 && memory < 256 ? "met" : "SHORT", was_short ? ", at the budget" : "");
        fflush(stdout);
    }
}

void run_flight_scenes(const char *wanted) {
    const char *name = "flight over continents@2";
    if (!strstr(name, wanted)) {
        return;
    }
    printf("\n%-45s %8s %8s %8s\n", "100 units a second, 10 km horizon", "of a core", "plan, us",
           "MiB");
    flight own = {0};
    const fwl_allocator counted = {allocate_counted, release_counted, &own.own_bytes};
    fwl_recipe *recipe = parse_builtin("continents@2");
    fwl_world *world = NULL;
    fwl_error error;
    must(fwl_world_create(recipe, 1, NULL, &world, &error), &error);
    must(fwl_context_create(world,
                            &(fwl_context_options){sizeof(fwl_context_options), 16 << 20, &counted},
                            &own.context, &error),
         &error);
    must(fwl_mesher_create(world,
                           &(fwl_mesher_options){sizeof(fwl_mesher_options), .allocator = &counted},
                           &own.mesher, &error),
         &error);
    must(fwl_planner_create(
             &(fwl_planner_options){sizeof(fwl_planner_options), .allocator = &counted},
             &own.planner, &error),
         &error);
    const uint32_t slots = fwl_planner_slots(own.planner);
    own.chunks = (fwl_list){sizeof(fwl_list), sizeof(fwl_chunk), allocate(slots, sizeof(fwl_chunk)),
                            slots, 0};
    own.instances = (fwl_list){sizeof(fwl_list), sizeof(fwl_instance),
                               allocate(MOST_INSTANCES, sizeof(fwl_instance)), MOST_INSTANCES, 0};
    float *memory = lay_out_mesh(&own);
    fly(&own, name);
    free(memory);
    free(own.chunks.elements);
    free(own.instances.elements);
    fwl_planner_destroy(own.planner);
    fwl_mesher_destroy(own.mesher);
    fwl_context_destroy(own.context);
    fwl_world_destroy(world);
    fwl_recipe_destroy(recipe);
}
