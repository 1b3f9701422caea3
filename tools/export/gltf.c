// glTF: a GLB for each tile, with a ground mesh, a water mesh and a node for each structure.
//
// All tiles share one origin and no mesh is moved, so neighbours' edges have the very same floats.
#include "export/ground.h"

#include <stdlib.h>
#include <string.h>

enum {
    USUAL_TILE = 257,
    LARGEST_TILE = 1025,
    VERTEX_BYTES = 32, ///< A position, a normal, and four 16-bit channels of colour.
    QUAD_BYTES = 24,
    HELD_BYTES_PER_SAMPLE = 320,
    GLB_MAGIC = 0x46546C67,
    GLB_JSON = 0x4E4F534A,
    GLB_BINARY = 0x004E4942,
    GLB_FRAME_BYTES = 28, ///< The header, and those of the two chunks.
    GL_UNSIGNED_SHORT = 5123,
    GL_UNSIGNED_INT = 5125,
    GL_FLOAT = 5126,
    GL_VERTICES = 34962,
    GL_INDICES = 34963,
};

static const uint32_t UNUSED = UINT32_MAX;
static const float SHORE_OPACITY = 0.6F;
/// The depth, as a share of the typical one, at which water has gone halfway to opaque.
static const float MURKY_DEPTH = 0.1F;

/// The ground or the water of a tile. `land` has a margin, and places count its samples.
typedef struct surface {
    const export_plan *plan;
    const ground *land;
    bool is_water;
    uint32_t *numbers; ///< Of each place's vertex, or UNUSED.
    uint32_t vertex_count;
    uint32_t quad_count;
    float low[3];
    float high[3];
} surface;

// ---- Geometry -----------------------------------------------------------------------------------

/// A dry corner takes the height of the water beside it, so the surface runs on into the bank.
static float water_surface(const ground *land, size_t at) {
    if (land->water[at] > 0) {
        return land->height[at] + land->water[at];
    }
    size_t stride = land->grid.columns;
    float highest = -INFINITY;
    for (size_t row = at - stride; row <= at + stride; row += stride) {
        for (size_t near = row - 1; near <= row + 1; near++) {
            highest = land->water[near] > 0 ? fmaxf(highest, land->height[near] + land->water[near])
                                            : highest;
        }
    }
    return fminf(highest, land->height[at]);
}

static void position_at(const surface *mesh, size_t at, float position[3]) {
    const fwl_grid *grid = &mesh->land->grid;
    size_t row = at / grid->columns;
    position[0] = (float)(grid_x(grid, (double)(at % grid->columns)) - mesh->plan->origin[0]);
    position[1] = mesh->is_water ? water_surface(mesh->land, at) : mesh->land->height[at];
    position[2] = (float)(mesh->plan->origin[1] - grid_y(grid, (double)row));
}

/// Whether the surface has a quad whose south-west corner is this place.
static bool has_quad(const surface *mesh, uint32_t at) {
    const fwl_grid *grid = &mesh->land->grid;
    uint32_t column = at % grid->columns;
    uint32_t row = at / grid->columns;
    if (column == 0 || row == 0 || column + 2 >= grid->columns || row + 2 >= grid->rows) {
        return false;
    }
    const float *depth = mesh->land->water + at;
    return !mesh->is_water || depth[0] > 0 || depth[1] > 0 || depth[grid->columns] > 0 ||
           depth[grid->columns + 1] > 0;
}

static uint32_t place_count(const surface *mesh) {
    return mesh->land->grid.columns * mesh->land->grid.rows;
}

static bool number_vertices(surface *mesh) {
    uint32_t stride = mesh->land->grid.columns;
    uint32_t *numbers = mesh->numbers = calloc(place_count(mesh), sizeof *numbers);
    // A quad marks corners that come no earlier than itself, so one pass will do.
    for (uint32_t at = 0; numbers && at < place_count(mesh); at++) {
        if (has_quad(mesh, at)) {
            mesh->quad_count++;
            numbers[at] = numbers[at + 1] = numbers[at + stride] = numbers[at + stride + 1] = 1;
        }
        if (!numbers[at]) {
            numbers[at] = UNUSED;
            continue;
        }
        numbers[at] = mesh->vertex_count++;
        float position[3];
        position_at(mesh, at, position);
        for (int axis = 0; axis < 3; axis++) {
            mesh->low[axis] = numbers[at] ? fminf(mesh->low[axis], position[axis]) : position[axis];
            mesh->high[axis] =
                numbers[at] ? fmaxf(mesh->high[axis], position[axis]) : position[axis];
        }
    }
    return numbers != NULL;
}

// Normals come from the samples around a vertex, some of which lie in the next tile.
static void write_vertex(const surface *mesh, size_t at, FILE *output) {
    const ground *land = mesh->land;
    float floats[6] = {0, 0, 0, 0, 1, 0};
    position_at(mesh, at, floats);
    color tint = land->tints[at].dry;
    float opacity = 1;
    if (mesh->is_water) {
        float murky = MURKY_DEPTH * mesh->plan->map->typical_depth;
        tint = land->tints[at].wet;
        opacity -= (1 - SHORE_OPACITY) * murky / (murky + land->water[at]);
    } else {
        const float *height = land->height;
        size_t stride = land->grid.columns;
        const double normal[3] = {(double)height[at - 1] - height[at + 1], 2 * land->grid.step,
                                  (double)height[at + stride] - height[at - stride]};
        double length = sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
        for (int axis = 0; axis < 3; axis++) {
            floats[3 + axis] = (float)(normal[axis] / length);
        }
    }
    uint8_t bytes[VERTEX_BYTES];
    uint32_t words[6];
    memcpy(words, floats, sizeof words);
    for (size_t i = 0; i < 6; i++) {
        store_little(bytes + 4 * i, words[i], 4);
    }
    const float rgba[4] = {tint.r, tint.g, tint.b, opacity};
    for (size_t i = 0; i < 4; i++) {
        store_little(bytes + sizeof words + 2 * i,
                     (uint32_t)(clamp_unit(rgba[i]) * UINT16_MAX + 0.5F), 2);
    }
    fwrite(bytes, sizeof bytes, 1, output);
}

static void write_words(const uint32_t *words, size_t count, FILE *output) {
    uint8_t bytes[QUAD_BYTES];
    for (size_t i = 0; i < count; i++) {
        store_little(bytes + 4 * i, words[i], 4);
    }
    fwrite(bytes, 4, count, output);
}

static void write_surface(const surface *mesh, FILE *output) {
    for (uint32_t at = 0; at < place_count(mesh); at++) {
        if (mesh->numbers[at] != UNUSED) {
            write_vertex(mesh, at, output);
        }
    }
    for (uint32_t at = 0; at < place_count(mesh); at++) {
        if (has_quad(mesh, at)) {
            const uint32_t *south = mesh->numbers + at;
            const uint32_t *north = south + mesh->land->grid.columns;
            write_words(
                (const uint32_t[]){south[0], south[1], north[1], south[0], north[1], north[0]}, 6,
                output);
        }
    }
}

// ---- The document -------------------------------------------------------------------------------

static bool append(json_t *document, const char *list, json_t *item) {
    return json_array_append_new(json_object_get(document, list), item) == 0;
}

static json_t *accessor(int view, int offset, int component, const char *type, uint32_t count) {
    return json_pack("{si si si ss si}", "bufferView", view, "byteOffset", offset, "componentType",
                     component, "type", type, "count", (int)count);
}

/// `length` is that of the buffer so far.
static bool describe_surface(json_t *document, const surface *mesh, int *length) {
    const char *name = mesh->is_water ? "water" : "ground";
    int index = mesh->is_water;
    int vertices = *length;
    int indices = vertices + (int)mesh->vertex_count * VERTEX_BYTES;
    *length = indices + (int)mesh->quad_count * QUAD_BYTES;
    const float *low = mesh->low;
    const float *high = mesh->high;
    uint32_t count = mesh->vertex_count;
    return append(document, "bufferViews",
                  json_pack("{si si si si si}", "buffer", 0, "byteOffset", vertices, "byteLength",
                            indices - vertices, "byteStride", VERTEX_BYTES, "target",
                            GL_VERTICES)) &&
           append(document, "bufferViews",
                  json_pack("{si si si si}", "buffer", 0, "byteOffset", indices, "byteLength",
                            *length - indices, "target", GL_INDICES)) &&
           append(document, "accessors",
                  json_with_members(accessor(2 * index, 0, GL_FLOAT, "VEC3", count),
                                    json_pack("{s[fff] s[fff]}", "min", low[0], low[1], low[2],
                                              "max", high[0], high[1], high[2]))) &&
           append(document, "accessors", accessor(2 * index, 12, GL_FLOAT, "VEC3", count)) &&
           append(document, "accessors",
                  json_with_members(accessor(2 * index, 24, GL_UNSIGNED_SHORT, "VEC4", count),
                                    json_pack("{sb}", "normalized", true))) &&
           append(document, "accessors",
                  accessor(2 * index + 1, 0, GL_UNSIGNED_INT, "SCALAR", 6 * mesh->quad_count)) &&
           append(document, "materials",
                  json_pack("{ss ss s{si sf}}", "name", name, "alphaMode",
                            mesh->is_water ? "BLEND" : "OPAQUE", "pbrMetallicRoughness",
                            "metallicFactor", 0, "roughnessFactor", mesh->is_water ? 0.25 : 1.0)) &&
           append(document, "meshes",
                  json_pack("{ss s[{s{si si si} si si}]}", "name", name, "primitives", "attributes",
                            "POSITION", 4 * index, "NORMAL", 4 * index + 1, "COLOR_0",
                            4 * index + 2, "indices", 4 * index + 3, "material", index)) &&
           append(document, "nodes", json_pack("{ss si}", "name", name, "mesh", index));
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

/// @return The JSON's text, to be freed, or NULL. `length` becomes that of the buffer.
static char *describe_tile(const surface meshes[2], const fwl_list *structures, int *length) {
    const export_plan *plan = meshes->plan;
    json_t *document =
        json_pack("{s{ss ss+ s{so}} si s[] s[] s[] s[] s[] s[] s[]}", "asset", "version", "2.0",
                  "generator", "Farwold ", fwl_version(), "extras", "origin",
                  json_of_pair(plan->origin[0], plan->origin[1]), "scene", 0, "scenes", "nodes",
                  "meshes", "materials", "accessors", "bufferViews", "buffers");
    bool ok = describe_surface(document, &meshes[0], length) &&
              (!meshes[1].quad_count || describe_surface(document, &meshes[1], length)) &&
              append(document, "buffers", json_pack("{si}", "byteLength", *length));
    const fwl_feature *features = structures->elements;
    for (uint64_t i = 0; ok && i < structures->count; i++) {
        ok = append(document, "nodes", describe_structure(plan, &features[i]));
    }
    json_t *roots = json_array();
    for (size_t i = 0; i < json_array_size(json_object_get(document, "nodes")); i++) {
        roots = json_with_element(roots, json_integer((json_int_t)i));
    }
    ok &= append(document, "scenes", json_pack("{so}", "nodes", roots));
    char *text = ok ? json_dumps(document, JSON_COMPACT) : NULL;
    json_decref(document);
    return text;
}

static bool write_glb(const export_plan *plan, const ground *land, const fwl_list *structures,
                      FILE *output) {
    surface meshes[2] = {{.plan = plan, .land = land},
                         {.plan = plan, .land = land, .is_water = true}};
    int length = 0;
    char *text = number_vertices(&meshes[0]) && number_vertices(&meshes[1])
                     ? describe_tile(meshes, structures, &length)
                     : NULL;
    bool ok = text != NULL;
    if (ok) {
        uint32_t padded = (uint32_t)(strlen(text) + 3) / 4 * 4;
        write_words((const uint32_t[]){GLB_MAGIC, 2, GLB_FRAME_BYTES + padded + (uint32_t)length,
                                       padded, GLB_JSON},
                    5, output);
        fprintf(output, "%-*s", (int)padded, text);
        write_words((const uint32_t[]){(uint32_t)length, GLB_BINARY}, 2, output);
        write_surface(&meshes[0], output);
        write_surface(&meshes[1], output);
    }
    free(text);
    free(meshes[0].numbers);
    free(meshes[1].numbers);
    return ok;
}

static fwl_status write_tile(const export_plan *plan, fwl_context *context, const export_tile *tile,
                             FILE *output, fwl_error *error) {
    fwl_grid wide = grid_with_margin(tile->grid);
    fwl_grid quads = tile->grid;
    quads.columns--;
    quads.rows--;
    ground land;
    fwl_list structures = {.elements = NULL};
    fwl_status status =
        ground_sample(plan, context, &wide, GROUND_WATER | GROUND_TINTS, &land, error);
    if (status == FWL_OK) {
        status = list_anchored(context, &quads, FWL_KIND_STRUCTURE, &structures, error);
    }
    if (status == FWL_OK && !write_glb(plan, &land, &structures, output)) {
        status = render_out_of_memory(error);
    }
    free(structures.elements);
    ground_release(&land);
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
