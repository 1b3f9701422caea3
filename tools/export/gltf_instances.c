// Places structures, bridges and resources in a GLB.
//
// Many loaders lack EXT_mesh_gpu_instancing, and none is quick with a node for each tree of a
// forest. So an even sample of a tile's resources are plain nodes, and the rest are instanced.
#include "export/gltf_instances.h"

#include "export/gltf_shapes.h"
#include "export/instances.h"
#include "render/view/vector.h"

#include <stdlib.h>

#define INSTANCING "EXT_mesh_gpu_instancing"

enum {
    MOST_RESOURCES = 1 << 24, ///< In a tile, so that its offsets fit an int.
    HELD_BYTES_PER_RESOURCE = 128,
    HELD_BYTES_PER_NODE = 2048,
};

typedef struct placed_resource {
    float position[3];
    float rotation; ///< In degrees.
    float scale;
    uint16_t index;
    uint16_t variant;
} placed_resource;

typedef struct resource_list {
    placed_resource *items;
    uint32_t count;
    uint32_t capacity;
} resource_list;

static fwl_status refuse_count(int most, fwl_error *error) {
    return refuse(error,
                  "a glTF tile would hold over %d resources; give a smaller --tile, or "
                  "--instances structures",
                  most);
}

fwl_status gltf_plan_instances(export_plan *plan, fwl_error *error) {
    if (!plan->has_given_nodes) {
        plan->nodes = EXPORT_USUAL_NODES / export_tile_count(plan);
    }
    const double step = plan->grid.step;
    const double area = (plan->tile_columns - 1) * step * (plan->tile_rows - 1) * step;
    const double count = area * plan->resource_density;
    if (count > EXPORT_USUAL_RESOURCES) {
        return refuse_count(EXPORT_USUAL_RESOURCES, error);
    }
    plan->held_bytes +=
        (size_t)(count * HELD_BYTES_PER_RESOURCE + fmin(count, plan->nodes) * HELD_BYTES_PER_NODE);
    return FWL_OK;
}

// ---- Structures ---------------------------------------------------------------------------------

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

/// A model of the building fits its node as it is.
static json_t *pose_of_building(const export_plan *plan, const fwl_feature *building) {
    const double half_angle = building->rotation * HALF_TURN / 360;
    return json_pack("{so s[ifif] s[fff]}", "translation",
                     json_of_triple(building->x + 0.5 - plan->origin[0], building->height,
                                    plan->origin[1] - building->y - 0.5),
                     "rotation", 0, (float)sin(half_angle), 0, (float)cos(half_angle), "scale",
                     building->scale, building->scale, building->scale);
}

// Its own node stays empty, so that a game's model can take the place of the child.
static fwl_status add_structure(glb_file *file, const export_plan *plan, fwl_context *context,
                                const fwl_feature *structure, fwl_error *error) {
    // Its tiles are among its settlement's.
    if (world_entry(plan->world, structure->kind, structure->index).flags & FWL_ENTRY_BUILDING) {
        glb_add_root(file, json_with_members(describe_structure(plan, structure),
                                             pose_of_building(plan, structure)));
        return FWL_OK;
    }
    int mesh = -1;
    fwl_status status = plan->instances == INSTANCES_ALL
                            ? shapes_add_structure(file, plan, context, structure, &mesh, error)
                            : FWL_OK;
    json_t *node = describe_structure(plan, structure);
    if (mesh >= 0) {
        int child = glb_add(file, "nodes", json_pack("{ss si}", "name", "tiles", "mesh", mesh));
        node = json_with_members(node, json_pack("{s[i]}", "children", child));
    }
    glb_add_root(file, node);
    return status;
}

static fwl_status add_structures(glb_file *file, const export_plan *plan, fwl_context *context,
                                 const fwl_grid *quads, fwl_error *error) {
    fwl_list list = {.elements = NULL};
    fwl_status status = list_anchored(context, quads, FWL_KIND_STRUCTURE, &list, error);
    const fwl_feature *structures = list.elements;
    for (uint64_t i = 0; status == FWL_OK && i < list.count; i++) {
        status = add_structure(file, plan, context, &structures[i], error);
    }
    free(list.elements);
    return status;
}

// ---- Resources ----------------------------------------------------------------------------------

static fwl_status keep_resource(void *user, const fwl_feature *feature, const double place[3],
                                fwl_error *error) {
    resource_list *list = user;
    if (list->count == MOST_RESOURCES) {
        return refuse_count(MOST_RESOURCES, error);
    }
    if (list->count == list->capacity) {
        list->capacity = larger_of(2 * list->capacity, 1);
        placed_resource *items = realloc(list->items, list->capacity * sizeof *items);
        if (!items) {
            return render_out_of_memory(error);
        }
        list->items = items;
    }
    list->items[list->count++] =
        (placed_resource){.position = {(float)place[0], (float)place[2], (float)-place[1]},
                          .rotation = feature->rotation,
                          .scale = feature->scale,
                          .index = (uint16_t)feature->index,
                          .variant = (uint16_t)feature->variant};
    return FWL_OK;
}

/// By resource, and then by place. No two of a kind share a place, so the order is fixed.
static int compare_resources(const void *one, const void *other) {
    const placed_resource *a = one;
    const placed_resource *b = other;
    const float differences[] = {(float)(a->index - b->index), a->position[2] - b->position[2],
                                 a->position[0] - b->position[0], a->rotation - b->rotation};
    for (size_t i = 0; i < sizeof differences / sizeof *differences; i++) {
        if (differences[i] != 0) {
            return differences[i] > 0 ? 1 : -1;
        }
    }
    return 0;
}

typedef enum attribute { TRANSLATION, ROTATION, SCALE, VARIANT, ATTRIBUTE_COUNT } attribute;

static const struct {
    const char *name;
    const char *type;
    uint32_t floats;
} ATTRIBUTES[ATTRIBUTE_COUNT] = {{"TRANSLATION", "VEC3", 3},
                                 {"ROTATION", "VEC4", 4},
                                 {"SCALE", "VEC3", 3},
                                 {"_VARIANT", "SCALAR", 1}};

/// @param first The instance from which translations are measured.
static void read_attribute(const placed_resource *each, const placed_resource *first,
                           attribute which, float values[4]) {
    const float half_angle = each->rotation * HALF_TURN / 360;
    for (size_t i = 0; i < 3; i++) {
        values[i] = which == TRANSLATION ? each->position[i] - first->position[i]
                    : which == SCALE     ? each->scale
                    : which == VARIANT   ? (float)each->variant
                                         : 0;
    }
    if (which == ROTATION) {
        // In double, since the last bit of sinf differs between systems.
        values[1] = (float)sin((double)half_angle);
        values[3] = (float)cos((double)half_angle);
    }
}

static json_t *describe_node(const fwl_world *world, const placed_resource *each, int mesh) {
    return json_pack("{so si s[fff]}", "name", json_of_name(world, FWL_KIND_RESOURCE, each->index),
                     "mesh", mesh, "translation", each->position[0], each->position[1],
                     each->position[2]);
}

static void add_plain(glb_file *file, const fwl_world *world, const placed_resource *each,
                      int mesh) {
    float turn[4];
    read_attribute(each, each, ROTATION, turn);
    json_t *rest =
        json_pack("{s[ifif] s[fff] s{si}}", "rotation", 0, turn[1], 0, turn[3], "scale",
                  each->scale, each->scale, each->scale, "extras", "variant", (int)each->variant);
    glb_add_root(file, json_with_members(describe_node(world, each, mesh), rest));
}

// A loader without the extension draws the mesh once, at the node. So that is an instance's place.
static void add_instanced(glb_file *file, const fwl_world *world, const placed_resource *items,
                          uint32_t count, int mesh) {
    json_t *attributes = json_object();
    for (attribute which = TRANSLATION; which < ATTRIBUTE_COUNT; which++) {
        const size_t floats = ATTRIBUTES[which].floats;
        uint8_t *bytes = glb_add_view(file, 0, count, (uint32_t)(floats * sizeof(float)));
        for (size_t i = 0; bytes && i < count; i++) {
            float values[4];
            read_attribute(&items[i], items, which, values);
            glb_store_floats(bytes + i * floats * sizeof(float), values, floats);
        }
        int accessor =
            glb_add_accessor(file, 0, GL_FLOAT, ATTRIBUTES[which].type, count, json_object());
        attributes =
            json_with_members(attributes, json_pack("{si}", ATTRIBUTES[which].name, accessor));
    }
    json_t *rest = json_pack("{s{s{so}}}", "extensions", INSTANCING, "attributes", attributes);
    glb_add_root(file, json_with_members(describe_node(world, items, mesh), rest));
    file->has_failed |=
        json_object_set_new(file->document, "extensionsUsed", json_pack("[s]", INSTANCING)) != 0;
}

static void add_resources(glb_file *file, const export_plan *plan, resource_list *list) {
    const uint64_t nodes = smaller_of(plan->nodes, list->count);
    placed_resource *items = list->items;
    qsort(items, list->count, sizeof *items, compare_resources);
    for (uint32_t i = 0; i < list->count;) {
        const uint32_t resource = items[i].index;
        const int mesh = shapes_add_model(file, plan->world, resource);
        uint32_t instanced = 0; // They gather at the front, over those that are done with.
        for (; i < list->count && items[i].index == resource; i++) {
            if (i * nodes % list->count < nodes) {
                add_plain(file, plan->world, &items[i], mesh);
            } else {
                items[instanced++] = items[i];
            }
        }
        if (instanced > 0) {
            add_instanced(file, plan->world, items, instanced, mesh);
        }
    }
}

fwl_status gltf_add_instances(glb_file *file, const export_plan *plan, fwl_context *context,
                              const export_tile *tile, fwl_error *error) {
    fwl_grid quads = tile->grid;
    quads.columns--;
    quads.rows--;
    fwl_status status = export_has_instances(plan, FWL_KIND_STRUCTURE)
                            ? add_structures(file, plan, context, &quads, error)
                            : FWL_OK;
    if (status == FWL_OK && export_has_file(plan, CONTENT_ROADS)) {
        status = shapes_add_bridges(file, plan, context, &quads, error);
    }
    resource_list list = {.items = NULL};
    if (status == FWL_OK) {
        status =
            instances_visit(plan, context, quads, FWL_KIND_RESOURCE, keep_resource, &list, error);
    }
    if (status == FWL_OK && list.count > 0) {
        add_resources(file, plan, &list);
    }
    free(list.items);
    return status;
}
