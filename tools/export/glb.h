// The GLB container: a glTF document with one scene, and its one buffer.
#ifndef FARWOLD_EXPORT_GLB_H
#define FARWOLD_EXPORT_GLB_H

#include "export/target.h"
#include "render/color.h"

enum {
    GL_UNSIGNED_BYTE = 5121,
    GL_UNSIGNED_SHORT = 5123,
    GL_FLOAT = 5126,
    GL_VERTICES = 34962,
    GL_INDICES = 34963,
};

typedef struct glb_file {
    json_t *document;
    json_t *roots;
    uint8_t *buffer;
    size_t length;
    size_t capacity;
    bool has_failed; ///< Memory ran out. Later calls are harmless, and glb_write refuses.
} glb_file;

typedef struct glb_vertex {
    float position[3];
    float normal[3];
    color tint;
    float opacity;
} glb_vertex;

/// It takes `extras`, which go in the asset.
glb_file glb_create(json_t *extras);

void glb_destroy(glb_file *file);

/// Takes `item`, for one of the document's lists, such as "nodes". @return Its index there.
int glb_add(glb_file *file, const char *list, json_t *item);

/// Takes a node of the scene that has no parent.
void glb_add_root(glb_file *file, json_t *node);

void glb_store_floats(uint8_t *bytes, const float *values, size_t count);

/// Adds a view of `count` elements. `target` is 0 for what is neither vertices nor indices.
/// @return The bytes to fill, before the next view is added, or NULL.
uint8_t *glb_add_view(glb_file *file, int target, uint32_t count, uint32_t element_bytes);

/// Adds an accessor into the last view. It takes `more`, an object of further members.
/// @return Its index.
int glb_add_accessor(glb_file *file, int offset, int component, const char *type, uint32_t count,
                     json_t *more);

/// Stores triangles on under 65,535 vertices. The material of that name is added if it is new, and
/// is translucent if it is "water". @return The primitive, or NULL.
json_t *glb_add_primitive(glb_file *file, const glb_vertex *vertices, uint32_t vertex_count,
                          const uint32_t *indices, uint32_t index_count, const char *material);

/// Call it once.
/// @return false if memory ran out, now or before.
bool glb_write(glb_file *file, FILE *output);

#endif
