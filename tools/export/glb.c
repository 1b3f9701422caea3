// Builds a GLB in memory, since its document must come first and describes all of the buffer.
#include "export/glb.h"

#include <stdlib.h>
#include <string.h>

enum {
    GLB_MAGIC = 0x46546C67,
    GLB_JSON = 0x4E4F534A,
    GLB_BINARY = 0x004E4942,
    GLB_FRAME_BYTES = 28, ///< The header, and those of the two chunks.
    NORMAL_OFFSET = 12,   ///< A vertex starts with its position.
    COLOR_OFFSET = 24,    ///< Four channels of 16 bits.
    VERTEX_BYTES = 32,
    INDEX_BYTES = 2,
};

glb_file glb_create(json_t *extras) {
    return (glb_file){.roots = json_array(),
                      .document =
                          json_pack("{s{ss ss+ so} si s[] s[] s[] s[] s[] s[] s[]}", "asset",
                                    "version", "2.0", "generator", "Farwold ", fwl_version(),
                                    "extras", extras, "scene", 0, "scenes", "nodes", "meshes",
                                    "materials", "accessors", "bufferViews", "buffers")};
}

void glb_destroy(glb_file *file) {
    json_decref(file->document);
    json_decref(file->roots);
    free(file->buffer);
}

static int count_of(const glb_file *file, const char *list) {
    return (int)json_array_size(json_object_get(file->document, list));
}

int glb_add(glb_file *file, const char *list, json_t *item) {
    file->has_failed |= json_array_append_new(json_object_get(file->document, list), item) != 0;
    return count_of(file, list) - 1;
}

void glb_add_root(glb_file *file, json_t *node) {
    int index = glb_add(file, "nodes", node);
    file->has_failed |= json_array_append_new(file->roots, json_integer(index)) != 0;
}

void glb_store_floats(uint8_t *bytes, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t word = 0;
        memcpy(&word, &values[i], sizeof word);
        store_little(bytes + sizeof word * i, word, sizeof word);
    }
}

uint8_t *glb_add_view(glb_file *file, int target, uint32_t count, uint32_t element_bytes) {
    size_t start = file->length;
    size_t length = (size_t)count * element_bytes;
    size_t padded = (length + 3) / 4 * 4;
    // Room to spare, since on Windows each growth copies it all.
    size_t capacity = start + padded > file->capacity ? start + start / 2 + padded : file->capacity;
    uint8_t *buffer = capacity > file->capacity ? realloc(file->buffer, capacity) : file->buffer;
    if (!buffer) {
        file->has_failed = true;
        return NULL;
    }
    file->buffer = buffer;
    file->capacity = capacity;
    file->length += padded;
    memset(buffer + start + length, 0, padded - length);
    json_t *view =
        json_pack("{si si si}", "buffer", 0, "byteOffset", (int)start, "byteLength", (int)length);
    if (target) {
        view = json_with_members(view, json_pack("{si}", "target", target));
    }
    if (target == GL_VERTICES) {
        view = json_with_members(view, json_pack("{si}", "byteStride", (int)element_bytes));
    }
    glb_add(file, "bufferViews", view);
    return buffer + start;
}

int glb_add_accessor(glb_file *file, int offset, int component, const char *type, uint32_t count,
                     json_t *more) {
    json_t *accessor =
        json_pack("{si si si ss si}", "bufferView", count_of(file, "bufferViews") - 1, "byteOffset",
                  offset, "componentType", component, "type", type, "count", (int)count);
    return glb_add(file, "accessors", json_with_members(accessor, more));
}

// ---- Primitives ---------------------------------------------------------------------------------

static json_t *describe_extremes(const glb_vertex *vertices, uint32_t count) {
    float low[3] = {INFINITY, INFINITY, INFINITY};
    float high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        for (size_t axis = 0; axis < 3; axis++) {
            float value = vertices[i].position[axis];
            low[axis] = value < low[axis] ? value : low[axis];
            high[axis] = value > high[axis] ? value : high[axis];
        }
    }
    return json_pack("{s[fff] s[fff]}", "min", low[0], low[1], low[2], "max", high[0], high[1],
                     high[2]);
}

static void store_vertex(uint8_t *bytes, const glb_vertex *vertex) {
    const float rgba[4] = {vertex->tint.r, vertex->tint.g, vertex->tint.b, vertex->opacity};
    glb_store_floats(bytes, vertex->position, 3);
    glb_store_floats(bytes + NORMAL_OFFSET, vertex->normal, 3);
    for (size_t i = 0; i < 4; i++) {
        store_little(bytes + COLOR_OFFSET + 2 * i,
                     (uint32_t)(clamp_unit(rgba[i]) * UINT16_MAX + 0.5F), 2);
    }
}

/// @return The primitive's attributes.
static json_t *add_vertices(glb_file *file, const glb_vertex *vertices, uint32_t count) {
    uint8_t *bytes = glb_add_view(file, GL_VERTICES, count, VERTEX_BYTES);
    for (size_t i = 0; bytes && i < count; i++) {
        store_vertex(bytes + VERTEX_BYTES * i, &vertices[i]);
    }
    int positions =
        glb_add_accessor(file, 0, GL_FLOAT, "VEC3", count, describe_extremes(vertices, count));
    int normals = glb_add_accessor(file, NORMAL_OFFSET, GL_FLOAT, "VEC3", count, json_object());
    int colors = glb_add_accessor(file, COLOR_OFFSET, GL_UNSIGNED_SHORT, "VEC4", count,
                                  json_pack("{sb}", "normalized", true));
    return json_pack("{si si si}", "POSITION", positions, "NORMAL", normals, "COLOR_0", colors);
}

static int find_material(glb_file *file, const char *name) {
    const json_t *materials = json_object_get(file->document, "materials");
    for (size_t i = 0; i < json_array_size(materials); i++) {
        const json_t *own = json_object_get(json_array_get(materials, i), "name");
        if (strcmp(json_string_value(own), name) == 0) {
            return (int)i;
        }
    }
    const bool is_water = strcmp(name, "water") == 0;
    return glb_add(file, "materials",
                   json_pack("{ss ss s{si sf}}", "name", name, "alphaMode",
                             is_water ? "BLEND" : "OPAQUE", "pbrMetallicRoughness",
                             "metallicFactor", 0, "roughnessFactor", is_water ? 0.25 : 1.0));
}

json_t *glb_add_primitive(glb_file *file, const glb_vertex *vertices, uint32_t vertex_count,
                          const uint32_t *indices, uint32_t index_count, const char *material) {
    json_t *attributes = add_vertices(file, vertices, vertex_count);
    uint8_t *bytes = glb_add_view(file, GL_INDICES, index_count, INDEX_BYTES);
    for (size_t i = 0; bytes && i < index_count; i++) {
        store_little(bytes + INDEX_BYTES * i, indices[i], INDEX_BYTES);
    }
    int accessor =
        glb_add_accessor(file, 0, GL_UNSIGNED_SHORT, "SCALAR", index_count, json_object());
    return json_pack("{so si si}", "attributes", attributes, "indices", accessor, "material",
                     find_material(file, material));
}

// ---- Writing ------------------------------------------------------------------------------------

static void write_words(const uint32_t *words, size_t count, FILE *output) {
    for (size_t i = 0; i < count; i++) {
        uint8_t bytes[4];
        store_little(bytes, words[i], 4);
        fwrite(bytes, sizeof bytes, 1, output);
    }
}

bool glb_write(glb_file *file, FILE *output) {
    uint32_t length = (uint32_t)file->length;
    glb_add(file, "scenes", json_pack("{sO}", "nodes", file->roots));
    glb_add(file, "buffers", json_pack("{si}", "byteLength", (int)length));
    char *text = file->has_failed ? NULL : json_dumps(file->document, JSON_COMPACT);
    if (!text) {
        return false;
    }
    uint32_t padded = (uint32_t)(strlen(text) + 3) / 4 * 4;
    uint32_t total = GLB_FRAME_BYTES + padded + length;
    write_words((const uint32_t[]){GLB_MAGIC, 2, total, padded, GLB_JSON}, 5, output);
    fprintf(output, "%-*s", (int)padded, text);
    write_words((const uint32_t[]){length, GLB_BINARY}, 2, output);
    fwrite(file->buffer, 1, file->length, output);
    free(text);
    return true;
}
