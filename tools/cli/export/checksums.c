// Records each finished tile's checksums, and tells from them whether a tile can be kept.
//
// A tile has a file of its own for them, so that shards share nothing and merge by copying. It is
// SFV: a line for each file, with its name and CRC-32, under a comment that names the export.
#include "cli/export/job.h"
#include "common/message.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { READ_BYTES = 1 << 16, LINE_BYTES = EXPORT_NAME_BYTES + 16 };

const export_file CHECKSUM_FILE = {.stem = {".checksums"}, .extension = "sfv"};

bool file_checksum(const char *path, uint32_t *checksum) {
    FILE *file = is_regular_file(path) ? fopen(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    unsigned char bytes[READ_BYTES];
    *checksum = 0;
    for (size_t length; (length = fread(bytes, 1, sizeof bytes, file)) > 0;) {
        *checksum = (uint32_t)crc32_z(*checksum, bytes, length);
    }
    bool ok = !ferror(file);
    fclose(file);
    return ok;
}

bool set_heading(export_job *job) {
    json_t *manifest = json_copy(job->manifest);
    json_object_del(manifest, "arguments");
    char *text = json_dumps(manifest, JSON_COMPACT);
    json_decref(manifest);
    if (!text) {
        return fail_out_of_memory();
    }
    snprintf(job->heading, sizeof job->heading, "; farwold %s, export %08lX\n", fwl_version(),
             crc32_z(0, (const Bytef *)text, strlen(text)));
    free(text);
    return true;
}

static folder_path tile_path(const export_job *job, const export_file *file,
                             const export_tile *tile) {
    return path_in_folder(job, export_file_name(file, tile->suffix.text).text);
}

/// @return false if the file cannot be read.
static bool checksum_line(const export_job *job, const export_file *file, const export_tile *tile,
                          char line[LINE_BYTES]) {
    uint32_t checksum = 0;
    bool ok = file_checksum(tile_path(job, file, tile).text, &checksum);
    snprintf(line, LINE_BYTES, "%s %08X\n", export_file_name(file, tile->suffix.text).text,
             checksum);
    return ok;
}

bool record_tile(const export_job *job, uint32_t index) {
    export_tile tile = export_tile_at(&job->plan, index);
    folder_path path = tile_path(job, &CHECKSUM_FILE, &tile);
    output_file record;
    if (!open_in_folder(&record, &path)) {
        return false;
    }
    bool ok = output_write(&record, job->heading, strlen(job->heading));
    for (uint32_t i = 0; ok && i < job->plan.file_count; i++) {
        const export_file *file = &job->plan.files[i];
        char line[LINE_BYTES];
        ok = checksum_line(job, file, &tile, line)
                 ? output_write(&record, line, strlen(line))
                 : fail("cannot read %s back", tile_path(job, file, &tile).text);
    }
    return output_close(&record, ok);
}

/// Reads a line, which may end as on Windows: git changes that in a checkout.
static bool next_line_is(FILE *record, const char *expected) {
    char line[LINE_BYTES];
    size_t length = strcspn(expected, "\n");
    return fgets(line, sizeof line, record) && strcspn(line, "\r\n") == length &&
           memcmp(line, expected, length) == 0;
}

bool check_tile(const export_job *job, uint32_t index, bool *is_whole) {
    export_tile tile = export_tile_at(&job->plan, index);
    folder_path path = tile_path(job, &CHECKSUM_FILE, &tile);
    FILE *record = is_regular_file(path.text) ? fopen(path.text, "rb") : NULL;
    bool is_recorded = record && next_line_is(record, job->heading);
    *is_whole = is_recorded;
    bool ok = true;
    for (uint32_t i = 0; ok && is_recorded && i < job->plan.file_count; i++) {
        const export_file *file = &job->plan.files[i];
        char line[LINE_BYTES];
        bool is_there = checksum_line(job, file, &tile, line);
        bool is_same = next_line_is(record, line);
        *is_whole &= is_there && is_same;
        // A record that ends early is itself what is damaged.
        if (is_there && !is_same && !feof(record)) {
            path = tile_path(job, file, &tile);
            ok = set_aside_modified(path.text, is_well_formed(path.text));
        }
    }
    if (record) {
        fclose(record);
    }
    return ok;
}
