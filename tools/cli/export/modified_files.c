// Deals with a file that is no longer as the export wrote it: damaged, or edited by its owner.
#include "cli/backup.h"
#include "cli/export/job.h"
#include "cli/inputs.h"
#include "common/message.h"

#include <spng.h>

#include <stdlib.h>
#include <string.h>

static bool decodes_as_png(FILE *file) {
    spng_ctx *decoder = spng_ctx_new(0);
    struct spng_ihdr header = {0};
    size_t bytes = 0;
    bool ok = decoder && !spng_set_png_file(decoder, file) && !spng_get_ihdr(decoder, &header) &&
              !spng_decoded_image_size(decoder, SPNG_FMT_RAW, &bytes) &&
              !spng_decode_image(decoder, NULL, 0, SPNG_FMT_RAW, SPNG_DECODE_PROGRESSIVE);
    size_t row_bytes = ok ? bytes / header.height : 0;
    void *row = row_bytes ? malloc(row_bytes) : NULL;
    int code = row ? SPNG_OK : SPNG_EMEM;
    while (code == SPNG_OK) {
        code = spng_decode_row(decoder, row, row_bytes);
    }
    ok = code == SPNG_EOI && spng_decode_chunks(decoder) == SPNG_OK;
    free(row);
    spng_ctx_free(decoder);
    return ok;
}

static bool parses_as_json(FILE *file) {
    json_t *document = json_loadf(file, 0, NULL);
    bool ok = document != NULL;
    json_decref(document);
    return ok;
}

bool is_well_formed(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return false;
    }
    const char *extension = strrchr(path, '.');
    bool is_map = strcmp(extension, ".tmj") == 0 || strcmp(extension, ".world") == 0;
    bool ok = is_map ? parses_as_json(file) : decodes_as_png(file);
    fclose(file);
    return ok;
}

bool set_aside_modified(const char *path, bool is_edited) {
    if (!check_not_input(path)) {
        return false;
    }
    if (!is_edited) {
        print_line(stderr, "note: %s is not as the export wrote it, and is written again", path);
        return true;
    }
    char backup[PATH_BYTES];
    if (!backup_create(path, backup)) {
        return false;
    }
    print_line(stderr, "note: %s may hold your own work, so it is kept as %s", path, backup);
    // Or a run that is interrupted would have the next one keep it again.
    return remove_file(path);
}
