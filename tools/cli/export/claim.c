// Makes a folder an export's own. The manifest is written first, and says whose the folder is.
#include "cli/export/job.h"
#include "cli/inputs.h"
#include "common/message.h"

#include <stdlib.h>
#include <string.h>

// ---- Names that the export needs ----------------------------------------------------------------

/// @param earlier The names of the files that are being replaced. May be NULL.
static bool check_free(const export_job *job, const json_t *earlier, const char *name) {
    folder_path path = path_in_folder(job, name);
    file_status status;
    if (!link_status(path.text, &status)) {
        return true;
    }
    return check_not_input(path.text) &&
           ((json_object_get(earlier, name) && status.type != FILE_IS_FOLDER) ||
            fail("%s has a %s that no " MANIFEST_FILE " there lists as an export's file, and the "
                 "export would replace it. Move it, or choose another folder",
                 job->given->output, name));
}

static bool check_names_free(const export_job *job, const json_t *earlier) {
    const export_plan *plan = &job->plan;
    bool ok = check_not_input(path_in_folder(job, MANIFEST_FILE).text) &&
              (!plan->tileset || check_placeholders_folder(job)) &&
              (has_this_recipe(job) || check_free(job, earlier, RECIPE_FILE)) &&
              (!job->given->edits || has_these_edits(job) || check_free(job, earlier, EDITS_FILE));
    for (uint32_t i = 0; ok && i < job->given->inputs.count; i++) {
        const assignment *input = &job->given->inputs.items[i];
        export_name name = input_file_name(job, input->name);
        ok = (json_object_get(earlier, name.text) && has_this_input(job, input)) ||
             check_free(job, earlier, name.text);
    }
    for (uint32_t i = 0; ok && i < plan->common_count; i++) {
        ok = check_free(job, earlier, plan->common_files[i].text);
    }
    for (uint32_t index = 0; ok && index < export_tile_count(plan); index++) {
        export_tile tile = export_tile_at(plan, index);
        for (uint32_t i = 0; ok && i < plan->file_count; i++) {
            ok = check_free(job, earlier, export_file_name(&plan->files[i], tile.suffix.text).text);
        }
    }
    return ok;
}

static bool check_inputs_regular(const options *given) {
    for (uint32_t i = 0; i < given->inputs.count; i++) {
        const char *source = given->inputs.items[i].text;
        if (!is_regular_file(source)) {
            return fail("an export keeps a copy of each input, so %s must be a regular file",
                        source);
        }
    }
    return !given->edits || is_regular_file(given->edits) ||
           fail("an export keeps a copy of its edits, so %s must be a regular file", given->edits);
}

// ---- The manifest -------------------------------------------------------------------------------

// It reaches the disk before any tile, which without it would pass for a stranger's file.
static bool write_manifest(const export_job *job) {
    char *text = json_dumps(job->manifest, JSON_INDENT(2) | JSON_ENSURE_ASCII);
    if (!text) {
        return fail_out_of_memory();
    }
    size_t length = strlen(text);
    text[length] = '\n';
    bool ok = write_in_folder(job, MANIFEST_FILE, text, length + 1) && folder_sync(job);
    free(text);
    return ok;
}

/// Describes the export with the height range that was found, unless --heights sets another.
static bool describe_as_found(export_job *job, const json_t *found) {
    const json_t *height = json_object_get(found, "height");
    double *heights = job->plan.heights;
    heights[0] = json_number_value(json_object_get(height, "min"));
    heights[1] = json_number_value(json_object_get(height, "max"));
    if (has_option(job->given, OPTION_HEIGHTS)) {
        memcpy(heights, job->given->heights, sizeof job->plan.heights);
    } else if (!(heights[0] < heights[1])) {
        heights[1] = heights[0] + 1;
    }
    return describe_export(job);
}

static bool agree_on(const export_job *job, const json_t *found, const char *key) {
    return json_equal(json_object_get(job->manifest, key), json_object_get(found, key));
}

/// These follow from the other keys and from the release. The choices of instances do too, where
/// the release that began the export had none.
static bool is_release_key(const json_t *found, const char *key) {
    static const char *const derived[] = {"version", "checksums", "import",
                                          "origin",  "files",     "tiles",
                                          "models",  "materials", "placeholders"};
    for (size_t i = 0; i < sizeof derived / sizeof *derived; i++) {
        if (strcmp(key, derived[i]) == 0) {
            return true;
        }
    }
    return (strcmp(key, "instances") == 0 || strcmp(key, "nodes") == 0) &&
           !json_object_get(found, key);
}

/// The same export can be asked for in other words, so its arguments do not count.
/// @return The first key that differs, among those of the release or among the rest, or NULL.
static const char *first_difference(const export_job *job, const json_t *found, bool of_release) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(job->manifest, key, value) {
        if (strcmp(key, "arguments") != 0 && is_release_key(found, key) == of_release &&
            !agree_on(job, found, key)) {
            return key;
        }
    }
    static const char *const optional[] = {"edits", "tilesets"};
    for (size_t i = 0; !of_release && i < sizeof optional / sizeof *optional; i++) {
        if (!agree_on(job, found, optional[i]) && json_object_get(found, optional[i])) {
            return optional[i];
        }
    }
    return NULL;
}

// ---- Claiming -----------------------------------------------------------------------------------

// Nothing is removed until the new export is measured and known to fit. The old manifest goes last,
// so that an interrupted run still knows what to remove.
static bool take_over(export_job *job, const json_t *found) {
    json_t *earlier = earlier_files(job, found);
    bool ok = earlier && check_names_free(job, earlier) && find_heights(job) &&
              describe_export(job) &&
              (!first_difference(job, found, false) || remove_earlier(job, found, earlier)) &&
              (json_equal(job->manifest, found) || write_manifest(job));
    json_decref(earlier);
    return ok;
}

/// Tiles that the engine finds too wide stay as they are, in an export that has them.
static bool keep_tile_size(export_job *job, const json_t *found) {
    const export_plan old = job->plan;
    const char *key = first_difference(job, found, false);
    json_int_t side = json_integer_value(json_array_get(json_object_get(found, "tile_size"), 0));
    if (!old.is_cut_to_fit || !key || strcmp(key, "tile_size") != 0 || side <= old.tile_columns ||
        side > old.grid.columns) {
        return true;
    }
    export_release(&job->plan);
    job->tile = (uint32_t)side;
    job->plan = (export_plan){.world = old.world,
                              .target = old.target,
                              .grid = old.grid,
                              .tile_side = job->tile,
                              .instances = old.instances};
    fwl_error error;
    return export_lay_out(&job->plan, job->loaded->context, &error) == FWL_OK
               ? describe_as_found(job, found)
               : fail("%s", error.message);
}

static bool claim_found(export_job *job, const json_t *found) {
    if (has_option(job->given, OPTION_FORCE)) {
        return take_over(job, found);
    }
    if (!describe_as_found(job, found) || !keep_tile_size(job, found)) {
        return false;
    }
    const char *key = first_difference(job, found, false);
    if (key) {
        return fail("%s holds another export: \"%s\" differs in its " MANIFEST_FILE
                    ". Choose another folder, or replace that export with --force",
                    job->given->output, key);
    }
    if (!first_difference(job, found, true)) {
        return true;
    }
    // A release may correct heights, so neither the other's tiles nor its range can be kept.
    print_line(stderr,
               "note: another release of Farwold began the export in %s, so every tile is made "
               "again. Import it again, with the numbers that are printed now",
               job->given->output);
    return take_over(job, found);
}

static bool claim_locked(export_job *job) {
    folder_path path = path_in_folder(job, MANIFEST_FILE);
    file_status status;
    if (!path_status(path.text, &status) || status.bytes == 0) {
        return check_names_free(job, NULL) && find_heights(job) && describe_export(job) &&
               write_manifest(job);
    }
    json_error_t fault;
    json_t *found = json_load_file(path.text, 0, &fault);
    bool ok = found ? claim_found(job, found)
                    : fail("%s is not an export's manifest: %s. Choose another folder", path.text,
                           fault.text);
    json_decref(found);
    return ok;
}

// Shards that start together wait here for the first one's measurement. Some network file systems
// cannot lock a folder. There each measures, and all write the same manifest.
bool folder_claim(export_job *job) {
    int folder = check_inputs_regular(job->given) ? folder_open(job) : -1;
    if (folder < 0) {
        return false;
    }
    bool ok = claim_locked(job) && set_heading(job);
    if (ok) {
        output_sweep(job->given->output);
        ok = write_shared_files(job);
    }
    unlock_folder(folder);
    return ok;
}
