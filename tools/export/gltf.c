// glTF: a GLB for each tile, with a ground mesh, a water mesh, structures and resources.
//
// A tile is cut into the mesher's chunks, and each gives a mesh one primitive. All tiles share one
// origin and no mesh is moved, so neighbours' edges have the very same floats.
#include "export/gltf_instances.h"
#include "export/ground.h"

#include <farwold/farwold_mesh.h>

#include <stdlib.h>

enum {
    USUAL_TILE = 257,
    LARGEST_TILE = 1025,
    CHUNK_QUADS = 128,
    CHUNK_VERTICES = (CHUNK_QUADS + 1) * (CHUNK_QUADS + 1),
    CHUNK_INDICES = 6 * CHUNK_QUADS * CHUNK_QUADS,
    HELD_BYTES_PER_SAMPLE = 320,
    HELD_BYTES_PER_WEIGHT = 4,
};

_Static_assert(CHUNK_VERTICES < UINT16_MAX, "some engines, such as raylib, have 16-bit indices");

static const float SHORE_OPACITY = 0.6F;
/// The depth, as a share of the typical one, at which water has gone halfway to opaque.
static const float MURKY_DEPTH = 0.1F;

/// A chunk's ground or water, as the mesher fills it.
typedef struct surface {
    bool is_water;
    uint32_t vertex_count;
    uint32_t index_count;
    float positions[3 * CHUNK_VERTICES];
    float normals[3 * CHUNK_VERTICES]; ///< Only of the ground.
    float depths[CHUNK_VERTICES];      ///< Only of the water.
    uint32_t indices[CHUNK_INDICES];
    json_t *primitives; ///< Of the tile's chunks so far.
} surface;

typedef struct tile_scene {
    const export_plan *plan;
    fwl_context *context;
    fwl_mesher *mesher;
    glb_file file;
    surface land;
    surface water;
    glb_vertex vertices[CHUNK_VERTICES];
} tile_scene;

// ---- Primitives ---------------------------------------------------------------------------------

/// Moves a vertex from its chunk's corner to the export's origin. An offset would round differently
/// in two chunks that share the vertex, so its place is worked out afresh from its column and row.
/// @return Its sample in the chunk's grid.
static size_t place_vertex(const export_plan *plan, const fwl_grid *grid, float position[3]) {
    double column = round(position[0] / grid->step);
    double row = round(-position[2] / grid->step);
    position[0] = (float)(grid_x(grid, column) - plan->origin[0]);
    position[2] = (float)(plan->origin[1] - grid_y(grid, row));
    return (size_t)row * grid->columns + (size_t)column;
}

static const char *surface_name(const surface *mesh) {
    return mesh->is_water ? "water" : "ground";
}

static glb_vertex vertex_at(const export_plan *plan, const surface *mesh, const ground *samples,
                            size_t i) {
    const float *place = mesh->positions + 3 * i;
    const float *normal = mesh->is_water ? (const float[]){0, 1, 0} : mesh->normals + 3 * i;
    glb_vertex vertex = {.position = {place[0], place[1], place[2]},
                         .normal = {normal[0], normal[1], normal[2]},
                         .opacity = 1};
    const ground_tint *tint = &samples->tints[place_vertex(plan, &samples->grid, vertex.position)];
    vertex.tint = mesh->is_water ? tint->wet : tint->dry;
    if (mesh->is_water) {
        const float murky = MURKY_DEPTH * plan->map->typical_depth;
        vertex.opacity -= (1 - SHORE_OPACITY) * murky / (murky + fmaxf(mesh->depths[i], 0));
    }
    return vertex;
}

/// The ground's vertices are in the order of its samples.
static void add_weights(tile_scene *scene, const ground *samples, json_t *attributes) {
    const uint32_t count = scene->land.vertex_count;
    for (uint32_t first = 0; first < scene->plan->layer_count; first += SPLAT_CHANNELS) {
        uint8_t *bytes = glb_add_view(&scene->file, GL_VERTICES, count, SPLAT_CHANNELS);
        for (size_t i = 0; bytes && i < count; i++) {
            layer_mix_store(&samples->mixes[i], first, SPLAT_CHANNELS, bytes + SPLAT_CHANNELS * i);
        }
        int accessor = glb_add_accessor(&scene->file, 0, GL_UNSIGNED_BYTE, "VEC4", count,
                                        json_pack("{sb}", "normalized", true));
        export_name name;
        snprintf(name.text, sizeof name.text, "_SPLAT_%u", first / SPLAT_CHANNELS);
        scene->file.has_failed |=
            json_object_set_new(attributes, name.text, json_integer(accessor)) != 0;
    }
}

static void add_primitive(tile_scene *scene, surface *mesh, const ground *samples) {
    if (mesh->index_count == 0) {
        return;
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        scene->vertices[i] = vertex_at(scene->plan, mesh, samples, i);
    }
    json_t *primitive = glb_add_primitive(&scene->file, scene->vertices, mesh->vertex_count,
                                          mesh->indices, mesh->index_count, surface_name(mesh));
    if (samples->mixes && !mesh->is_water) {
        add_weights(scene, samples, json_object_get(primitive, "attributes"));
    }
    scene->file.has_failed |= json_array_append_new(mesh->primitives, primitive) != 0;
}

// ---- Chunks -------------------------------------------------------------------------------------

static fwl_status mesh_chunk(tile_scene *scene, const fwl_grid *grid, fwl_error *error) {
    const fwl_chunk chunk = {.size = sizeof chunk,
                             .columns = grid->columns - 1,
                             .rows = grid->rows - 1,
                             .first_column = grid->first_column,
                             .first_row = grid->first_row,
                             .step = grid->step};
    fwl_mesh mesh = {.size = sizeof mesh,
                     .vertex_capacity = CHUNK_VERTICES,
                     .index_capacity = CHUNK_INDICES,
                     .positions = scene->land.positions,
                     .normals = scene->land.normals,
                     .indices = scene->land.indices,
                     .water_positions = scene->water.positions,
                     .water_depths = scene->water.depths,
                     .water_indices = scene->water.indices};
    fwl_status status = fwl_mesh_chunk(scene->mesher, scene->context, &chunk, &mesh, error);
    scene->land.vertex_count = mesh.vertex_count;
    scene->land.index_count = mesh.index_count;
    scene->water.vertex_count = mesh.water_vertex_count;
    scene->water.index_count = mesh.water_index_count;
    return status;
}

// The colours are the map's, since the mesher has none for water.
static fwl_status add_chunk(tile_scene *scene, const fwl_grid *grid, fwl_error *error) {
    const bool has_weights = scene->plan->layer_kind == FWL_KIND_MATERIAL;
    const unsigned wanted = GROUND_TINTS | (has_weights ? GROUND_MIXES : 0);
    ground samples;
    fwl_status status = ground_sample(scene->plan, scene->context, grid, wanted, &samples, error);
    status = status == FWL_OK ? mesh_chunk(scene, grid, error) : status;
    if (status == FWL_OK) {
        add_primitive(scene, &scene->land, &samples);
        add_primitive(scene, &scene->water, &samples);
    }
    ground_release(&samples);
    return status;
}

static fwl_status add_chunks(tile_scene *scene, const fwl_grid *tile, fwl_error *error) {
    const fwl_mesher_options options = {
        .size = sizeof options,
        .flags = tile->flags & FWL_GRID_APPROXIMATE ? 0 : FWL_MESH_EXACT,
        .quads = smaller_of(CHUNK_QUADS, larger_of(tile->columns, tile->rows) - 1),
        .axes = FWL_AXES_GLTF,
        .origin = {tile->x, tile->y}};
    fwl_status status = fwl_mesher_create(scene->plan->world, &options, &scene->mesher, error);
    for (uint32_t row = 0; row + 1 < tile->rows; row += CHUNK_QUADS) {
        for (uint32_t column = 0; status == FWL_OK && column + 1 < tile->columns;
             column += CHUNK_QUADS) {
            fwl_grid grid = grid_window(*tile, column, row, CHUNK_QUADS + 1, CHUNK_QUADS + 1);
            status = add_chunk(scene, &grid, error);
        }
    }
    fwl_mesher_destroy(scene->mesher);
    return status;
}

// ---- The scene ----------------------------------------------------------------------------------

static void add_mesh(glb_file *file, const surface *mesh) {
    if (json_array_size(mesh->primitives) == 0) {
        return;
    }
    const char *name = surface_name(mesh);
    int index =
        glb_add(file, "meshes", json_pack("{ss sO}", "name", name, "primitives", mesh->primitives));
    glb_add_root(file, json_pack("{ss si}", "name", name, "mesh", index));
}

static fwl_status write_tile(const export_plan *plan, fwl_context *context, const export_tile *tile,
                             FILE *output, fwl_error *error) {
    tile_scene *scene = calloc(1, sizeof *scene);
    if (!scene) {
        return render_out_of_memory(error);
    }
    scene->plan = plan;
    scene->context = context;
    scene->file =
        glb_create(json_pack("{so}", "origin", json_of_pair(plan->origin[0], plan->origin[1])));
    scene->land.primitives = json_array();
    scene->water.primitives = json_array();
    scene->water.is_water = true;
    fwl_status status = add_chunks(scene, &tile->grid, error);
    if (status == FWL_OK) {
        add_mesh(&scene->file, &scene->land);
        add_mesh(&scene->file, &scene->water);
        status = gltf_add_instances(&scene->file, plan, context, tile, error);
    }
    if (status == FWL_OK && !glb_write(&scene->file, output)) {
        status = render_out_of_memory(error);
    }
    json_decref(scene->land.primitives);
    json_decref(scene->water.primitives);
    glb_destroy(&scene->file);
    free(scene);
    return status;
}

/// A mesh reaches its area's far edge, where the next area's starts. As for Unity, a side that is
/// one more than whole tiles has that edge already.
static uint32_t closed_side(uint32_t samples, uint32_t quads) {
    return samples > quads && samples % quads == 1 ? samples : samples + 1;
}

static fwl_status lay_out(export_plan *plan, fwl_error *error) {
    if (plan->tile_side > LARGEST_TILE) {
        return refuse(error, "the largest --tile for gltf is %d", LARGEST_TILE);
    }
    uint32_t quads = (plan->tile_side ? plan->tile_side : USUAL_TILE) / 2 * 2;
    plan->grid.columns = closed_side(plan->grid.columns, quads);
    plan->grid.rows = closed_side(plan->grid.rows, quads);
    plan->tile_side = quads + 1;
    cut_tiles(plan, USUAL_TILE);
    plan->overlap = 1;
    const size_t weights = fwl_world_count(plan->world, FWL_KIND_MATERIAL);
    plan->held_bytes = (size_t)plan->tile_columns * plan->tile_rows *
                       (HELD_BYTES_PER_SAMPLE + HELD_BYTES_PER_WEIGHT * weights);
    add_part(plan);
    add_file(plan, "terrain", "glb", CONTENT_WHOLE);
    return FWL_OK;
}

const export_target GLTF_TARGET = {
    .name = "gltf",
    .axes = "X = x, Y = height, Z = -y",
    .default_side = 257,
    .lists_lines = true,
    .has_nodes = true,
    .lay_out = lay_out,
    .write_tile = write_tile,
};
