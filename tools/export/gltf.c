// glTF: a GLB for each tile, with a ground mesh, a water mesh and a node for each structure.
//
// A tile is cut into the mesher's chunks, and each gives a mesh one primitive. All tiles share one
// origin and no mesh is moved, so neighbours' edges have the very same floats.
#include "export/glb.h"
#include "export/ground.h"

#include <farwold/farwold_mesh.h>

#include <stdlib.h>
#include <string.h>

enum {
    USUAL_TILE = 257,
    LARGEST_TILE = 1025,
    CHUNK_QUADS = 128,
    CHUNK_VERTICES = (CHUNK_QUADS + 1) * (CHUNK_QUADS + 1),
    CHUNK_INDICES = 6 * CHUNK_QUADS * CHUNK_QUADS,
    NORMAL_OFFSET = 12, ///< A vertex starts with its position.
    COLOR_OFFSET = 24,  ///< Four channels of 16 bits.
    VERTEX_BYTES = 32,
    INDEX_BYTES = 2,
    HELD_BYTES_PER_SAMPLE = 320,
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
} tile_scene;

// ---- Primitives ---------------------------------------------------------------------------------

static void store_vector(uint8_t *bytes, const float vector[3]) {
    uint32_t words[3];
    memcpy(words, vector, sizeof words);
    for (size_t i = 0; i < 3; i++) {
        store_little(bytes + 4 * i, words[i], 4);
    }
}

static void store_color(uint8_t *bytes, color tint, float opacity) {
    const float rgba[4] = {tint.r, tint.g, tint.b, opacity};
    for (size_t i = 0; i < 4; i++) {
        store_little(bytes + 2 * i, (uint32_t)(clamp_unit(rgba[i]) * UINT16_MAX + 0.5F), 2);
    }
}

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

static void store_vertices(const export_plan *plan, surface *mesh, const ground *samples,
                           uint8_t *bytes) {
    const float up[3] = {0, 1, 0};
    const float murky = MURKY_DEPTH * plan->map->typical_depth;
    for (size_t i = 0; i < mesh->vertex_count; i++, bytes += VERTEX_BYTES) {
        float *position = mesh->positions + 3 * i;
        const ground_tint *tint = &samples->tints[place_vertex(plan, &samples->grid, position)];
        store_vector(bytes, position);
        store_vector(bytes + NORMAL_OFFSET, mesh->is_water ? up : mesh->normals + 3 * i);
        if (mesh->is_water) {
            float clarity = (1 - SHORE_OPACITY) * murky / (murky + fmaxf(mesh->depths[i], 0));
            store_color(bytes + COLOR_OFFSET, tint->wet, 1 - clarity);
        } else {
            store_color(bytes + COLOR_OFFSET, tint->dry, 1);
        }
    }
}

static json_t *describe_extremes(const surface *mesh) {
    float low[3] = {INFINITY, INFINITY, INFINITY};
    float high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        for (size_t axis = 0; axis < 3; axis++) {
            float value = mesh->positions[3 * i + axis];
            low[axis] = value < low[axis] ? value : low[axis];
            high[axis] = value > high[axis] ? value : high[axis];
        }
    }
    return json_pack("{s[fff] s[fff]}", "min", low[0], low[1], low[2], "max", high[0], high[1],
                     high[2]);
}

/// @return The primitive's attributes, or NULL.
static json_t *add_vertices(tile_scene *scene, surface *mesh, const ground *samples) {
    glb_file *file = &scene->file;
    uint32_t count = mesh->vertex_count;
    uint8_t *bytes = glb_add_view(file, GL_VERTICES, count, VERTEX_BYTES);
    if (!bytes) {
        return NULL;
    }
    store_vertices(scene->plan, mesh, samples, bytes);
    int positions = glb_add_accessor(file, 0, GL_FLOAT, "VEC3", count, describe_extremes(mesh));
    int normals = glb_add_accessor(file, NORMAL_OFFSET, GL_FLOAT, "VEC3", count, json_object());
    int colors = glb_add_accessor(file, COLOR_OFFSET, GL_UNSIGNED_SHORT, "VEC4", count,
                                  json_pack("{sb}", "normalized", true));
    return json_pack("{si si si}", "POSITION", positions, "NORMAL", normals, "COLOR_0", colors);
}

/// @return Their accessor.
static int add_indices(glb_file *file, const surface *mesh) {
    uint8_t *bytes = glb_add_view(file, GL_INDICES, mesh->index_count, INDEX_BYTES);
    for (size_t i = 0; bytes && i < mesh->index_count; i++) {
        store_little(bytes + INDEX_BYTES * i, mesh->indices[i], INDEX_BYTES);
    }
    return glb_add_accessor(file, 0, GL_UNSIGNED_SHORT, "SCALAR", mesh->index_count, json_object());
}

static void add_primitive(tile_scene *scene, surface *mesh, const ground *samples) {
    if (mesh->index_count > 0) {
        json_t *attributes = add_vertices(scene, mesh, samples);
        json_t *primitive = json_pack("{so si si}", "attributes", attributes, "indices",
                                      add_indices(&scene->file, mesh), "material", mesh->is_water);
        scene->file.has_failed |= json_array_append_new(mesh->primitives, primitive) != 0;
    }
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
    ground samples;
    fwl_status status =
        ground_sample(scene->plan, scene->context, grid, GROUND_TINTS, &samples, error);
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
            fwl_grid grid = *tile;
            grid.first_column += column;
            grid.first_row += row;
            grid.columns = smaller_of(CHUNK_QUADS + 1, tile->columns - column);
            grid.rows = smaller_of(CHUNK_QUADS + 1, tile->rows - row);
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
    const char *name = mesh->is_water ? "water" : "ground";
    glb_add(file, "materials",
            json_pack("{ss ss s{si sf}}", "name", name, "alphaMode",
                      mesh->is_water ? "BLEND" : "OPAQUE", "pbrMetallicRoughness", "metallicFactor",
                      0, "roughnessFactor", mesh->is_water ? 0.25 : 1.0));
    int index =
        glb_add(file, "meshes", json_pack("{ss sO}", "name", name, "primitives", mesh->primitives));
    glb_add(file, "nodes", json_pack("{ss si}", "name", name, "mesh", index));
}

static json_t *describe_structure(const export_plan *plan, const fwl_feature *structure) {
    return json_pack("{so so s{ss so si so}}", "name",
                     json_of_name(plan->world, structure->kind, structure->index), "translation",
                     json_of_triple(structure->x - plan->origin[0], structure->height,
                                    plan->origin[1] - structure->y),
                     "extras", "id", id_to_text(structure->id).digits, "bounds",
                     json_of_bounds(structure->bounds), "variant", (int)structure->variant,
                     "properties",
                     json_of_properties(plan->world, structure->kind, structure->index));
}

static fwl_status add_structures(tile_scene *scene, fwl_grid quads, fwl_error *error) {
    quads.columns--;
    quads.rows--;
    fwl_list list = {.elements = NULL};
    fwl_status status = list_anchored(scene->context, &quads, FWL_KIND_STRUCTURE, &list, error);
    const fwl_feature *structures = list.elements;
    for (uint64_t i = 0; status == FWL_OK && i < list.count; i++) {
        glb_add(&scene->file, "nodes", describe_structure(scene->plan, &structures[i]));
    }
    free(list.elements);
    return status;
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
        status = add_structures(scene, tile->grid, error);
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
    plan->held_bytes = (size_t)plan->tile_columns * plan->tile_rows * HELD_BYTES_PER_SAMPLE;
    add_part(plan);
    add_file(plan, "terrain", "glb", CONTENT_WHOLE);
    return FWL_OK;
}

const export_target GLTF_TARGET = {
    .name = "gltf",
    .axes = "X = x, Y = height, Z = -y",
    .default_side = 257,
    .lists_rivers = true,
    .lay_out = lay_out,
    .write_tile = write_tile,
};
