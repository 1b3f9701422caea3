// Writes the files of an export that belong to no tile, unless they are there and whole.
#include "cli/edits_file.h"
#include "cli/export/job.h"
#include "common/message.h"

#include <stdlib.h>
#include <zlib.h>

bool write_in_folder(const export_job *job, const char *name, const void *bytes, size_t length) {
    folder_path path = path_in_folder(job, name);
    output_file file;
    return open_in_folder(&file, &path) && output_close(&file, output_write(&file, bytes, length));
}

static bool holds_bytes(const char *path, const void *bytes, size_t length) {
    uint32_t checksum = 0;
    return file_checksum(path, &checksum) && checksum == crc32_z(0, bytes, length);
}

bool has_this_recipe(const export_job *job) {
    const recipe_text *own = &job->loaded->text;
    return holds_bytes(path_in_folder(job, RECIPE_FILE).text, own->bytes, own->length);
}

bool has_these_edits(const export_job *job) {
    return has_edits_hash(path_in_folder(job, EDITS_FILE).text, command_edits_hash().digits);
}

bool has_this_input(const export_job *job, const assignment *input) {
    uint32_t own = 0;
    uint32_t found = 0;
    return file_checksum(path_in_folder(job, input_file_name(job, input->name).text).text,
                         &found) &&
           file_checksum(input->text, &own) && own == found;
}

/// A recipe with a slip in it is still someone's work. Only one that is cut short, or has zeros in
/// place of its text, has nothing to lose.
static bool is_edited_recipe(const char *path, const recipe_text *own) {
    FILE *file = fopen(path, "rb");
    bool is_edited = !file;
    int byte = 0;
    for (size_t i = 0; !is_edited && (byte = fgetc(file)) != EOF; i++) {
        is_edited = byte != 0 && (i >= own->length || byte != own->bytes[i]);
    }
    if (file) {
        fclose(file);
    }
    return is_edited;
}

static bool write_recipe(const export_job *job) {
    const recipe_text *own = &job->loaded->text;
    folder_path path = path_in_folder(job, RECIPE_FILE);
    return has_this_recipe(job) ||
           ((!is_regular_file(path.text) ||
             set_aside_modified(path.text, is_edited_recipe(path.text, own))) &&
            write_in_folder(job, RECIPE_FILE, own->bytes, own->length));
}

static bool set_aside_existing(const folder_path *path) {
    return !is_regular_file(path->text) ||
           set_aside_modified(path->text, is_well_formed(path->text));
}

static bool copy_input(const export_job *job, const assignment *input) {
    folder_path path = path_in_folder(job, input_file_name(job, input->name).text);
    return has_this_input(job, input) ||
           (set_aside_existing(&path) && remove_if_special(path.text) &&
            output_copy(input->text, path.text));
}

static bool copy_edits(const export_job *job) {
    folder_path path = path_in_folder(job, EDITS_FILE);
    return has_these_edits(job) ||
           ((!is_regular_file(path.text) || set_aside_modified(path.text, true)) &&
            remove_if_special(path.text) && output_copy(job->given->edits, path.text) &&
            (has_these_edits(job) ||
             fail("%s changed while it was read; export a copy of it", job->given->edits)));
}

// It goes through memory so that a failed write is reported with its own cause.
static bool write_common(const export_job *job, uint32_t index) {
    memory_stream memory;
    if (!memory_open(&memory)) {
        return fail("%s", MEMORY_STREAM_FAULT);
    }
    fwl_error error;
    bool ok = job->plan.target->write_common(&job->plan, index, memory.file, &error) == FWL_OK ||
              fail("%s", error.message);
    const bool is_whole = memory_close(&memory);
    const char *name = job->plan.common_files[index].text;
    folder_path path = path_in_folder(job, name);
    ok = ok && (is_whole || fail("%s", MEMORY_STREAM_FAULT)) &&
         (holds_bytes(path.text, memory.bytes, memory.length) ||
          (set_aside_existing(&path) && write_in_folder(job, name, memory.bytes, memory.length)));
    free(memory.bytes);
    return ok;
}

bool write_shared_files(const export_job *job) {
    bool ok = write_recipe(job) && (!job->given->edits || copy_edits(job)) &&
              (!job->plan.tileset || placeholders_folder_open(job));
    for (uint32_t i = 0; ok && i < job->given->inputs.count; i++) {
        ok = copy_input(job, &job->given->inputs.items[i]);
    }
    for (uint32_t i = 0; ok && i < job->plan.common_count; i++) {
        ok = write_common(job, i);
    }
    return ok;
}
