// Meshes the view's models for resources and bridges, and the tiles of structures.
#include "export/gltf_shapes.h"

#include "export/ground.h"
#include "render/feature_lists.h"
#include "render/view/models.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_VERTICES = 8192, SIDES = 7, THIN_SIDES = 3, ELLIPSOID_BANDS = 4 };

/// A part with a smaller radius has THIN_SIDES.
static const float THIN_RADIUS = 0.1F;
static const float WALL_HEIGHT = 2.6F;
static const float FURNITURE_HEIGHT = 0.9F;
static const float FLOOR_HEIGHT = 0.06F;
/// How far a box reaches under the ground, for the sake of slopes.
static const float FOOTING = 0.6F;

typedef struct shape_builder {
    glb_file *file;
    json_t *primitives;
    uint32_t vertex_count;
    uint32_t index_count;
    glb_vertex vertices[MOST_VERTICES];
    uint32_t indices[6 * MOST_VERTICES];
} shape_builder;

// ---- Building -----------------------------------------------------------------------------------

static shape_builder *start_mesh(glb_file *file) {
    shape_builder *builder = malloc(sizeof *builder);
    file->has_failed |= !builder;
    if (builder) {
        builder->file = file;
        builder->primitives = json_array();
        builder->vertex_count = builder->index_count = 0;
    }
    return builder;
}

static void end_primitive(shape_builder *builder) {
    if (builder->index_count > 0) {
        json_t *primitive =
            glb_add_primitive(builder->file, builder->vertices, builder->vertex_count,
                              builder->indices, builder->index_count, "models");
        builder->file->has_failed |= json_array_append_new(builder->primitives, primitive) != 0;
    }
    builder->vertex_count = builder->index_count = 0;
}

/// Takes `name`, and frees the builder. @return The mesh's index, or -1 if it is empty.
static int end_mesh(shape_builder *builder, json_t *name) {
    end_primitive(builder);
    json_t *mesh = json_pack("{so so}", "name", name, "primitives", builder->primitives);
    int index = -1;
    if (!mesh || json_array_size(builder->primitives) > 0) {
        index = glb_add(builder->file, "meshes", json_incref(mesh));
    }
    json_decref(mesh);
    free(builder);
    return index;
}

/// @return The index of the first of `count` vertices that the caller then adds.
static uint32_t make_room(shape_builder *builder, uint32_t count) {
    if (builder->vertex_count + count > MOST_VERTICES) {
        end_primitive(builder);
    }
    return builder->vertex_count;
}

static void add_vertex(shape_builder *builder, vector place, vector normal, color tint) {
    builder->vertices[builder->vertex_count++] = (glb_vertex){
        {place.x, place.z, -place.y}, {normal.x, normal.z, -normal.y}, tint, .opacity = 1};
}

static void add_triangle(shape_builder *builder, uint32_t a, uint32_t b, uint32_t c) {
    memcpy(builder->indices + builder->index_count, (const uint32_t[]){a, b, c}, 3 * sizeof a);
    builder->index_count += 3;
}

static void add_box(shape_builder *builder, vector centre, model_box box, bool has_bottom,
                    color tint) {
    // A corner's bits choose its end, its side and its level.
    static const uint8_t faces[][4] = {{4, 5, 7, 6}, {0, 1, 5, 4}, {1, 3, 7, 5},
                                       {3, 2, 6, 7}, {2, 0, 4, 6}, {0, 2, 3, 1}};
    const vector left = vector_left(box.along);
    const vector ahead = {left.y, -left.x, 0};
    const vector up =
        vector_unit(vector_add((vector){0, 0, vector_run(box.along)}, ahead, -box.along.z));
    const vector normals[] = {up,   vector_scale(left, -1),  ahead,
                              left, vector_scale(ahead, -1), vector_scale(up, -1)};
    for (size_t n = 0; n < sizeof faces / sizeof *faces - !has_bottom; n++) {
        const uint32_t first = make_room(builder, 4);
        for (size_t i = 0; i < 4; i++) {
            const unsigned bits = faces[n][i];
            vector corner = vector_add(centre, box.along, bits & 1 ? 1 : -1);
            corner = vector_add(corner, left, bits & 2 ? box.half_width : -box.half_width);
            corner.z += bits & 4 ? box.half_thickness : -box.half_thickness;
            add_vertex(builder, corner, normals[n], tint);
        }
        add_triangle(builder, first, first + 1, first + 2);
        add_triangle(builder, first, first + 2, first + 3);
    }
}

// ---- Bridges ------------------------------------------------------------------------------------

typedef struct bridge_mesh {
    shape_builder *builder;
    const double *origin;
} bridge_mesh;

static bool add_span(void *user, const fwl_detail ends[2]) {
    const bridge_mesh *mesh = user;
    const prop span = span_prop(ends, mesh->origin[0], mesh->origin[1]);
    model_part parts[MOST_PARTS];
    const int count = model_parts(&(prop_style){.shape = &MODEL_SPAN}, &span, 0, parts);
    for (int i = 0; i < count; i++) {
        add_box(mesh->builder, parts[i].centre, parts[i].box, true, parts[i].tint);
    }
    return true;
}

fwl_status shapes_add_bridges(glb_file *file, const export_plan *plan, fwl_context *context,
                              const fwl_grid *quads, fwl_error *error) {
    bridge_mesh bridges = {start_mesh(file), plan->origin};
    if (!bridges.builder) {
        return render_out_of_memory(error);
    }
    const double bounds[4] = {grid_x(quads, 0), grid_y(quads, 0), quads->columns * quads->step,
                              quads->rows * quads->step};
    const fwl_status status = visit_spans(context, bounds, add_span, &bridges, error);
    const int mesh = end_mesh(bridges.builder, json_string("bridges"));
    if (mesh >= 0) {
        glb_add_root(file, json_pack("{ss si}", "name", "bridges", "mesh", mesh));
    }
    return status;
}

// ---- Resources ----------------------------------------------------------------------------------

/// A circle round a part's axis, and the normal on it.
typedef struct part_ring {
    float radius;
    float rise;
    float outward;
    float upward;
} part_ring;

/// From the bottom up. The first and the last are points. @return How many.
static uint32_t list_rings(const model_part *part, part_ring rings[ELLIPSOID_BANDS + 1]) {
    const float half = part->half_height;
    if (part->taper == 0) {
        for (int i = 0; i <= ELLIPSOID_BANDS; i++) {
            const float angle = HALF_TURN * (float)i / ELLIPSOID_BANDS;
            const float out = i % ELLIPSOID_BANDS ? (float)sin((double)angle) : 0;
            rings[i] = (part_ring){part->radius * out, -half * (float)cos((double)angle),
                                   half * out, -part->radius * (float)cos((double)angle)};
        }
        return ELLIPSOID_BANDS + 1;
    }
    const float lost = part->radius * part->taper;
    rings[0] = (part_ring){0, -half, 0, -1};
    rings[1] = (part_ring){part->radius, -half, 2 * half, lost};
    rings[2] = (part_ring){part->radius - lost, half, 2 * half, lost};
    rings[3] = (part_ring){0, half, 0, 1};
    return part->taper < 1 ? 4 : 3;
}

static void add_solid(shape_builder *builder, const model_part *part) {
    part_ring rings[ELLIPSOID_BANDS + 1];
    const uint32_t count = list_rings(part, rings);
    const uint32_t sides = part->radius < THIN_RADIUS ? THIN_SIDES : SIDES;
    const uint32_t first = make_room(builder, count * sides);
    for (uint32_t j = 0; j < count; j++) {
        for (uint32_t i = 0; i < sides; i++) {
            const float angle = 2 * HALF_TURN * (float)i / (float)sides;
            const vector out = {(float)cos((double)angle), (float)sin((double)angle), 0};
            const vector axis = vector_add(part->centre, (vector){0, 0, rings[j].rise}, 1);
            const vector normal =
                vector_add((vector){0, 0, rings[j].upward}, out, rings[j].outward);
            add_vertex(builder, vector_add(axis, out, rings[j].radius), vector_unit(normal),
                       part->tint);
            const uint32_t here = first + j * sides + i;
            const uint32_t next = first + j * sides + (i + 1) % sides;
            if (j > 0 && j + 1 < count) {
                add_triangle(builder, here, next, next + sides);
                add_triangle(builder, here, here - sides, next);
            }
        }
    }
}

int shapes_add_model(glb_file *file, const fwl_world *world, uint32_t resource) {
    shape_builder *builder = start_mesh(file);
    if (!builder) {
        return -1;
    }
    prop_style style = model_style(world, resource);
    style.shape = style.shape ? style.shape : &MODEL_MOUND;
    model_part parts[MOST_PARTS];
    const int count = model_plain_parts(&style, parts);
    for (int i = 0; i < count; i++) {
        add_solid(builder, &parts[i]);
    }
    return end_mesh(builder, json_of_name(world, FWL_KIND_RESOURCE, resource));
}

// ---- Structures ---------------------------------------------------------------------------------

static bool shows_resource(const fwl_world *world, uint32_t tile) {
    for (uint32_t i = 0; i < fwl_world_count(world, FWL_KIND_RESOURCE); i++) {
        if (resource_tile(world, i) == tile) {
            return true;
        }
    }
    return false;
}

/// @return 0 for a tile that is left to the ground.
static float box_height(const fwl_world *world, uint32_t tile, bool is_ground) {
    const fwl_entry entry = world_entry(world, FWL_KIND_TILE, tile);
    if (strcmp(entry.text, "wall") == 0 || strcmp(entry.text, "glass") == 0) {
        return WALL_HEIGHT;
    }
    if (strcmp(entry.text, "floor") == 0 || strcmp(entry.text, "plate") == 0 ||
        strcmp(entry.text, "door") == 0) {
        return FLOOR_HEIGHT;
    }
    if (is_ground || strcmp(entry.text, "water") == 0 || shows_resource(world, tile)) {
        return 0;
    }
    const bool is_furniture = entry.flags & FWL_ENTRY_SOLID && strcmp(entry.text, "liquid") != 0;
    return is_furniture ? FURNITURE_HEIGHT : FLOOR_HEIGHT;
}

/// A structure's tiles, and the exported ground under them.
typedef struct site_tiles {
    const export_plan *plan;
    const fwl_feature *structure;
    fwl_grid grid;
    uint16_t *top;
    uint16_t *under;
    ground land;
} site_tiles;

static fwl_status sample_site(site_tiles *site, fwl_context *context, fwl_error *error) {
    const fwl_grid *tiles = &site->grid;
    const size_t count = (size_t)tiles->columns * tiles->rows;
    site->top = malloc(2 * count * sizeof *site->top);
    if (!site->top) {
        return render_out_of_memory(error);
    }
    site->under = site->top + count;
    const map_channels *channels = &site->plan->map->channels;
    const fwl_output outputs[] = {index_output(channels->tile, site->top, count),
                                  index_output(channels->ground_tile, site->under, count)};
    fwl_status status = fwl_fill_grid(context, tiles, outputs, 2, error);
    // Samples closer than tiles would only cost memory.
    fwl_grid grid = site->plan->grid;
    grid.step = fmax(grid.step, 0.5);
    grid.first_column = (int64_t)floor((tiles->x - grid.x) / grid.step);
    grid.first_row = (int64_t)floor((tiles->y - grid.y) / grid.step);
    grid.columns = (uint32_t)ceil(tiles->columns / grid.step) + 2;
    grid.rows = (uint32_t)ceil(tiles->rows / grid.step) + 2;
    return status == FWL_OK ? ground_sample(site->plan, context, &grid, 0, &site->land, error)
                            : status;
}

/// What stands on a shore is built out over the water, and not on its bed.
static float foot_of(const site_tiles *site, uint32_t column, uint32_t row) {
    const float foot = ground_height_at(site->plan, &site->land, site->grid.x + column + 0.5,
                                        site->grid.y + row + 0.5) -
                       site->structure->height;
    return is_on_shore(site->plan->world, site->structure) ? fmaxf(foot, 0) : foot;
}

/// Like tiles in a row, on level ground, share a box.
static void add_row(shape_builder *builder, const site_tiles *site, uint32_t row) {
    const fwl_world *world = site->plan->world;
    const uint32_t columns = site->grid.columns;
    const uint16_t *top = site->top + (size_t)row * columns;
    const uint16_t *under = site->under + (size_t)row * columns;
    const float west = (float)(site->grid.x - site->structure->x);
    const float south = (float)(site->grid.y + row - site->structure->y);
    for (uint32_t column = 0, end = 1; column < columns; column = end++) {
        const float foot = foot_of(site, column, row);
        while (end < columns && top[end] == top[column] &&
               fabsf(foot_of(site, end, row) - foot) < FLOOR_HEIGHT / 2) {
            end++;
        }
        const float height = box_height(world, top[column], top[column] == under[column]);
        if (height > 0) {
            const float half = (float)(end - column) / 2;
            add_box(
                builder,
                (vector){west + (float)column + half, south + 0.5F, foot + (height - FOOTING) / 2},
                (model_box){{half, 0, 0}, 0.5F, (height + FOOTING) / 2}, false,
                color_from_hex(world_entry(world, FWL_KIND_TILE, top[column]).color));
        }
    }
}

fwl_status shapes_add_structure(glb_file *file, const export_plan *plan, fwl_context *context,
                                const fwl_feature *structure, int *mesh, fwl_error *error) {
    site_tiles site = {.plan = plan,
                       .structure = structure,
                       .grid = {.size = sizeof(fwl_grid),
                                .x = structure->bounds[0],
                                .y = structure->bounds[1],
                                .step = 1,
                                .columns = (uint32_t)structure->bounds[2],
                                .rows = (uint32_t)structure->bounds[3]}};
    fwl_status status = sample_site(&site, context, error);
    shape_builder *builder = status == FWL_OK ? start_mesh(file) : NULL;
    for (uint32_t row = 0; builder && row < site.grid.rows; row++) {
        add_row(builder, &site, row);
    }
    *mesh = builder
                ? end_mesh(builder, json_of_name(plan->world, structure->kind, structure->index))
                : -1;
    ground_release(&site.land);
    free(site.top);
    return status;
}
