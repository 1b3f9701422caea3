// Prints an export for people, from its manifest.
#include "cli/export/job.h"
#include "common/message.h"

enum { LABEL_COLUMNS = 28, MOST_TILES_SHOWN = 16, MOST_FILES_SHOWN = 40 };

static void print_scalar(const json_t *value) {
    if (json_is_number(value)) {
        printf("%.15g", json_number_value(value));
    } else if (json_is_boolean(value)) {
        fputs(json_is_true(value) ? "on" : "off", stdout);
    } else {
        print_text(stdout, json_string_value(value));
    }
}

static void print_setting(const char *prefix, const char *label, const json_t *value) {
    printf("  %s", prefix);
    print_padded(stdout, label, LABEL_COLUMNS - text_columns(prefix));
    putchar(' ');
    if (!json_is_array(value)) {
        print_scalar(value);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        fputs(i ? ", " : "", stdout);
        print_scalar(json_array_get(value, i));
    }
    putchar('\n');
}

static void print_settings(const json_t *owner, const char *prefix) {
    const char *label = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(owner, "import"), label, value) {
        print_setting(prefix, label, value);
    }
}

static void print_tiles(const export_job *job) {
    const json_t *tiles = json_object_get(job->manifest, "tiles");
    size_t count = json_array_size(tiles);
    for (size_t i = 0; i < count && i < MOST_TILES_SHOWN; i++) {
        const json_t *tile = json_array_get(tiles, i);
        char prefix[EXPORT_NAME_BYTES];
        snprintf(prefix, sizeof prefix, "%s ", json_string_value(json_object_get(tile, "tile")));
        print_settings(tile, count > 1 ? prefix : "");
    }
    if (count > MOST_TILES_SHOWN && job->plan.target->tile_settings) {
        printf("  The other %zu tiles are in " MANIFEST_FILE ".\n", count - MOST_TILES_SHOWN);
    }
}

static void print_layers(const export_job *job) {
    const json_t *files = json_object_get(job->manifest, "files");
    bool has_heading = false;
    for (size_t i = 0; i < json_array_size(files); i++) {
        const json_t *layers =
            json_object_get(json_array_get(files, i), export_layers_key(&job->plan));
        if (layers && i == MOST_FILES_SHOWN) {
            puts("  The other layers are in " MANIFEST_FILE ".");
            return;
        }
        if (layers) {
            fputs(has_heading ? "" : "\nLayers:\n", stdout);
            has_heading = true;
            print_setting("", job->plan.files[i].stem.text, layers);
        }
    }
}

static void print_instances(const export_plan *plan) {
    const bool has_resources = export_has_instances(plan, FWL_KIND_RESOURCE);
    if (plan->target->has_nodes && has_resources) {
        printf("Up to %u resources in a tile are nodes, and the rest use EXT_mesh_gpu_instancing.\n"
               "For a loader that lacks it, such as raylib or Blender 3, raise --nodes.\n",
               plan->nodes);
    } else if (plan->target->place &&
               (has_resources || export_has_instances(plan, FWL_KIND_STRUCTURE))) {
        printf("%s are in instances*.jsonl. docs/export.md has a script that places them.\n",
               has_resources ? "Resources and structures" : "Structures");
    }
}

void report_export(const export_job *job) {
    const export_plan *plan = &job->plan;
    uint32_t count = export_tile_count(plan);
    printf("%u x %u samples for %s, in %u %s of %u x %u.\n", plan->grid.columns, plan->grid.rows,
           plan->target->name, count, count == 1 ? "tile" : "tiles", plan->tile_columns,
           plan->tile_rows);
    if (!has_option(job->given, OPTION_DRY_RUN)) {
        print_line(stdout, "Wrote %u and kept %u in %s.", job->written_tiles, job->kept_tiles,
                   job->given->output);
    }
    if (plan->target->height_steps) {
        printf("Heights run from %.15g to %.15g.\n", plan->heights[0], plan->heights[1]);
    }
    printf("Axes: %s, with the origin at x = %.15g, y = %.15g.\n",
           json_string_value(json_object_get(job->manifest, "axes")), plan->origin[0],
           plan->origin[1]);
    print_instances(plan);
    if (plan->target->settings) {
        puts("\nImport with:");
        print_settings(job->manifest, "");
        print_tiles(job);
    }
    print_layers(job);
}
