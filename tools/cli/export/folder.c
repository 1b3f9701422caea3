// Looks after an export's folder. The manifest is written first, and says whose the folder is.
#include "cli/export/job.h"
#include "cli/output_file.h"
#include "common/message.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NEW_FOLDER_MODE = 0777 };

folder_path path_in_folder(const export_job *job, const char *name) {
    folder_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", job->given->output, name);
    return path;
}

bool folder_has(const export_job *job, const char *name) {
    struct stat status;
    return stat(path_in_folder(job, name).text, &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_size > 0;
}

/// Makes the folder and those above it. @return A descriptor of it, or -1, having said why.
static int open_folder(const char *folder) {
    char path[PATH_MAX - EXPORT_NAME_BYTES];
    if (snprintf(path, sizeof path, "%s/", folder) >= (int)sizeof path) {
        fail("the name of the folder is too long");
        return -1;
    }
    int cause = 0;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        cause = mkdir(path, NEW_FOLDER_MODE) != 0 && errno != EEXIST && !cause ? errno : cause;
        *slash = '/';
    }
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY);
    if (descriptor < 0) {
        fail("cannot use %s as a folder: %s", folder, strerror(cause ? cause : errno));
    }
    return descriptor;
}

// ---- Whose it is --------------------------------------------------------------------------------

static bool check_same_export(export_job *job, const json_t *found) {
    const json_t *height = json_object_get(found, "height");
    double *heights = job->plan.heights;
    heights[0] = json_number_value(json_object_get(height, "min"));
    heights[1] = json_number_value(json_object_get(height, "max"));
    if (has_option(job->given, OPTION_HEIGHTS)) {
        memcpy(heights, job->given->heights, sizeof job->plan.heights);
    } else if (!(heights[0] < heights[1])) {
        heights[1] = heights[0] + 1;
    }
    if (!describe_export(job)) {
        return false;
    }
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(job->manifest, key, value) {
        // The same export can be asked for in other words, and finished by a later release.
        bool may_differ = strcmp(key, "arguments") == 0 || strcmp(key, "version") == 0;
        if (!may_differ && !json_equal(value, json_object_get(found, key))) {
            return fail("%s holds another export: \"%s\" differs in its " MANIFEST_FILE
                        ". Choose another folder, or delete that one",
                        job->given->output, key);
        }
    }
    return true;
}

static bool check_free(const export_job *job, const char *name) {
    struct stat status;
    return lstat(path_in_folder(job, name).text, &status) != 0 ||
           fail("%s has a %s but no " MANIFEST_FILE
                ", and the export would replace it. Choose another folder",
                job->given->output, name);
}

static bool has_this_recipe(const export_job *job) {
    const recipe_text *own = &job->loaded->text;
    recipe_text found = {.owned = NULL};
    bool is_same = folder_has(job, RECIPE_FILE) &&
                   recipe_text_read(path_in_folder(job, RECIPE_FILE).text, &found) &&
                   found.length == own->length && memcmp(found.bytes, own->bytes, own->length) == 0;
    free(found.owned);
    return is_same;
}

/// A file that is there already would later pass for a finished one.
static bool check_names_free(const export_job *job) {
    const export_plan *plan = &job->plan;
    bool ok = has_this_recipe(job) || check_free(job, RECIPE_FILE);
    for (uint32_t i = 0; ok && i < job->given->inputs.count; i++) {
        ok = check_free(job, input_file_name(job, job->given->inputs.items[i].name).text);
    }
    for (uint32_t i = 0; ok && i < plan->common_count; i++) {
        ok = check_free(job, plan->common_files[i]);
    }
    for (uint32_t index = 0; ok && index < export_tile_count(plan); index++) {
        export_tile tile = export_tile_at(plan, index);
        for (uint32_t i = 0; ok && i < plan->file_count; i++) {
            ok = check_free(job, export_file_name(&plan->files[i], tile.suffix.text).text);
        }
    }
    return ok;
}

// ---- Files that belong to no tile ---------------------------------------------------------------

static bool write_bytes(const export_job *job, const char *name, const void *bytes, size_t length) {
    folder_path path = path_in_folder(job, name);
    output_file file;
    return output_open(&file, path.text, false) &&
           output_close(&file, output_write(&file, bytes, length));
}

static bool write_manifest(const export_job *job) {
    char *text = json_dumps(job->manifest, JSON_INDENT(2) | JSON_ENSURE_ASCII);
    if (!text) {
        return fail_out_of_memory();
    }
    size_t length = strlen(text);
    text[length] = '\n';
    bool ok = write_bytes(job, MANIFEST_FILE, text, length + 1);
    free(text);
    return ok;
}

static bool copy_input(const export_job *job, const char *source, const char *name) {
    struct stat status;
    if (stat(source, &status) == 0 && !S_ISREG(status.st_mode)) {
        return fail("an export keeps a copy of each input, so %s must be a regular file", source);
    }
    return output_copy(source, path_in_folder(job, name).text);
}

// It goes through memory so that a failed write is reported with its own cause.
static bool write_common(const export_job *job, uint32_t index) {
    char *bytes = NULL;
    size_t length = 0;
    FILE *memory = open_memstream(&bytes, &length);
    if (!memory) {
        return fail_out_of_memory();
    }
    fwl_error error;
    bool ok = job->plan.target->write_common(&job->plan, index, memory, &error) == FWL_OK ||
              fail("%s", error.message);
    bool is_whole = !ferror(memory);
    is_whole &= fclose(memory) == 0;
    ok = ok && (is_whole || fail_out_of_memory()) &&
         write_bytes(job, job->plan.common_files[index], bytes, length);
    free(bytes);
    return ok;
}

static bool write_companions(const export_job *job) {
    const recipe_text *text = &job->loaded->text;
    bool ok =
        folder_has(job, RECIPE_FILE) || write_bytes(job, RECIPE_FILE, text->bytes, text->length);
    for (uint32_t i = 0; ok && i < job->given->inputs.count; i++) {
        const assignment *input = &job->given->inputs.items[i];
        export_name name = input_file_name(job, input->name);
        ok = folder_has(job, name.text) || copy_input(job, input->text, name.text);
    }
    for (uint32_t i = 0; ok && i < job->plan.common_count; i++) {
        ok = folder_has(job, job->plan.common_files[i]) || write_common(job, i);
    }
    return ok;
}

static bool claim_locked(export_job *job) {
    if (!folder_has(job, MANIFEST_FILE)) {
        return check_names_free(job) && find_heights(job) && describe_export(job) &&
               write_manifest(job);
    }
    folder_path path = path_in_folder(job, MANIFEST_FILE);
    json_error_t fault;
    json_t *found = json_load_file(path.text, 0, &fault);
    bool ok = found ? check_same_export(job, found)
                    : fail("%s is not an export's manifest: %s. Choose another folder", path.text,
                           fault.text);
    json_decref(found);
    return ok;
}

// Shards that start together wait here for the first one's measurement. Some network file systems
// cannot lock a folder. There each measures, and all write the same manifest.
bool folder_claim(export_job *job) {
    int folder = open_folder(job->given->output);
    if (folder < 0) {
        return false;
    }
    (void)flock(folder, LOCK_EX);
    bool ok = claim_locked(job);
    if (ok) {
        output_sweep(job->given->output);
        ok = write_companions(job);
    }
    close(folder);
    return ok;
}
