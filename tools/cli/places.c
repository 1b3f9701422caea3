// Finds the spawn, entries by name, and the nearest of a thing.
#include "cli/places.h"

#include "common/message.h"
#include "common/progress.h"

#include <math.h>
#include <string.h>

bool resolve_place(const loaded_world *loaded, const place *where, double xy[2]) {
    if (where->lacks_y && !is_ring(loaded->world)) {
        return fail_usage("a place is X,Y or spawn; X alone is only for a ring");
    }
    fwl_feature found = {.x = where->xy[0], .y = where->xy[1]};
    fwl_error error;
    if (where->is_spawn && locate_spawn(loaded->context, &found, &error) != FWL_OK) {
        return fail("%s", error.message);
    }
    xy[0] = found.x;
    xy[1] = found.y;
    return true;
}

bool find_named(const fwl_world *world, const char *name, const fwl_kind *kinds, size_t kind_count,
                const char *wanted, fwl_kind *kind, uint32_t *index) {
    const char *nearest = NULL;
    for (size_t i = 0; i < kind_count; i++) {
        *kind = kinds[i];
        for (*index = 0; *index < fwl_world_count(world, *kind); ++*index) {
            if (strcmp(name, entry_name(world, *kind, *index)) == 0) {
                return true;
            }
            nearest = fwl_nearer_name(name, nearest, entry_name(world, *kind, *index));
        }
    }
    if (strcmp(name, "river") == 0 && fwl_world_count(world, FWL_KIND_RIVER) == 0) {
        return fail("this world has no rivers: its recipe has no \"rivers\" section");
    }
    if ((strcmp(name, "cave") == 0 || strcmp(name, "overhang") == 0 || strcmp(name, "arch") == 0) &&
        fwl_world_count(world, FWL_KIND_CAVE) == 0) {
        return fail("this world has no caves: its recipe has no \"caves\" section%s",
                    did_you_mean(nearest).text);
    }
    return fail("no %s is named \"%s\"%s", wanted, name, did_you_mean(nearest).text);
}

bool locate_subject(const options *given, const loaded_world *loaded, fwl_feature *found,
                    double *distance) {
    double from[2] = {0, 0};
    if (!resolve_place(loaded, &given->from, from)) {
        return false;
    }
    double circumference = loaded->info.circumference;
    double usual_reach = circumference > 0 ? FWL_DEFAULT_RING_WITHIN : FWL_DEFAULT_WITHIN;
    progress bar = progress_start("looking");
    fwl_quest query = {.size = sizeof query,
                       .flags = has_option(given, OPTION_LEVEL) ? FWL_QUEST_ONE_LEVEL : 0,
                       .name = given->subject,
                       .x = from[0],
                       .y = from[1],
                       .within = has_option(given, OPTION_WITHIN) ? given->within : usual_reach,
                       .level = given->level,
                       .proceed = progress_proceed,
                       .proceed_user = &bar};
    *found = (fwl_feature){.size = sizeof *found};
    fwl_error error;
    fwl_status status = fwl_locate(loaded->context, &query, found, &error);
    progress_erase();
    if (status == FWL_ERROR_NOT_FOUND && strcmp(query.name, "spawn") != 0) {
        if (circumference > 0) {
            return query.within >= circumference / 2
                       ? fail("\"%s\" is nowhere on this ring", query.name)
                       : fail("\"%s\" is not within %.15g units of x = %.15g", query.name,
                              query.within, query.x);
        }
        return fail("\"%s\" is not within %.15g units of %.15g,%.15g", query.name, query.within,
                    query.x, query.y);
    }
    *distance = circumference > 0 ? fabs(remainder(found->x - query.x, circumference))
                                  : hypot(found->x - query.x, found->y - query.y);
    return status == FWL_OK || fail("%s", error.message);
}
