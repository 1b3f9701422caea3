// farwold features: streams the features of an area as a table or JSON.
#include "cli/command.h"
#include "cli/feature_stream.h"
#include "cli/feature_text.h"
#include "cli/output_file.h"
#include "cli/places.h"
#include "cli/region.h"
#include "common/message.h"
#include "export/features.h"
#include "platform/process.h"

#include <stdlib.h>

enum { DEFAULT_SIDE = 256, NAME_COLUMNS = 20, EVERY_INDEX = -1 };

typedef struct listing {
    const loaded_world *loaded;
    bool as_json;
    int64_t only_index;  ///< Or EVERY_INDEX.
    char **quoted_names; ///< Of the kind being listed.
    bool has_begun;
    output_file file;
} listing;

static fwl_status encode_course(const listing *list, fwl_context *context,
                                const fwl_feature *feature, FILE *output, fwl_error *error) {
    fwl_list details = {.elements = NULL};
    fwl_status status = list_details(context, feature->id, NULL, &details, error);
    if (status == FWL_OK && list->as_json) {
        fputs(", ", output);
        status = json_write(feature->kind == FWL_KIND_ROAD
                                ? json_of_road(details.elements, details.count)
                                : json_of_reach(reach_of(&details)),
                            JSON_EMBED, output)
                     ? FWL_OK
                     : render_out_of_memory(error);
    } else if (status == FWL_OK) {
        reach course = reach_of(&details);
        fprintf(output, "  width %.3g  into %s", reach_width(course), reach_into(course).digits);
    }
    free(details.elements);
    return status;
}

static void print_row(const listing *list, const fwl_feature *feature, FILE *output) {
    fprintf(output, "%s  %-9s  ", id_to_text(feature->id).digits, kind_name(feature->kind));
    print_padded(output, entry_name(list->loaded->world, feature->kind, feature->index),
                 NAME_COLUMNS);
    print_units(output, " ", feature->x);
    print_units(output, ",", feature->y);
    if (feature->kind == FWL_KIND_SEGMENT) {
        print_units(output, "  length ", feature->bounds[2]);
    } else if (feature->kind == FWL_KIND_CAVE) {
        fprintf(output, "  height %.1f", feature->height);
    }
}

// A record of JSON starts with the comma that parts it from the one before.
static fwl_status encode(const void *user, fwl_context *context, const fwl_feature *feature,
                         FILE *output, fwl_error *error) {
    const listing *list = user;
    if (list->only_index != EVERY_INDEX && feature->index != list->only_index) {
        return FWL_OK;
    }
    if (list->as_json) {
        fputs(",\n  {", output);
        print_feature_members(output, feature, list->quoted_names[feature->index]);
    } else {
        print_row(list, feature, output);
    }
    fwl_status status =
        feature->kind == FWL_KIND_RIVER || (feature->kind == FWL_KIND_ROAD && list->as_json)
            ? encode_course(list, context, feature, output, error)
            : FWL_OK;
    fputc(list->as_json ? '}' : '\n', output);
    return status;
}

static bool take(void *user, const char *bytes, size_t length) {
    listing *list = user;
    size_t comma = list->as_json && !list->has_begun;
    list->has_begun = true;
    return (!comma || output_write(&list->file, "[", 1)) &&
           output_write(&list->file, bytes + comma, length - comma);
}

static bool quote_names(listing *list, fwl_kind kind, uint32_t count) {
    list->quoted_names = calloc(count + 1, sizeof *list->quoted_names);
    bool ok = list->quoted_names != NULL;
    for (uint32_t i = 0; ok && i < count; i++) {
        json_t *name = json_of_name(list->loaded->world, kind, i);
        list->quoted_names[i] = json_dumps(name, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
        ok = list->quoted_names[i] != NULL;
        json_decref(name);
    }
    return ok || fail_out_of_memory();
}

static bool list_kind(listing *list, const options *given, const double *bounds, fwl_kind kind) {
    uint32_t count = fwl_world_count(list->loaded->world, kind);
    feature_stream stream = {
        .loaded = list->loaded,
        // A bar would land in the middle of the list.
        .label = is_terminal(stdout) ? NULL : "listing",
        .threads = given->threads,
        .area = {.size = sizeof(fwl_area),
                 .flags = has_option(given, OPTION_ANCHORED) ? FWL_AREA_ANCHORED : 0,
                 .kind = kind,
                 .level = given->level,
                 .x = bounds[0],
                 .y = bounds[1],
                 .width = bounds[2],
                 .height = bounds[3]},
        .user = list,
        .encode = encode,
        .take = take,
    };
    if (!has_option(given, OPTION_AREA) && is_ring(list->loaded->world)) {
        stream.area = whole_ring(list->loaded->world, kind);
        stream.area.level = given->level;
    }
    bool ok = quote_names(list, kind, count) && feature_stream_run(&stream);
    for (uint32_t i = 0; list->quoted_names && i < count; i++) {
        free(list->quoted_names[i]);
    }
    free(list->quoted_names);
    return ok;
}

/// Narrows the kinds, and the listing, to what --kind and --name ask for.
static bool narrow(listing *list, const options *given, fwl_kind *kinds, size_t *kind_count) {
    if (has_option(given, OPTION_KIND)) {
        kinds[0] = given->kind;
        *kind_count = 1;
    }
    if (!given->name) {
        return true;
    }
    const char *either =
        kinds[0] == FWL_KIND_SEGMENT ? "segment, structure or resource" : "structure or resource";
    const char *wanted = *kind_count == 1 ? kind_name(kinds[0]) : either;
    fwl_kind kind = 0;
    uint32_t index = 0;
    bool ok =
        find_named(list->loaded->world, given->name, kinds, *kind_count, wanted, &kind, &index);
    kinds[0] = kind;
    *kind_count = 1;
    list->only_index = index;
    return ok;
}

static bool print_features(const options *given, const loaded_world *loaded) {
    static const double square[4] = {0, 0, DEFAULT_SIDE, DEFAULT_SIDE};
    const double *bounds = has_option(given, OPTION_AREA) ? given->area : square;
    listing list = {
        .loaded = loaded, .as_json = has_option(given, OPTION_JSON), .only_index = EVERY_INDEX};
    fwl_kind all[] = {FWL_KIND_SEGMENT, FWL_KIND_STRUCTURE, FWL_KIND_RESOURCE, FWL_KIND_CAVE};
    fwl_kind *kinds = all + !is_ring(loaded->world);
    // Caves are listed only when asked for, by their kind or a name.
    size_t kind_count = (size_t)(all + 3 - kinds) + (given->name != NULL);
    bool ok = region_check_bounds(bounds) && narrow(&list, given, kinds, &kind_count) &&
              output_open(&list.file, NULL, true);
    for (size_t i = 0; ok && i < kind_count; i++) {
        ok = list_kind(&list, given, bounds, kinds[i]);
    }
    if (ok && list.as_json) {
        puts(list.has_begun ? "\n]" : "[]");
    }
    return ok;
}

const command FEATURES_COMMAND = {
    .name = "features",
    .summary = "list the structures, resources, rivers, roads or caves of an area",
    .arguments = "RECIPE [options]",
    .description = "Lists the structures, then the resources, that touch an area (default:\n"
                   "0,0,256,256). Each line has an id, a kind, a name and a position. A ring has\n"
                   "segments before them, and its default area is the whole of it.\n"
                   "--kind river lists the reaches of rivers, each with what it runs into, and\n"
                   "--kind road the roads. With --json, both have their points. --kind cave lists\n"
                   "entrances, overhangs and arches.",
    .examples = {"features survival --kind structure --area -1000,-1000,2000,2000",
                 "features survival --area 0,0,64,64 --anchored --json",
                 "features continents@1 --kind river --area 0,2000,2000,2000 --json",
                 "features ring --kind segment"},
    .accepted = WORLD_OPTIONS | OPTION_BIT(OPTION_EDITS) | OPTION_BIT(OPTION_AREA) |
                OPTION_BIT(OPTION_KIND) | OPTION_BIT(OPTION_NAME) | OPTION_BIT(OPTION_ANCHORED) |
                OPTION_BIT(OPTION_LEVEL),
    .reads_recipe = true,
    .run_in_world = print_features,
};
