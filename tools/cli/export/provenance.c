// Adds to a manifest what it takes to make the same export again.
#include "cli/edits_file.h"
#include "cli/export/job.h"
#include "common/message.h"

#include <float.h>
#include <stdlib.h>
#include <zlib.h>

typedef struct number_text {
    char digits[32];
} number_text;

/// Short, where that reads back the same.
static number_text exact(double value) {
    number_text text;
    snprintf(text.digits, sizeof text.digits, "%.*g", DBL_DIG, value);
    if (strtod(text.digits, NULL) != value) {
        snprintf(text.digits, sizeof text.digits, "%.*g", DBL_DECIMAL_DIG, value);
    }
    return text;
}

export_name input_file_name(const export_job *job, const char *input) {
    uint32_t index = 0;
    fwl_world_find(job->plan.world, FWL_KIND_INPUT, input, &index, NULL);
    export_name name;
    snprintf(name.text, sizeof name.text, "input_%u.png", index);
    return name;
}

// In the recipe's order, so that the order of the command line changes nothing.
static json_t *with_supplied(const export_job *job, json_t *arguments, fwl_kind kind) {
    for (uint32_t i = 0; i < fwl_world_count(job->plan.world, kind); i++) {
        fwl_entry entry = world_entry(job->plan.world, kind, i);
        if (entry.flags & FWL_ENTRY_SUPPLIED) {
            arguments = json_with_element(
                arguments,
                kind == FWL_KIND_TRAIT
                    ? json_sprintf("--trait=%s=%s", entry.name, exact(entry.value).digits)
                    : json_sprintf("--input=%s=%s", entry.name,
                                   input_file_name(job, entry.name).text));
        }
    }
    return arguments;
}

static json_t *list_arguments(const export_job *job) {
    const export_plan *plan = &job->plan;
    const fwl_grid *grid = &plan->grid;
    json_t *arguments =
        json_pack("[ss s+ s+ oo]", "export", RECIPE_FILE, "--to=", plan->target->name,
                  "--seed=", job->loaded->seed_digits,
                  json_sprintf("--area=%s,%s,%s,%s", exact(grid->x).digits, exact(grid->y).digits,
                               exact((grid->columns - plan->overlap) * grid->step).digits,
                               exact((grid->rows - plan->overlap) * grid->step).digits),
                  json_sprintf("--step=%s", exact(grid->step).digits));
    if (export_tile_count(plan) > 1 || job->tile) {
        uint32_t side = plan->tile_columns > plan->tile_rows ? plan->tile_columns : plan->tile_rows;
        arguments = json_with_element(
            arguments, json_sprintf("--tile=%u", export_tile_count(plan) > 1 ? side : job->tile));
    }
    if (plan->target->height_steps) {
        arguments = json_with_element(arguments, json_sprintf("--heights=%s,%s",
                                                              exact(plan->heights[0]).digits,
                                                              exact(plan->heights[1]).digits));
    }
    if (job->given->instances) {
        arguments = json_with_element(
            arguments, json_sprintf("--instances=%s", EXPORT_INSTANCES_NAMES[plan->instances]));
    }
    if (plan->has_given_nodes) {
        arguments = json_with_element(arguments, json_sprintf("--nodes=%u", plan->nodes));
    }
    if (grid->level) {
        arguments = json_with_element(arguments, json_sprintf("--level=%u", grid->level));
    }
    if (grid->flags & FWL_GRID_APPROXIMATE) {
        arguments = json_with_element(arguments, json_string("--approximate"));
    }
    if (job->given->edits) {
        arguments = json_with_element(arguments, json_string("--edits=" EDITS_FILE));
    }
    for (uint32_t i = 0; i < job->art.count; i++) {
        arguments =
            json_with_element(arguments, json_sprintf("--tileset=%s", job->tileset_sources[i]));
    }
    return with_supplied(job, with_supplied(job, arguments, FWL_KIND_TRAIT), FWL_KIND_INPUT);
}

static json_t *describe_tileset_files(const export_job *job) {
    json_t *files = json_array();
    for (uint32_t i = 0; i < job->art.count; i++) {
        uint32_t checksum = 0;
        file_checksum(job->art.paths[i], &checksum);
        files = json_with_element(files, json_pack("{so so}", "file",
                                                   json_of_text(job->tileset_sources[i]), "crc32",
                                                   json_sprintf("%08x", checksum)));
    }
    return json_pack("{so}", "tilesets", files);
}

// A fingerprint leaves colours out, and they change the files too.
bool describe_export(export_job *job) {
    const recipe_text *text = &job->loaded->text;
    json_t *source = json_pack("{s{ss so} ss so}", "recipe", "file", RECIPE_FILE, "crc32",
                               json_sprintf("%08lx", crc32_z(0, text->bytes, text->length)),
                               "checksums", export_file_name(&CHECKSUM_FILE, "{tile}").text,
                               "arguments", list_arguments(job));
    if (job->given->edits) {
        source = json_with_members(source, json_pack("{s{ss ss}}", "edits", "file", EDITS_FILE,
                                                     "hash", command_edits_hash().digits));
    }
    if (job->art.count) {
        source = json_with_members(source, describe_tileset_files(job));
    }
    json_decref(job->manifest);
    job->manifest = json_with_members(export_manifest(&job->plan), source);
    return job->manifest || fail_out_of_memory();
}
