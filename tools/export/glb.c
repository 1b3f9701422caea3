// Builds a GLB in memory, since its document must come first and describes all of the buffer.
#include "export/glb.h"

#include <stdlib.h>
#include <string.h>

enum {
    GLB_MAGIC = 0x46546C67,
    GLB_JSON = 0x4E4F534A,
    GLB_BINARY = 0x004E4942,
    GLB_FRAME_BYTES = 28, ///< The header, and those of the two chunks.
    DRAINED_BYTES = 16 << 20,
};

glb_file glb_create(json_t *extras) {
    return (glb_file){.document =
                          json_pack("{s{ss ss+ so} si s[] s[] s[] s[] s[] s[] s[]}", "asset",
                                    "version", "2.0", "generator", "Farwold ", fwl_version(),
                                    "extras", extras, "scene", 0, "scenes", "nodes", "meshes",
                                    "materials", "accessors", "bufferViews", "buffers")};
}

void glb_destroy(glb_file *file) {
    json_decref(file->document);
    free(file->buffer);
}

static int count_of(const glb_file *file, const char *list) {
    return (int)json_array_size(json_object_get(file->document, list));
}

int glb_add(glb_file *file, const char *list, json_t *item) {
    file->has_failed |= json_array_append_new(json_object_get(file->document, list), item) != 0;
    return count_of(file, list) - 1;
}

uint8_t *glb_add_view(glb_file *file, int target, uint32_t count, uint32_t element_bytes) {
    size_t start = file->length;
    size_t length = (size_t)count * element_bytes;
    uint8_t *buffer = realloc(file->buffer, start + length);
    if (!buffer) {
        file->has_failed = true;
        return NULL;
    }
    file->buffer = buffer;
    file->length += length;
    json_t *view = json_pack("{si si si si}", "buffer", 0, "byteOffset", (int)start, "byteLength",
                             (int)length, "target", target);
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

static void write_words(const uint32_t *words, size_t count, FILE *output) {
    for (size_t i = 0; i < count; i++) {
        uint8_t bytes[4];
        store_little(bytes, words[i], 4);
        fwrite(bytes, sizeof bytes, 1, output);
    }
}

// The output is in memory too, so a large buffer shrinks as it is written.
static void drain_buffer(glb_file *file, FILE *output) {
    while (file->length > DRAINED_BYTES) {
        fwrite(file->buffer, 1, DRAINED_BYTES, output);
        file->length -= DRAINED_BYTES;
        memmove(file->buffer, file->buffer + DRAINED_BYTES, file->length);
        uint8_t *rest = realloc(file->buffer, file->length);
        file->buffer = rest ? rest : file->buffer;
    }
    fwrite(file->buffer, 1, file->length, output);
}

bool glb_write(glb_file *file, FILE *output) {
    uint32_t length = (uint32_t)file->length;
    json_t *roots = json_array();
    for (int i = 0; i < count_of(file, "nodes"); i++) {
        roots = json_with_element(roots, json_integer(i));
    }
    glb_add(file, "scenes", json_pack("{so}", "nodes", roots));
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
    drain_buffer(file, output);
    free(text);
    return true;
}
