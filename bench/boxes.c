// A voxel game's work: the boxes of `caverns` that hold a surface, in rows over new ground.
#include "bench.h"

#include <farwold/farwold_mesh.h>

#include <stdlib.h>

enum {
    SIDE = 32,
    COLUMNS = 32, ///< Of boxes, along x and along y.
    LOWEST = -8,
    HIGHEST = 10,
    VERTICES = 1 << 17,
    INDICES = 1 << 18,
};

typedef struct box_runner {
    runner base;
    fwl_recipe *recipe;
    fwl_world *world;
    fwl_context *context;
    fwl_mesher *mesher;
    fwl_mesh mesh;
    size_t count;
    fwl_volume boxes[COLUMNS * COLUMNS * (HIGHEST - LOWEST)];
    float positions[VERTICES][3], normals[VERTICES][3], water[VERTICES][3];
    uint8_t colors[VERTICES][4];
    uint16_t tiles[VERTICES];
    uint32_t indices[INDICES], water_indices[INDICES];
} box_runner;

static void mesh_box(box_runner *own, const fwl_volume *box) {
    fwl_error error;
    must(fwl_mesh_volume(own->mesher, own->context, box, &own->mesh, &error), &error);
}

static void renew_context(box_runner *own) {
    fwl_error error;
    fwl_context_destroy(own->context);
    must(fwl_context_create(own->world, NULL, &own->context, &error), &error);
}

/// Each pass has a new context, so it pays for draining the land and planning the caves.
static double run_boxes(runner *self) {
    box_runner *own = (box_runner *)self;
    if (self->turn % own->count == 0) {
        renew_context(own);
    }
    mesh_box(own, &own->boxes[self->turn++ % own->count]);
    return SIDE * SIDE * SIDE;
}

static void destroy_boxes(runner *self) {
    box_runner *own = (box_runner *)self;
    fwl_mesher_destroy(own->mesher);
    fwl_context_destroy(own->context);
    fwl_world_destroy(own->world);
    fwl_recipe_destroy(own->recipe);
    free(own);
}

runner *farwold_boxes(box_work work) {
    box_runner *own = allocate(1, sizeof *own);
    const fwl_mesher_options options = {sizeof options,
                                        .flags = work == BLOCKS_TILED ? FWL_MESH_BLOCKS : 0};
    fwl_error error;
    own->base = (runner){.run = run_boxes, .destroy = destroy_boxes};
    own->recipe = parse_builtin("caverns@1");
    must(fwl_world_create(own->recipe, 1, NULL, &own->world, &error), &error);
    must(fwl_mesher_create(own->world, &options, &own->mesher, &error), &error);
    renew_context(own);
    own->mesh = (fwl_mesh){sizeof own->mesh,
                           VERTICES,
                           INDICES,
                           .positions = *own->positions,
                           .normals = *own->normals,
                           .colors = work == SMOOTH_COLORED ? *own->colors : NULL,
                           .indices = own->indices,
                           .water_positions = *own->water,
                           .water_indices = own->water_indices,
                           .tiles = work == BLOCKS_TILED ? own->tiles : NULL};
    for (int64_t n = 0; n < (int64_t)COLUMNS * COLUMNS; n++) {
        for (int64_t level = HIGHEST; level-- > LOWEST;) {
            own->boxes[own->count] = (fwl_volume){
                sizeof(fwl_volume), SIDE,        SIDE, SIDE, 0.5, 0.5, 0.5, 1, n % COLUMNS * SIDE,
                n / COLUMNS * SIDE, level * SIDE};
            mesh_box(own, &own->boxes[own->count]);
            own->count += own->mesh.index_count > 0;
        }
    }
    return &own->base;
}
