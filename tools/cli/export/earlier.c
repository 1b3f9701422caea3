// Lists and removes the files of an earlier export. Anyone may have changed its manifest, so a name
// there counts only if an export could have made it.
#include "cli/edits_file.h"
#include "cli/export/job.h"
#include "cli/inputs.h"
#include "common/message.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TILE_MARK "{tile}"
#define DIGITS "0123456789"

static const char *const TILE_FILES[] = {"height{tile}.raw",   "height{tile}.r16",
                                         "height{tile}.png",   "water{tile}.png",
                                         "color{tile}.png",    "splat[0-9]*{tile}.png",
                                         "rivers{tile}.jsonl", "weight_[0-9][0-9]*{tile}.png",
                                         "terrain{tile}.glb",  "map{tile}.tmj",
                                         "water{tile}.raw",    "instances{tile}.jsonl",
                                         "roads{tile}.jsonl"};

static bool has_only(const char *text, const char *characters) {
    return text && strlen(text) < EXPORT_NAME_BYTES && !text[strspn(text, characters)];
}

static bool is_tile_file(const char *pattern) {
    if (!has_only(pattern, "abcdefghijklmnopqrstuvwxyz" DIGITS "_.{}")) {
        return false;
    }
    for (size_t i = 0; i < sizeof TILE_FILES / sizeof *TILE_FILES; i++) {
        if (name_matches(TILE_FILES[i], pattern)) {
            return true;
        }
    }
    return false;
}

static const char *text_at(const json_t *list, size_t index, const char *key) {
    return json_string_value(json_object_get(json_array_get(list, index), key));
}

/// Empties `*names` for good if memory runs out.
static void add_name(json_t **names, const char *name) {
    if (json_object_set_new(*names, name, json_null()) != 0) {
        json_decref(*names);
        *names = NULL;
    }
}

/// @return false if the manifest names anything but tiles' files.
static bool add_tiles(json_t **names, const json_t *files, const json_t *tiles) {
    for (size_t n = 0; n < json_array_size(tiles); n++) {
        const char *suffix = text_at(tiles, n, "tile");
        if (!has_only(suffix, "_xy" DIGITS)) {
            return false;
        }
        add_name(names, export_file_name(&CHECKSUM_FILE, suffix).text);
        for (size_t i = 0; i < json_array_size(files); i++) {
            const char *pattern = text_at(files, i, "name");
            if (!is_tile_file(pattern)) {
                return false;
            }
            const char *mark = strstr(pattern, TILE_MARK);
            char name[2 * EXPORT_NAME_BYTES];
            snprintf(name, sizeof name, "%.*s%s%s", (int)(mark - pattern), pattern, suffix,
                     mark + strlen(TILE_MARK));
            add_name(names, name);
        }
    }
    return json_array_size(files) > 0 && json_array_size(tiles) > 0;
}

static void add_inputs(json_t **names, const json_t *arguments) {
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *argument = json_string_value(json_array_get(arguments, i));
        if (argument && name_matches("--input=*=input_*.png", argument)) {
            const char *name = strrchr(argument, '=') + 1;
            if (name_matches("input_*", name) &&
                strcmp(name + strspn(name, "input_" DIGITS), ".png") == 0) {
                add_name(names, name);
            }
        }
    }
}

/// An export that lists none has them in one sheet.
static void add_placeholders(json_t **names, const json_t *placeholders) {
    if (!placeholders) {
        add_name(names, "tileset.png");
    }
    for (size_t i = 0; i < json_array_size(placeholders); i++) {
        const json_t *own = json_array_get(placeholders, i);
        const json_int_t count = json_integer_value(json_object_get(own, "count"));
        const uint32_t id = (uint32_t)json_integer_value(json_object_get(own, "id"));
        for (uint32_t joins = 0; joins < JOIN_CASES && joins < count; joins++) {
            add_name(names, export_placeholder_name(id + joins).text);
        }
    }
}

json_t *earlier_files(const export_job *job, const json_t *manifest) {
    const json_t *tiles = json_object_get(manifest, "tiles");
    const char *target = json_string_value(json_object_get(manifest, "target"));
    if (json_object_get(manifest, "placeholders") && !check_placeholders_folder(job)) {
        return NULL;
    }
    json_t *names = json_object();
    if (!target || !add_tiles(&names, json_object_get(manifest, "files"), tiles)) {
        json_decref(names);
        fail("the " MANIFEST_FILE " in %s does not list an export's files, so nothing there is "
             "replaced. Choose another folder",
             job->given->output);
        return NULL;
    }
    add_name(&names, RECIPE_FILE);
    if (json_object_get(manifest, "edits")) {
        add_name(&names, EDITS_FILE);
    }
    add_inputs(&names, json_object_get(manifest, "arguments"));
    if (strcmp(target, "tiled") == 0) {
        add_placeholders(&names, json_object_get(manifest, "placeholders"));
        if (json_array_size(tiles) > 1) {
            add_name(&names, "map.world");
        }
    }
    if (!names) {
        fail_out_of_memory();
    }
    return names;
}

/// A copy is written after the manifest, so an older file was in the folder before the export.
static bool predates_manifest(const export_job *job, const char *path) {
    file_status own;
    file_status manifest;
    return !path_status(path, &own) ||
           !path_status(path_in_folder(job, MANIFEST_FILE).text, &manifest) ||
           (own.seconds != manifest.seconds ? own.seconds < manifest.seconds
                                            : own.nanoseconds < manifest.nanoseconds);
}

/// The folder's recipe may be the user's original, or a copy that they have worked on since.
static bool remove_recipe(const export_job *job, const json_t *manifest) {
    folder_path path = path_in_folder(job, RECIPE_FILE);
    const char *recorded =
        json_string_value(json_object_get(json_object_get(manifest, "recipe"), "crc32"));
    uint32_t checksum = 0;
    if (is_input(path.text) || !file_checksum(path.text, &checksum)) {
        return true;
    }
    if (recorded && strtoul(recorded, NULL, 16) == checksum && !predates_manifest(job, path.text)) {
        return remove_file(path.text);
    }
    return has_this_recipe(job) || set_aside_modified(path.text, true);
}

/// The same goes for its edits, over which a game may have saved.
static bool remove_edits(const export_job *job, const json_t *manifest) {
    const json_t *edits = json_object_get(manifest, "edits");
    folder_path path = path_in_folder(job, EDITS_FILE);
    if (!edits || is_input(path.text) || !is_regular_file(path.text)) {
        return true;
    }
    return has_edits_hash(path.text, json_string_value(json_object_get(edits, "hash"))) &&
                   !predates_manifest(job, path.text)
               ? remove_file(path.text)
               : set_aside_modified(path.text, true);
}

bool remove_earlier(const export_job *job, const json_t *manifest, json_t *names) {
    if (!remove_recipe(job, manifest) || !remove_edits(job, manifest)) {
        return false;
    }
    const char *name = NULL;
    json_t *unused = NULL;
    json_object_foreach(names, name, unused) {
        folder_path path = path_in_folder(job, name);
        if (strcmp(name, RECIPE_FILE) != 0 && strcmp(name, EDITS_FILE) != 0 &&
            !is_input(path.text) && !remove_file(path.text)) {
            return false;
        }
    }
    const bool ok = folder_sync(job);
    // It stays if it holds files of the user's.
    const bool is_gone = ok && json_object_get(manifest, "placeholders") &&
                         rmdir(path_in_folder(job, EXPORT_PLACEHOLDERS_FOLDER).text) == 0;
    return ok && (!is_gone || folder_sync(job));
}
