// The mesher's public calls.
#include "mesh/mesher.h"

#include "mesh/brick.h"
#include "mesh/options.h"
#include "simd/float_mode.h"

enum {
    SAND_COLOR = 0xD6C79A,
    MESHER_FLAGS = FWL_MESH_EXACT | FWL_MESH_SKIRTS | FWL_MESH_CAVES | FWL_MESH_BLOCKS,
    /// The quads of caves to make room for, under each of the ground's.
    CAVE_QUADS = 8,
};

typedef struct mesher_call {
    const fwl_world *world;
    const fwl_mesher_options *options;
    fwl_mesher **made;
    fwl_error *error;
} mesher_call;

static fwl_status settle_mesher_options(fwl_mesher_options *own, fwl_error *error) {
    own->quads = own->quads ? own->quads : FWL_USUAL_QUADS;
    FWL_TRY(fwl_check_allocator(own->allocator, error));
    FWL_TRY(fwl_check_flags(own->flags, MESHER_FLAGS, "fwl_mesher_options", error));
    FWL_TRY(fwl_check_within("quads", own->quads, 1, FWL_MOST_QUADS, error));
    FWL_TRY(fwl_check_within("axes", own->axes, FWL_AXES_WORLD, FWL_AXES_UNREAL, error));
    FWL_TRY(fwl_check_place("the origin", own->origin[0], own->origin[1], error));
    return fwl_settle_option("near_step", &own->near_step, 4, FWL_MIN_STEP, 1e6, error);
}

/// The world has it.
static uint32_t channel_named(const fwl_world *world, const char *name) {
    uint32_t index = 0;
    fwl_world_find(world, FWL_KIND_CHANNEL, name, &index, NULL);
    return index;
}

/// A biome that is sea blue has the colour of its water. Its bed and its shore are sand, as on
/// maps.
static uint32_t biome_ground(uint32_t color) {
    const uint32_t red = color >> 16 & 0xFF;
    const uint32_t green = color >> 8 & 0xFF;
    const uint32_t blue = color & 0xFF;
    return blue > green && green > red && blue > 2 * red ? SAND_COLOR : color;
}

static void find_mesh_channels(fwl_mesher *mesher) {
    static const char *const names[2][2][FWL_MESH_SPLATS] = {
        {{"splat_biome:0", "splat_biome:1", "splat_biome:2", "splat_biome:3"},
         {"splat_weight:0", "splat_weight:1", "splat_weight:2", "splat_weight:3"}},
        {{"splat_material:0", "splat_material:1", "splat_material:2", "splat_material:3"},
         {"splat_material_weight:0", "splat_material_weight:1", "splat_material_weight:2",
          "splat_material_weight:3"}}};
    const fwl_world *world = mesher->world;
    const size_t has_materials = mesher->info.weight_kind == FWL_KIND_MATERIAL;
    mesher->height = channel_named(world, "height");
    mesher->water = channel_named(world, "water");
    mesher->biome = channel_named(world, "biome");
    if (mesher->river_spacing > 0) {
        mesher->flow = channel_named(world, "flow");
        mesher->river_distance = channel_named(world, "river_distance");
        mesher->river_width = channel_named(world, "river_width");
    }
    fwl_entry road = {.size = sizeof road};
    if (!has_materials && fwl_world_get_entry(world, FWL_KIND_ROAD, 0, &road, NULL) == FWL_OK) {
        mesher->paints_roads = true;
        mesher->road_color = road.color;
        mesher->road_distance = channel_named(world, "road_distance");
    }
    for (size_t n = 0; n < FWL_MESH_SPLATS; n++) {
        mesher->entries[n] = channel_named(world, names[has_materials][0][n]);
        mesher->weights[n] = channel_named(world, names[has_materials][1][n]);
    }
    for (uint32_t n = 0; n < mesher->info.weight_count; n++) {
        fwl_entry entry = {.size = sizeof entry};
        fwl_world_get_entry(world, mesher->info.weight_kind, n, &entry, NULL);
        const bool is_overlay = entry.flags & FWL_ENTRY_OVERLAY;
        mesher->first_overlay += !is_overlay;
        mesher->colors[n] = has_materials || is_overlay ? entry.color : biome_ground(entry.color);
    }
}

static fwl_mesher_info capacities_for(const fwl_mesher_options *options, uint32_t columns,
                                      uint32_t rows) {
    const uint32_t rim = options->flags & FWL_MESH_SKIRTS ? 2 * (columns + rows) : 0;
    return (fwl_mesher_info){.vertex_capacity = (columns + 1) * (rows + 1) + rim,
                             .index_capacity = 6 * (columns * rows + rim)};
}

static fwl_status create_mesher(void *argument) {
    const mesher_call *call = argument;
    fwl_world_info world = {.size = sizeof world};
    fwl_mesher own = {.world = call->world, .parent.shift = 1};
    FWL_TRY(fwl_world_get_info(call->world, &world, call->error));
    FWL_TRY(fwl_read_options(call->options, &own.options, sizeof own.options, "fwl_mesher_options",
                             call->error));
    FWL_TRY(settle_mesher_options(&own.options, call->error));
    if (world.circumference > 0) {
        return fwl_fail(call->error, FWL_ERROR_UNSUPPORTED,
                        "a ring has no ground to mesh; use fwl_ring_outline");
    }
    const size_t quads = own.options.quads;
    own.river_spacing = world.river_spacing;
    own.info = capacities_for(&own.options, own.options.quads, own.options.quads);
    own.info.quads = own.options.quads;
    own.info.weight_kind =
        fwl_world_count(own.world, FWL_KIND_MATERIAL) > 0 ? FWL_KIND_MATERIAL : FWL_KIND_BIOME;
    own.info.weight_count = fwl_world_count(own.world, own.info.weight_kind);
    own.arena = fwl_arena_create(own.options.allocator);
    own.colors = fwl_arena_take(&own.arena, own.info.weight_count, sizeof *own.colors);
    own.own.samples =
        fwl_arena_take(&own.arena, (quads + 3) * (quads + 3), sizeof(fwl_mesh_sample));
    own.parent.samples =
        fwl_arena_take(&own.arena, (quads / 2 + 3) * (quads / 2 + 3), sizeof(fwl_mesh_sample));
    own.numbers = fwl_arena_take_buffer(&own.arena, own.info.vertex_capacity, sizeof *own.numbers);
    own.nearest = fwl_arena_take_buffer(&own.arena, own.info.vertex_capacity, sizeof *own.nearest);
    own.features = fwl_arena_take_buffer(&own.arena, FWL_MESH_FEATURES, sizeof *own.features);
    own.brick = fwl_create_brick(own.world, &own.arena);
    if (own.brick && own.options.flags & FWL_MESH_CAVES) {
        const uint32_t more = CAVE_QUADS * own.options.quads * own.options.quads;
        own.holes = fwl_arena_take_buffer(&own.arena, own.info.vertex_capacity, 1);
        own.info.vertex_capacity += own.options.flags & FWL_MESH_BLOCKS ? 4 * more : more;
        own.info.index_capacity += 6 * more;
    }
    fwl_mesher *mesher = fwl_arena_take(&own.arena, 1, sizeof *mesher);
    if (!mesher) {
        fwl_arena_destroy(&own.arena);
        return fwl_fail_memory(call->error, "a mesher");
    }
    find_mesh_channels(&own);
    *mesher = own;
    *call->made = mesher;
    return FWL_OK;
}

fwl_status fwl_mesher_create(const fwl_world *world, const fwl_mesher_options *options,
                             fwl_mesher **mesher, fwl_error *error) {
    if (!mesher) {
        return fwl_fail_null(error, "the pointer that takes the mesher");
    }
    *mesher = NULL;
    return fwl_run_in_standard_mode(create_mesher, &(mesher_call){world, options, mesher, error});
}

void fwl_mesher_destroy(fwl_mesher *mesher) {
    if (mesher) {
        fwl_arena_destroy(&mesher->arena);
    }
}

fwl_status fwl_mesher_get_info(const fwl_mesher *mesher, fwl_mesher_info *info, fwl_error *error) {
    return mesher ? fwl_write_struct(info, &mesher->info, sizeof *info, "fwl_mesher_info", error)
                  : fwl_fail_null(error, "the mesher");
}

static bool wants_parent(const fwl_mesh *mesh) {
    return mesh->parent_heights || mesh->parent_normals || mesh->parent_weights ||
           mesh->parent_colors || mesh->water_parent_heights;
}

static fwl_status fail_for_room(const fwl_meshing *job, uint32_t vertices, uint32_t indices) {
    return fwl_fail(job->error, FWL_ERROR_ARGUMENT,
                    "this %s needs a vertex_capacity of %u and an index_capacity of %u",
                    job->chunk ? "chunk" : "volume", (unsigned)vertices, (unsigned)indices);
}

static fwl_status check_meshing(fwl_meshing *job) {
    const fwl_chunk *chunk = job->chunk;
    const fwl_mesh *mesh = job->mesh;
    const fwl_mesher_options *options = &job->mesher->options;
    fwl_error *error = job->error;
    FWL_TRY(fwl_check_structs(chunk, 1, sizeof *chunk, "fwl_chunk", error));
    FWL_TRY(fwl_check_structs(mesh, 1, sizeof *mesh, "fwl_mesh", error));
    FWL_TRY(fwl_check_within("the chunk's columns", chunk->columns, 1, options->quads, error));
    FWL_TRY(fwl_check_within("the chunk's rows", chunk->rows, 1, options->quads, error));
    FWL_TRY(
        fwl_check_within("the chunk's step", chunk->step, FWL_MIN_STEP, FWL_MAX_COORDINATE, error));
    FWL_TRY(
        fwl_check_place("the chunk", fwl_chunk_corner(job, 0), fwl_chunk_corner(job, 1), error));
    job->has_parent = wants_parent(mesh);
    if (job->has_parent &&
        (chunk->columns | chunk->rows | chunk->first_column | chunk->first_row) & 1) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT,
                        "for its parent's values, a chunk's columns and rows and its first of each "
                        "must be even");
    }
    const fwl_mesher_info needed = capacities_for(options, chunk->columns, chunk->rows);
    if (mesh->vertex_capacity < needed.vertex_capacity ||
        ((mesh->indices || mesh->water_indices) && mesh->index_capacity < needed.index_capacity)) {
        return fail_for_room(job, needed.vertex_capacity, needed.index_capacity);
    }
    return mesh->instances
               ? fwl_open_results(mesh->instances, sizeof(fwl_instance), "fwl_instance", error)
               : FWL_OK;
}

static void start_meshing(fwl_meshing *job) {
    fwl_mesh *mesh = job->mesh;
    job->monitor = fwl_start_monitor(mesh->proceed, mesh->proceed_user);
    mesh->vertex_count = mesh->index_count = mesh->water_vertex_count = mesh->water_index_count = 0;
}

static fwl_status check_room(const fwl_meshing *job) {
    const fwl_mesh *mesh = job->mesh;
    const uint32_t vertices = fwl_max_u32(mesh->vertex_count, mesh->water_vertex_count);
    const uint32_t indices = fwl_max_u32(mesh->indices ? mesh->index_count : 0,
                                         mesh->water_indices ? mesh->water_index_count : 0);
    return vertices > mesh->vertex_capacity || indices > mesh->index_capacity
               ? fail_for_room(job, vertices, indices)
               : FWL_OK;
}

static fwl_status run_meshing(void *argument) {
    fwl_meshing *job = argument;
    FWL_TRY(check_meshing(job));
    job->has_caves = job->mesher->holes && job->chunk->lod == 0;
    start_meshing(job);
    FWL_TRY(fwl_sample_mesh_grid(job, &job->mesher->own));
    if (job->has_parent) {
        FWL_TRY(fwl_sample_mesh_grid(job, &job->mesher->parent));
    }
    fwl_mesh_ground_vertices(job);
    if (!job->has_caves || !fwl_makes_blocks(job)) {
        FWL_TRY(fwl_mesh_water(job));
    }
    if (job->has_caves) {
        FWL_TRY(fwl_mesh_caves(job));
    }
    fwl_mesh_ground_quads(job);
    FWL_TRY(check_room(job));
    return job->mesh->instances ? fwl_mesh_instances(job) : FWL_OK;
}

fwl_status fwl_mesh_chunk(fwl_mesher *mesher, fwl_context *context, const fwl_chunk *chunk,
                          fwl_mesh *mesh, fwl_error *error) {
    if (!mesher) {
        return fwl_fail_null(error, "the mesher");
    }
    return fwl_run_in_standard_mode(run_meshing,
                                    &(fwl_meshing){mesher, context, chunk, mesh, .error = error});
}

static fwl_status run_volume_meshing(void *argument) {
    fwl_meshing *job = argument;
    const fwl_mesh *mesh = job->mesh;
    FWL_TRY(fwl_check_structs(job->volume, 1, sizeof *job->volume, "fwl_volume", job->error));
    FWL_TRY(fwl_check_structs(mesh, 1, sizeof *mesh, "fwl_mesh", job->error));
    if (!job->mesher->brick) {
        return fwl_fail(job->error, FWL_ERROR_UNSUPPORTED,
                        "this world has no volume to mesh; add \"caves\": {} to its recipe");
    }
    if (wants_parent(mesh) || mesh->weights || mesh->heights || mesh->instances) {
        return fwl_fail(job->error, FWL_ERROR_ARGUMENT,
                        "a volume has no weights, heights, instances or parent; leave those "
                        "buffers NULL");
    }
    start_meshing(job);
    FWL_TRY(fwl_mesh_box(job));
    return check_room(job);
}

fwl_status fwl_mesh_volume(fwl_mesher *mesher, fwl_context *context, const fwl_volume *volume,
                           fwl_mesh *mesh, fwl_error *error) {
    if (!mesher) {
        return fwl_fail_null(error, "the mesher");
    }
    return fwl_run_in_standard_mode(
        run_volume_meshing, &(fwl_meshing){mesher, context, NULL, mesh, volume, .error = error});
}
