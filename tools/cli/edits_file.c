// Reads a file of saved regions, end to end.
#include "cli/edits_file.h"

#include "common/message.h"
#include "platform/files.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 1 << 16 };

typedef struct file_bytes {
    unsigned char *bytes;
    size_t length;
} file_bytes;

static fwl_edits *loaded_edits;
static edits_hash loaded_hash;

/// The caller frees the bytes either way. @return false, with errno set.
static bool read_whole(const char *path, file_bytes *all) {
    FILE *file = open_input(path);
    bool ok = file != NULL;
    for (size_t capacity = FIRST_CAPACITY; ok; capacity *= 2) {
        unsigned char *grown = realloc(all->bytes, capacity);
        all->bytes = grown ? grown : all->bytes;
        all->length += grown ? fread(grown + all->length, 1, capacity - all->length, file) : 0;
        ok = grown && !ferror(file);
        // What does not start as edits do is refused from its start, however long it is.
        if (all->length < capacity || memcmp(all->bytes, "FWED", 4) != 0) {
            break;
        }
    }
    const int code = errno;
    if (file) {
        fclose(file);
    }
    errno = code;
    return ok;
}

/// 64-bit FNV-1a.
static edits_hash hash_of(const file_bytes *all) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (size_t i = 0; i < all->length; i++) {
        hash = (hash ^ all->bytes[i]) * UINT64_C(0x100000001B3);
    }
    edits_hash text;
    snprintf(text.digits, sizeof text.digits, "%016" PRIx64, hash);
    return text;
}

bool edits_file_load(const char *path, const fwl_world *world) {
    file_bytes all = {0};
    fwl_error error;
    bool ok = read_whole(path, &all) || fail("cannot read %s: %s", path, strerror(errno));
    if (ok && (fwl_edits_create(world, NULL, &loaded_edits, &error) ||
               fwl_edits_load(loaded_edits, all.bytes, all.length, NULL, &error))) {
        ok = fail("%s: %s", path, error.message);
    }
    loaded_hash = hash_of(&all);
    free(all.bytes);
    return ok;
}

void edits_file_unload(void) {
    fwl_edits_destroy(loaded_edits);
    loaded_edits = NULL;
}

const fwl_edits *command_edits(void) {
    return loaded_edits;
}

edits_hash command_edits_hash(void) {
    return loaded_hash;
}

bool has_edits_hash(const char *path, const char *digits) {
    file_bytes all = {0};
    const bool is_same = digits && is_regular_file(path) && read_whole(path, &all) &&
                         strcmp(hash_of(&all).digits, digits) == 0;
    free(all.bytes);
    return is_same;
}
