// The public functions that list, describe and locate features.
#include "query/features.h"
#include "api/arguments.h"
#include "base/number.h"

/// `claimed` is the caller's size for a fwl_feature, or NULL.
static size_t feature_bytes(const void *claimed) {
    return fwl_size_known(claimed, offsetof(fwl_feature, template_rotation), sizeof(fwl_feature));
}

static fwl_status check_area(const fwl_world *world, const fwl_area *area, fwl_error *error) {
    if (area->kind != 0 && area->kind != FWL_KIND_RESOURCE && area->kind != FWL_KIND_STRUCTURE &&
        area->kind != FWL_KIND_SEGMENT && area->kind != FWL_KIND_RIVER &&
        area->kind != FWL_KIND_ROAD && area->kind != FWL_KIND_CAVE) {
        return fwl_fail(
            error, FWL_ERROR_ARGUMENT,
            "fwl_area.kind is %u; use FWL_KIND_RESOURCE, FWL_KIND_STRUCTURE, FWL_KIND_RIVER, "
            "FWL_KIND_ROAD, FWL_KIND_CAVE, FWL_KIND_SEGMENT or 0",
            (unsigned)area->kind);
    }
    if (!(area->width >= 0 && area->height >= 0)) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT, "the area's width and height must be 0 or more");
    }
    FWL_TRY(fwl_check_flags(area->flags, FWL_AREA_ANCHORED, "fwl_area", error));
    FWL_TRY(fwl_check_level(world, area->level, error));
    FWL_TRY(fwl_check_place("the area", area->x, area->y, error));
    // The last tile of the world ends one unit past its coordinate.
    return fwl_check_place("the area", fwl_max(area->x + area->width - 1, area->x),
                           fwl_max(area->y + area->height - 1, area->y), error);
}

static fwl_status list_features(void *argument) {
    const fwl_call *call = argument;
    const fwl_area *area = call->request;
    FWL_TRY(fwl_check_structs(area, 1, sizeof *area, "fwl_area", call->error));
    FWL_TRY(fwl_check_structs(call->list, 1, sizeof(fwl_list), "fwl_list", call->error));
    FWL_TRY(fwl_open_results(call->list, feature_bytes(&call->list->element_size), "fwl_feature",
                             call->error));
    FWL_TRY(check_area(call->context->world, area, call->error));
    fwl_monitor monitor = fwl_start_monitor(area->proceed, area->proceed_user);
    fwl_list_area(call->context, area, &monitor, call->list);
    return monitor.is_cancelled ? fwl_fail_cancelled(call->error) : FWL_OK;
}

fwl_status fwl_list_features(fwl_context *context, const fwl_area *area, fwl_list *features,
                             fwl_error *error) {
    return fwl_run_call(list_features, (fwl_call){context, area, NULL, features, error});
}

static fwl_status describe(void *argument) {
    const fwl_call *call = argument;
    const fwl_id *id = call->request;
    fwl_feature feature;
    FWL_TRY(
        id ? fwl_check_size(call->result, feature_bytes(call->result), "fwl_feature", call->error)
           : fwl_fail_null(call->error, "the id"));
    if (call->list) {
        FWL_TRY(fwl_open_results(call->list, sizeof(fwl_detail), "fwl_detail", call->error));
    }
    if (!fwl_describe_id(call->context, *id, &feature, call->list)) {
        return fwl_fail(call->error, FWL_ERROR_NOT_FOUND,
                        "this world has no feature %016llx%016llx; %s",
                        (unsigned long long)id->high, (unsigned long long)id->low,
                        fwl_is_removed(&call->context->sampler.edits, *id)
                            ? "an edit has removed it"
                            : "an id belongs to one recipe and seed");
    }
    return fwl_write_struct(call->result, &feature, feature_bytes(call->result), "fwl_feature",
                            call->error);
}

fwl_status fwl_describe(fwl_context *context, const fwl_id *id, fwl_feature *feature,
                        fwl_list *details, fwl_error *error) {
    return fwl_run_call(describe, (fwl_call){context, id, feature, details, error});
}

static fwl_status check_query(const fwl_world *world, const fwl_quest *query, fwl_error *error) {
    if (!query->name) {
        return fwl_fail_null(error, "fwl_quest.name");
    }
    if (!(query->within >= 0 && query->within <= FWL_LONGEST_REACH)) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT, "fwl_quest.within is %s; use up to 1e9",
                        fwl_format_number(query->within).text);
    }
    FWL_TRY(fwl_check_flags(query->flags, FWL_QUEST_ONE_LEVEL, "fwl_quest", error));
    FWL_TRY(fwl_check_level(world, query->level, error));
    return fwl_check_place("the search", query->x, query->y, error);
}

static fwl_status locate_named(fwl_context *context, const fwl_quest *query, fwl_monitor *monitor,
                               fwl_feature *found, fwl_error *error) {
    const fwl_recipe *recipe = context->world->recipe;
    const bool on_one_level = query->flags & FWL_QUEST_ONE_LEVEL;
    fwl_nearest search = {.context = context,
                          .monitor = monitor,
                          .edits = &context->sampler.edits,
                          .x = query->x,
                          .y = query->y,
                          .reach =
                              query->within > 0 ? query->within : recipe->topology.default_within,
                          .first_level = on_one_level ? query->level : 0,
                          .last_level = on_one_level ? query->level : FWL_MAX_LEVELS};
    fwl_speller speller = {.typed = query->name};
    if (!fwl_find_target(recipe, query->name, &speller, &search.target)) {
        return fwl_fail(error, FWL_ERROR_NOT_FOUND,
                        "unknown biome, structure or resource \"%.200s\"%s", query->name,
                        fwl_speller_hint(&speller));
    }
    const uint32_t needs = search.target.kind == FWL_KIND_BIOME ? FWL_HEIGHT | FWL_BIOME : FWL_TILE;
    const bool is_found = fwl_prepare(context, needs, monitor) && fwl_find_nearest(&search);
    *found = search.found;
    if (monitor->is_cancelled || is_found) {
        return monitor->is_cancelled ? fwl_fail_cancelled(error) : FWL_OK;
    }
    return fwl_fail(error, FWL_ERROR_NOT_FOUND, "\"%s\" is not within %s units of %s, %s",
                    query->name, fwl_format_number(search.reach).text,
                    fwl_format_number(search.x).text, fwl_format_number(search.y).text);
}

static fwl_status locate(void *argument) {
    const fwl_call *call = argument;
    const fwl_quest *query = call->request;
    fwl_feature found;
    FWL_TRY(fwl_check_structs(query, 1, sizeof *query, "fwl_quest", call->error));
    FWL_TRY(fwl_check_size(call->result, feature_bytes(call->result), "fwl_feature", call->error));
    FWL_TRY(check_query(call->context->world, query, call->error));
    fwl_monitor monitor = fwl_start_monitor(query->proceed, query->proceed_user);
    FWL_TRY(strcmp(query->name, "spawn") == 0
                ? fwl_locate_spawn(call->context, &monitor, &found, call->error)
                : locate_named(call->context, query, &monitor, &found, call->error));
    return fwl_write_struct(call->result, &found, feature_bytes(call->result), "fwl_feature",
                            call->error);
}

fwl_status fwl_locate(fwl_context *context, const fwl_quest *quest, fwl_feature *found,
                      fwl_error *error) {
    return fwl_run_call(locate, (fwl_call){context, quest, found, NULL, error});
}
