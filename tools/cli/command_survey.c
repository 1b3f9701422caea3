// farwold survey: reports what lies around the spawn, and what can be made from it.
#include "cli/command.h"
#include "cli/json_output.h"
#include "cli/places.h"
#include "common/message.h"
#include "common/progress.h"

#include <inttypes.h>
#include <stdlib.h>

enum { NAME_COLUMNS = 24 };

static const char *const RATING_NAMES[] = {"absent", "scarce", "common", "abundant"};

typedef enum section { RESOURCES, STRUCTURES, ITEMS, CRAFTS, SECTION_COUNT } section;
static const char *const SECTION_NAMES[SECTION_COUNT] = {"resources", "structures", "items",
                                                         "crafts"};

typedef struct report {
    const loaded_world *loaded;
    double spawn[2];
    double radius;
    fwl_tally *tallies;
    uint64_t count;
} report;

static section section_of(const fwl_world *world, const fwl_tally *tally) {
    if (tally->kind != FWL_KIND_ITEM) {
        return tally->kind == FWL_KIND_RESOURCE ? RESOURCES : STRUCTURES;
    }
    return world_entry(world, FWL_KIND_ITEM, tally->index).flags & FWL_ENTRY_CRAFTED ? CRAFTS
                                                                                     : ITEMS;
}

static bool lacks_something(const fwl_tally *tally) {
    return tally->lacks != UINT32_MAX;
}

// ---- JSON ---------------------------------------------------------------------------------------

static json_t *json_of_tally(const fwl_world *world, const fwl_tally *tally, section part) {
    json_t *entry =
        json_pack("{so sI sb}", "name", json_of_name(world, tally->kind, tally->index), "count",
                  (json_int_t)tally->count, "within_reach", tally->within_reach != 0);
    if (part == RESOURCES) {
        entry = json_with_members(entry, json_pack("{ss}", "rating", RATING_NAMES[tally->rating]));
    }
    if (part == RESOURCES || part == CRAFTS) {
        json_t *lacks =
            lacks_something(tally) ? json_of_name(world, FWL_KIND_ITEM, tally->lacks) : json_null();
        entry = json_with_members(entry, json_pack("{so}", "lacks", lacks));
    }
    return entry;
}

static bool print_json(const report *found) {
    const fwl_world *world = found->loaded->world;
    json_t *result =
        json_pack("{ss s{so so} so}", "seed", found->loaded->seed_digits, "spawn", "x",
                  json_of_number(found->spawn[0]), "y", json_of_number(found->spawn[1]), "radius",
                  json_of_number(found->radius));
    for (section part = 0; part < SECTION_COUNT; part++) {
        json_t *entries = json_array();
        for (uint64_t i = 0; i < found->count; i++) {
            if (section_of(world, &found->tallies[i]) == part) {
                entries =
                    json_with_element(entries, json_of_tally(world, &found->tallies[i], part));
            }
        }
        result = json_with_members(result, json_pack("{so}", SECTION_NAMES[part], entries));
    }
    return json_print(result);
}

// ---- Text ---------------------------------------------------------------------------------------

/// @return What a tally is grouped by within its section.
static uint32_t grade_of(const fwl_tally *tally, section part) {
    return part == RESOURCES ? tally->rating : tally->within_reach;
}

static void print_tally(const fwl_world *world, const fwl_tally *tally, section part) {
    bool has_count = tally->count > 0 && part != CRAFTS;
    bool has_lack = lacks_something(tally) && (has_count || part == CRAFTS);
    fputs("  ", stdout);
    print_padded(stdout, entry_name(world, tally->kind, tally->index),
                 has_count || has_lack ? NAME_COLUMNS : 0);
    if (has_count) {
        printf(" %7" PRIu64, tally->count);
    }
    if (has_lack) {
        fputs("  lacks ", stdout);
        print_text(stdout, entry_name(world, FWL_KIND_ITEM, tally->lacks));
    }
    if (part == CRAFTS && tally->count > 0) {
        printf("  (%" PRIu64 " to be found)", tally->count);
    }
    putchar('\n');
}

static void print_group(const report *found, const char *heading, section part, uint32_t grade) {
    const fwl_world *world = found->loaded->world;
    for (uint64_t i = 0; i < found->count; i++) {
        const fwl_tally *tally = &found->tallies[i];
        if (section_of(world, tally) != part || grade_of(tally, part) != grade) {
            continue;
        }
        if (heading) {
            printf("\n%s\n", heading);
            heading = NULL;
        }
        print_tally(world, tally, part);
    }
}

static void print_report(const report *found) {
    print_line(stdout, "%s, seed %s", found->loaded->text.name, found->loaded->seed_digits);
    printf("within %.15g units of the spawn at %.15g,%.15g\n", found->radius, found->spawn[0],
           found->spawn[1]);
    print_group(found, "abundant", RESOURCES, FWL_RATING_ABUNDANT);
    print_group(found, "common", RESOURCES, FWL_RATING_COMMON);
    print_group(found, "scarce", RESOURCES, FWL_RATING_SCARCE);
    print_group(found, "absent", RESOURCES, FWL_RATING_ABSENT);
    print_group(found, "structures", STRUCTURES, true);
    print_group(found, "crafts within reach", CRAFTS, true);
    print_group(found, "crafts out of reach", CRAFTS, false);
}

// ---- The command --------------------------------------------------------------------------------

static bool count_tallies(report *found, fwl_context *context) {
    progress bar = progress_start("surveying");
    fwl_survey_options settings = {.size = sizeof settings,
                                   .radius = found->radius,
                                   .proceed = progress_proceed,
                                   .proceed_user = &bar};
    fwl_list list = {.size = sizeof list,
                     .element_size = sizeof(fwl_tally),
                     .elements = found->tallies,
                     .capacity = found->count};
    fwl_error error;
    fwl_status status = fwl_survey(context, &settings, &list, &error);
    progress_erase();
    return status == FWL_OK || fail("%s", error.message);
}

static bool survey(const options *given, const loaded_world *loaded) {
    const fwl_world *world = loaded->world;
    report found = {
        .loaded = loaded,
        .radius = has_option(given, OPTION_RADIUS) ? given->radius : loaded->info.survey_radius,
        .count = (uint64_t)fwl_world_count(world, FWL_KIND_RESOURCE) +
                 fwl_world_count(world, FWL_KIND_STRUCTURE) + fwl_world_count(world, FWL_KIND_ITEM),
    };
    found.tallies = calloc(found.count + 1, sizeof *found.tallies);
    if (!found.tallies) {
        return fail_out_of_memory();
    }
    bool ok = resolve_place(loaded, &(place){.is_spawn = true}, found.spawn) &&
              count_tallies(&found, loaded->context);
    if (ok && has_option(given, OPTION_JSON)) {
        ok = print_json(&found);
    } else if (ok) {
        print_report(&found);
    }
    free(found.tallies);
    return ok;
}

const command SURVEY_COMMAND = {
    .name = "survey",
    .summary = "report the resources and crafts within reach of the spawn",
    .arguments = "RECIPE [options]",
    .description = "Counts the resources and structures around the spawn, on all levels, and says\n"
                   "which crafts they allow, tools counted, and what the others lack.",
    .examples = {"survey survival --seed 7", "survey survival --radius 128 --json"},
    .accepted = WORLD_OPTIONS | OPTION_BIT(OPTION_EDITS) | OPTION_BIT(OPTION_RADIUS),
    .reads_recipe = true,
    .run_in_world = survey,
};
