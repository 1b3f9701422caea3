// farwold export: writes an area as the files that an engine or an editor imports.
#include "cli/command.h"
#include "cli/export/job.h"
#include "cli/extensions.h"
#include "cli/json_output.h"
#include "cli/paths.h"
#include "cli/pipeline.h"
#include "cli/places.h"
#include "cli/ring_framing.h"
#include "cli/tiled/gaps.h"
#include "common/message.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SIDE = 1 << 20, RING_SKY = 32, RING_DEPTH = 256 };

/// Sets the altitudes in `bounds` to hold its ground, its sea, and what lies buried under them.
static bool frame_altitudes(const loaded_world *loaded, double bounds[4]) {
    double extremes[2];
    if (!ring_heights(loaded, bounds[0], bounds[2], extremes)) {
        return false;
    }
    bounds[1] = floor(extremes[0]) - RING_DEPTH;
    bounds[3] = ceil(fmax(extremes[1], loaded->info.sea_level)) + RING_SKY - bounds[1];
    return true;
}

static bool frame(const options *given, const loaded_world *loaded, region *area) {
    if (has_option(given, OPTION_AREA)) {
        return region_of_area(given, area);
    }
    double step = region_step(given, 1);
    double side = given->size ? given->size : given->target->default_side;
    double bounds[4] = {0, 0, side * step, side * step};
    bool is_placed = has_option(given, OPTION_AT);
    if (!resolve_place(loaded, &given->at, bounds)) {
        return false;
    }
    for (int axis = 0; is_placed && axis < 2; axis++) {
        bounds[axis] = floor(bounds[axis] - floor(side / 2) * step);
    }
    if (is_ring(loaded->world) && !is_placed && !given->size) {
        bounds[2] = ceil(loaded->info.circumference);
    }
    bool follows_ground =
        is_ring(loaded->world) && (!is_placed || given->at.is_spawn || given->at.lacks_y);
    return (!follows_ground || frame_altitudes(loaded, bounds)) &&
           region_of(given, bounds, step, area);
}

static void note_missing_lines(const export_plan *plan) {
    if (plan->target->lists_lines && fwl_world_count(plan->world, FWL_KIND_RIVER) > 0 &&
        !export_has_file(plan, CONTENT_RIVERS)) {
        print_line(stderr, "note: rivers are not listed in rivers*.jsonl with --approximate, or at "
                           "a step over their \"valley\"");
    }
    if (plan->target->lists_lines && fwl_world_count(plan->world, FWL_KIND_ROAD) > 0 &&
        !export_has_file(plan, CONTENT_ROADS)) {
        print_line(stderr,
                   "note: roads and their bridges are not listed in roads*.jsonl with "
                   "--approximate, or at a step over %d",
                   EXPORT_ROADS_STEP);
    }
}

static void note_missing_instances(const export_job *job) {
    const export_plan *plan = &job->plan;
    if (job->given->instances || !export_takes_instances(plan->target)) {
        return;
    }
    if (plan->instances < INSTANCES_ALL && fwl_world_count(plan->world, FWL_KIND_RESOURCE) > 0) {
        print_line(stderr,
                   "note: resources are left out, as the area is over %d units square or would "
                   "hold over %d of them. --instances all writes them",
                   EXPORT_RESOURCES_SIDE, EXPORT_USUAL_RESOURCES);
    }
    if (plan->instances == INSTANCES_NONE && fwl_world_count(plan->world, FWL_KIND_STRUCTURE) > 0) {
        print_line(stderr,
                   "note: structures are left out, as the area is over %d units square. "
                   "--instances structures writes them",
                   EXPORT_STRUCTURES_SIDE);
    }
}

static void note_displaced_ids(const tileset *set) {
    for (uint32_t i = 0; i < set->placeholder_count; i++) {
        if (set->placeholders[i].is_displaced) {
            print_line(
                stderr,
                "note: the name of the tile \"%s\" gives the id of an earlier tile, so it has "
                "the next that is free. Rename one of them to make both ids lasting",
                entry_name(set->world, FWL_KIND_TILE, set->placeholders[i].tile));
        }
    }
}

static bool load_tilesets(export_job *job) {
    if (!art_load(job->given, job->loaded, false, &job->art)) {
        return false;
    }
    for (uint32_t i = 0; i < job->art.count; i++) {
        const char *path = job->art.paths[i];
        char *way = path_from_folder(job->given->output ? job->given->output : ".", path);
        json_t *as_text = json_string(way);
        job->tileset_sources[i] = way;
        const bool ok = as_text && is_regular_file(path);
        json_decref(as_text);
        if (!ok) {
            return fail(
                "a map refers to its tileset, so %s must be a regular file with a path in UTF-8",
                path);
        }
    }
    note_displaced_ids(job->art.set);
    return true;
}

static bool lay_out(export_job *job) {
    region area;
    if (!frame(job->given, job->loaded, &area) ||
        (job->given->target->is_tile_map && !load_tilesets(job))) {
        return false;
    }
    warn_if_slow(job->loaded->world, &area);
    if (area.columns > MOST_SIDE || area.rows > MOST_SIDE) {
        return fail(
            "an export has at most %d samples on a side; give a smaller --area or a larger --step",
            MOST_SIDE);
    }
    job->plan = (export_plan){.world = job->loaded->world,
                              .target = job->given->target,
                              .tile_side = job->given->tile,
                              .instances = job->given->instances,
                              .has_given_nodes = has_option(job->given, OPTION_NODES),
                              .nodes = job->given->nodes,
                              .tileset = job->art.set,
                              .tileset_sources = job->tileset_sources,
                              .gaps = job->art.count ? &job->art.gaps : NULL,
                              .grid = tile_grid(&area, &(tile){.columns = (uint32_t)area.columns,
                                                               .rows = (uint32_t)area.rows})};
    fwl_error error;
    if (export_lay_out(&job->plan, job->loaded->context, &error) != FWL_OK) {
        return fail("%s", error.message);
    }
    note_missing_lines(&job->plan);
    note_missing_instances(job);
    if (fwl_world_count(job->plan.world, FWL_KIND_CAVE) > 0 && !is_ring(job->plan.world)) {
        print_line(stderr, "note: an export is of the surface, so it has no caves; \"farwold "
                           "features --kind cave\" lists where they open");
    }
    return true;
}

static bool print_extremes(const export_job *job) {
    double ends[2];
    if (!measure_heights(job, job->given->shard, ends)) {
        return false;
    }
    if (has_option(job->given, OPTION_JSON)) {
        return json_print(json_pack("{sf sf}", "min", ends[0], "max", ends[1]));
    }
    printf("%.17g,%.17g\n", ends[0], ends[1]);
    return true;
}

static bool make_export(export_job *job) {
    file_status status;
    const bool is_resumed = job->given->output && !has_option(job->given, OPTION_FORCE) &&
                            path_status(path_in_folder(job, MANIFEST_FILE).text, &status);
    if (job->plan.misfit && !is_resumed) {
        return fail("%s", job->plan.misfit);
    }
    bool ok = has_option(job->given, OPTION_DRY_RUN) ? find_heights(job) && describe_export(job)
                                                     : folder_claim(job) && write_tiles(job);
    if (ok && job->plan.gaps) {
        gaps_print(job->plan.gaps, job->art.set);
    }
    if (ok && has_option(job->given, OPTION_JSON)) {
        return json_print(json_incref(job->manifest));
    }
    if (ok) {
        report_export(job);
    }
    return ok;
}

static bool export_world(const options *given, const loaded_world *loaded) {
    export_job job = {.given = given, .loaded = loaded, .tile = given->tile};
    bool ok = lay_out(&job) &&
              (has_option(given, OPTION_MEASURE) ? print_extremes(&job) : make_export(&job));
    json_decref(job.manifest);
    export_release(&job.plan);
    for (uint32_t i = 0; i < job.art.count; i++) {
        free(job.tileset_sources[i]);
    }
    art_unload(&job.art);
    return ok;
}

static bool check_usage(const options *given) {
    if (!given->target) {
        return fail("export needs a target: --to " EXPORT_TARGET_NAMES);
    }
    bool writes = !has_option(given, OPTION_DRY_RUN) && !has_option(given, OPTION_MEASURE);
    if (writes && (!given->output || strcmp(given->output, "-") == 0)) {
        return fail("export needs a folder to write: -o FOLDER");
    }
    file_status status;
    bool is_folder = writes && path_status(given->output, &status) && status.type == FILE_IS_FOLDER;
    if (writes && !is_folder && !check_output_name(given->output, "folder")) {
        return false;
    }
    if (!check_area_options(given, "place the export") ||
        !check_exclusive(given, OPTION_HEIGHTS, OPTION_MEASURED, "set the height range")) {
        return false;
    }
    if (has_option(given, OPTION_HEIGHTS) && !given->target->height_steps) {
        return fail("%s has no height range for --heights to set", given->target->name);
    }
    if (has_option(given, OPTION_MEASURE) && !given->target->height_steps) {
        return fail("%s has no height range to --measure", given->target->name);
    }
    if (given->instances && !export_takes_instances(given->target)) {
        return fail("--instances is for unity, unreal, godot and gltf, not %s",
                    given->target->name);
    }
    if (has_option(given, OPTION_NODES) && !given->target->has_nodes) {
        return fail("--nodes is for gltf, not %s", given->target->name);
    }
    if (given->tilesets.count > 0 && !given->target->is_tile_map) {
        return fail("--tileset is for tiled, not %s", given->target->name);
    }
    if (given->shard[1] > 1 && given->seed && strcmp(given->seed, "random") == 0) {
        return fail("each shard would pick its own random seed; give them all one --seed");
    }
    return true;
}

const command EXPORT_COMMAND = {
    .name = "export",
    .summary = "write an area as files for Unity, Unreal, Godot, glTF or Tiled",
    .arguments = "RECIPE --to TARGET -o FOLDER [options]",
    .description =
        "Writes an area into a folder, with the recipe and a manifest.json, and prints\n"
        "the numbers to type into the engine. Without --area, it is a square of --size\n"
        "samples, from 0,0 or around --at. Run it again to finish an interrupted export.\n"
        "--force replaces an earlier export in the folder, and no other file.",
    .examples = {"export continents --to unity --size 257 --step 8 -o unity",
                 "export highlands --to unreal --size 127 --step 4 -o unreal",
                 "export survival --to tiled --at spawn --size 64 -o tiled",
                 "export continents --to gltf --size 64 --tile 33 --shard 1/2 -o mesh"},
    .accepted = WORLD_OPTIONS | OPTION_BIT(OPTION_EDITS) | GRID_OPTIONS |
                OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_FORCE) | OPTION_BIT(OPTION_TO) |
                OPTION_BIT(OPTION_TILE) | OPTION_BIT(OPTION_HEIGHTS) | OPTION_BIT(OPTION_SHARD) |
                OPTION_BIT(OPTION_DRY_RUN) | OPTION_BIT(OPTION_AT) | OPTION_BIT(OPTION_SIZE) |
                OPTION_BIT(OPTION_LEVEL) | OPTION_BIT(OPTION_MEASURE) |
                OPTION_BIT(OPTION_MEASURED) | OPTION_BIT(OPTION_INSTANCES) |
                OPTION_BIT(OPTION_NODES) | OPTION_BIT(OPTION_TILESET),
    .reads_recipe = true,
    .check_usage = check_usage,
    .run_in_world = export_world,
};
