// farwold inspect: describes one structure, segment, resource or reach, or the world's history.
#include "cli/command.h"
#include "cli/feature_stream.h"
#include "cli/feature_text.h"
#include "cli/inspect/inspection.h"
#include "cli/json_output.h"
#include "cli/picture.h"
#include "cli/places.h"
#include "common/message.h"

#include <string.h>

static const char *event_kind(const fwl_entry *event) {
    if (event->flags & FWL_ENTRY_DOWNFALL) {
        return "downfall";
    }
    return event->flags & FWL_ENTRY_FUTURE ? "future" : "past";
}

static bool print_events_as_json(const fwl_world *world, uint32_t count) {
    json_t *events = json_array();
    for (uint32_t i = 0; i < count; i++) {
        fwl_entry event = world_entry(world, FWL_KIND_EVENT, i);
        events = json_with_element(events,
                                   json_pack("{so so ss so}", "name", json_of_text(event.name),
                                             "year", json_of_number(event.value), "kind",
                                             event_kind(&event), "text", json_of_text(event.text)));
    }
    return json_print(events);
}

static bool print_history(const loaded_world *loaded, bool as_json) {
    uint32_t count = fwl_world_count(loaded->world, FWL_KIND_EVENT);
    if (count == 0) {
        return fail("%s has no history", loaded->text.name);
    }
    if (as_json) {
        return print_events_as_json(loaded->world, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        fwl_entry event = world_entry(loaded->world, FWL_KIND_EVENT, i);
        print_line(stdout, "%6.0f  %-8s  %s", event.value, event_kind(&event), event.text);
    }
    return true;
}

static bool has_feature_named(const fwl_world *world, const char *name) {
    uint32_t index = 0;
    return fwl_world_find(world, FWL_KIND_STRUCTURE, name, &index, NULL) == FWL_OK ||
           fwl_world_find(world, FWL_KIND_RESOURCE, name, &index, NULL) == FWL_OK ||
           fwl_world_find(world, FWL_KIND_SEGMENT, name, &index, NULL) == FWL_OK;
}

/// A feature may be named "history" too. It is meant if the world has no events, or if an option
/// makes sense only for a feature.
static bool asks_for_history(const options *given, const fwl_world *world) {
    const option_set of_features = OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_FROM) |
                                   OPTION_BIT(OPTION_WITHIN) | OPTION_BIT(OPTION_LEVEL);
    if (strcmp(given->subject, "history") != 0) {
        return false;
    }
    if (!has_feature_named(world, given->subject)) {
        return true;
    }
    if (given->given & of_features || fwl_world_count(world, FWL_KIND_EVENT) == 0) {
        return false;
    }
    print_line(stderr, "note: these are the world's events; for the feature named \"history\", "
                       "give --from 0,0");
    return true;
}

/// The subject is an id, or a name that stands for the nearest of its kind.
static bool choose_id(const options *given, const loaded_world *loaded, fwl_id *id) {
    bool on_ring = is_ring(loaded->world);
    const fwl_kind kinds[] = {FWL_KIND_SEGMENT, FWL_KIND_STRUCTURE, FWL_KIND_RESOURCE,
                              FWL_KIND_RIVER,   FWL_KIND_ROAD,      FWL_KIND_CAVE};
    if (id_from_text(given->subject, id)) {
        return true;
    }
    fwl_kind kind = 0;
    uint32_t index = 0;
    if (!find_named(loaded->world, given->subject, kinds, sizeof kinds / sizeof *kinds,
                    on_ring ? "segment, structure or resource" : "structure or resource", &kind,
                    &index)) {
        fprintf(stderr,
                "An id is %d hexadecimal digits, as \"farwold features\" prints.\nThe word "
                "\"history\" lists the world's events.\n",
                ID_DIGITS);
        return false;
    }
    // For a structure, --level chooses what to show and not where to look.
    options query = *given;
    if (kind == FWL_KIND_STRUCTURE) {
        query.level = 0;
    }
    fwl_feature found = {.size = sizeof found};
    double distance = 0;
    bool ok = locate_subject(&query, loaded, &found, &distance) &&
              (kind != FWL_KIND_SEGMENT || segment_at(loaded->context, found.x, &found));
    *id = found.id;
    return ok;
}

static bool inspect(const options *given, const loaded_world *loaded) {
    bool as_json = has_option(given, OPTION_JSON);
    if (asks_for_history(given, loaded->world)) {
        return given->output ? fail_usage("the history has no picture; leave -o out")
                             : print_history(loaded, as_json);
    }
    fwl_id id = {0, 0};
    if (!choose_id(given, loaded, &id)) {
        return false;
    }
    inspection info;
    bool ok = inspection_create(loaded->world, loaded->context, id, given->level, &info) &&
              (!given->output || inspection_draw(&info, given, loaded));
    if (ok && as_json) {
        ok = inspection_print_json(&info);
    } else if (ok && !given->output) {
        inspection_print_text(&info);
    }
    inspection_destroy(&info);
    return ok;
}

static bool check_usage(const options *given) {
    if (!given->output && (given->zoom || has_option(given, OPTION_NO_LEGEND))) {
        return fail("--zoom and --no-legend are for a picture, so they need -o FILE.png");
    }
    return !given->output || check_picture_output(given);
}

const command INSPECT_COMMAND = {
    .name = "inspect",
    .summary = "show a structure, segment, resource or reach, or the history",
    .arguments = "RECIPE ID|NAME|history [options]",
    .description = "Shows a structure's layout, loot and fragments, or what a resource yields and\n"
                   "needs, as text, JSON or a PNG. A NAME stands for the nearest of its kind.\n"
                   "--level shows the mine under an entrance. On a ring, it shows a segment or a\n"
                   "resource from the side. \"river\", or a reach's id, shows its course.\n"
                   "The picture of a cave is a cross-section along the way in.",
    .examples = {"inspect survival warehouse --from spawn",
                 "inspect survival mine_entrance --level 1 -o mine.png",
                 "inspect survival history --seed 7", "inspect ring mountains -o mountains.png"},
    .accepted = WORLD_OPTIONS | OPTION_BIT(OPTION_EDITS) | OPTION_BIT(OPTION_OUTPUT) |
                OPTION_BIT(OPTION_NO_LEGEND) | OPTION_BIT(OPTION_ZOOM) | OPTION_BIT(OPTION_LEVEL) |
                OPTION_BIT(OPTION_FROM) | OPTION_BIT(OPTION_WITHIN),
    .reads_recipe = true,
    .subject = "an id, a name or the word history",
    .check_usage = check_usage,
    .run_in_world = inspect,
};
