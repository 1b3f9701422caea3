// farwold locate: finds the nearest biome, structure or resource, or the spawn.
#include "cli/command.h"
#include "cli/feature_text.h"
#include "cli/json_output.h"
#include "cli/places.h"
#include "common/message.h"

static bool print_json(const char *name, const fwl_feature *found, double distance) {
    json_t *result = json_pack("{so ss so so sf}", "name", json_of_text(name), "kind",
                               kind_name(found->kind), "x", json_of_number(found->x), "y",
                               json_of_number(found->y), "distance", distance);
    if (found->kind == FWL_KIND_CAVE) {
        result = json_with_members(result, json_pack("{sf}", "height", (double)found->height));
    }
    if (is_feature_kind(found->kind)) {
        result = json_with_members(result, json_pack("{ss sI}", "id", id_to_text(found->id).digits,
                                                     "level", (json_int_t)found->level));
    }
    return json_print(result);
}

static void print_sentence(const char *name, const fwl_feature *found, double distance) {
    print_text(stdout, name);
    printf(" at %.15g,%.15g", found->x, found->y);
    if (found->level > 0) {
        printf(" on level %u", found->level);
    }
    if (found->kind == FWL_KIND_CAVE) {
        printf(", height %.1f", found->height);
    }
    printf(", %.1f units away", distance);
    if (is_feature_kind(found->kind)) {
        printf(", id %s", id_to_text(found->id).digits);
    }
    putchar('\n');
}

static bool locate(const options *given, const loaded_world *loaded) {
    static const fwl_kind kinds[] = {FWL_KIND_SPAWN, FWL_KIND_STRUCTURE, FWL_KIND_RESOURCE,
                                     FWL_KIND_BIOME, FWL_KIND_RIVER,     FWL_KIND_ROAD,
                                     FWL_KIND_CAVE};
    fwl_kind kind = 0;
    uint32_t index = 0;
    if (!find_named(loaded->world, given->subject, kinds, sizeof kinds / sizeof *kinds,
                    "biome, structure or resource", &kind, &index)) {
        return false;
    }
    if (given->level > 0 && kind != FWL_KIND_RESOURCE) {
        return fail("only resources lie underground, and \"%s\" is not one", given->subject);
    }
    fwl_feature found;
    double distance = 0;
    if (!locate_subject(given, loaded, &found, &distance)) {
        return false;
    }
    if (has_option(given, OPTION_JSON)) {
        return print_json(given->subject, &found, distance);
    }
    print_sentence(given->subject, &found, distance);
    return true;
}

const command LOCATE_COMMAND = {
    .name = "locate",
    .summary = "find the nearest biome, structure, resource, river or cave, or the spawn",
    .arguments = "RECIPE NAME [options]",
    .description =
        "Finds the nearest biome, overlay, structure, resource or road of that name, the\n"
        "nearest \"river\", \"cave\", \"overhang\" or \"arch\", or the spawn. Without --level,\n"
        "a resource may be on any level.\n"
        "On a ring, distance is along x, by the shorter way round.",
    .examples = {"locate survival spawn", "locate survival warehouse --from spawn --json",
                 "locate ring mountains --from 3000"},
    .accepted = WORLD_OPTIONS | OPTION_BIT(OPTION_EDITS) | OPTION_BIT(OPTION_FROM) |
                OPTION_BIT(OPTION_WITHIN) | OPTION_BIT(OPTION_LEVEL),
    .reads_recipe = true,
    .subject = "a name: a biome, a structure, a resource, river, cave or spawn",
    .run_in_world = locate,
};
