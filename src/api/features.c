// The public functions that list, describe and locate features.
#include "query/features.h"
#include "api/arguments.h"
#include "base/number.h"
#include "simd/float_mode.h"

typedef struct feature_job {
    fwl_context *context;
    const void *request;
    fwl_feature *feature;
    fwl_list *list;
    fwl_error *error;
} feature_job;

static fwl_status check_area(const fwl_world *world, const fwl_area *area, fwl_error *error) {
    if (area->kind != 0 && area->kind != FWL_KIND_RESOURCE && area->kind != FWL_KIND_STRUCTURE &&
        area->kind != FWL_KIND_SEGMENT && area->kind != FWL_KIND_RIVER) {
        return fwl_fail(
            error, FWL_ERROR_ARGUMENT,
            "fwl_area.kind is %u; use FWL_KIND_RESOURCE, FWL_KIND_STRUCTURE, FWL_KIND_RIVER, "
            "FWL_KIND_SEGMENT or 0",
            (unsigned)area->kind);
    }
    if (!(area->width >= 0 && area->height >= 0)) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT, "the area's width and height must be 0 or more");
    }
    fwl_status status = fwl_check_flags(area->flags, FWL_AREA_ANCHORED, "fwl_area", error);
    status = status == FWL_OK ? fwl_check_level(world, area->level, error) : status;
    status = status == FWL_OK ? fwl_check_place("the area", area->x, area->y, error) : status;
    // The last tile of the world ends one unit past its coordinate.
    const double east = fwl_max(area->x + area->width - 1, area->x);
    const double north = fwl_max(area->y + area->height - 1, area->y);
    return status == FWL_OK ? fwl_check_place("the area", east, north, error) : status;
}

static fwl_status list_features(void *argument) {
    const feature_job *job = argument;
    const fwl_area *area = job->request;
    const fwl_status status = check_area(job->context->world, area, job->error);
    if (status != FWL_OK) {
        return status;
    }
    fwl_monitor monitor = fwl_start_monitor(area->proceed, area->proceed_user);
    fwl_list_area(job->context, area, &monitor, job->list);
    return monitor.is_cancelled ? fwl_fail_cancelled(job->error) : FWL_OK;
}

fwl_status fwl_list_features(fwl_context *context, const fwl_area *area, fwl_list *features,
                             fwl_error *error) {
    fwl_status status = context ? fwl_check_structs(area, 1, sizeof *area, "fwl_area", error)
                                : fwl_fail_null(error, "the context");
    status = status == FWL_OK
                 ? fwl_open_results(features, sizeof(fwl_feature), "fwl_feature", error)
                 : status;
    feature_job job = {context, area, NULL, features, error};
    return status == FWL_OK ? fwl_run_in_standard_mode(list_features, &job) : status;
}

static fwl_status describe(void *argument) {
    const feature_job *job = argument;
    const fwl_id *id = job->request;
    fwl_feature feature;
    if (!fwl_describe_id(job->context, *id, &feature, job->list)) {
        return fwl_fail(
            job->error, FWL_ERROR_NOT_FOUND,
            "this world has no feature %016llx%016llx; an id belongs to one recipe and seed",
            (unsigned long long)id->high, (unsigned long long)id->low);
    }
    return fwl_write_struct(job->feature, &feature, sizeof feature, "fwl_feature", job->error);
}

fwl_status fwl_describe(fwl_context *context, const fwl_id *id, fwl_feature *feature,
                        fwl_list *details, fwl_error *error) {
    if (!context || !id) {
        return fwl_fail_null(error, context ? "the id" : "the context");
    }
    fwl_status status = fwl_check_size(feature, sizeof *feature, "fwl_feature", error);
    if (details && status == FWL_OK) {
        status = fwl_open_results(details, sizeof(fwl_detail), "fwl_detail", error);
    }
    feature_job job = {context, id, feature, details, error};
    return status == FWL_OK ? fwl_run_in_standard_mode(describe, &job) : status;
}

static fwl_status check_quest(const fwl_world *world, const fwl_quest *quest, fwl_error *error) {
    if (!quest->name) {
        return fwl_fail_null(error, "fwl_quest.name");
    }
    if (!(quest->within >= 0 && quest->within <= FWL_LONGEST_REACH)) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT, "fwl_quest.within is %s; use up to 1e9",
                        fwl_format_number(quest->within).text);
    }
    fwl_status status = fwl_check_flags(quest->flags, FWL_QUEST_ONE_LEVEL, "fwl_quest", error);
    status = status == FWL_OK ? fwl_check_level(world, quest->level, error) : status;
    return status == FWL_OK ? fwl_check_place("the search", quest->x, quest->y, error) : status;
}

static fwl_status locate_spawn(const feature_job *job, fwl_monitor *monitor) {
    fwl_feature found;
    const fwl_status status = fwl_locate_spawn(job->context, monitor, &found, job->error);
    return status == FWL_OK
               ? fwl_write_struct(job->feature, &found, sizeof found, "fwl_feature", job->error)
               : status;
}

static fwl_status locate(void *argument) {
    const feature_job *job = argument;
    const fwl_quest *quest = job->request;
    const fwl_status status = check_quest(job->context->world, quest, job->error);
    fwl_monitor monitor = fwl_start_monitor(quest->proceed, quest->proceed_user);
    if (status != FWL_OK || strcmp(quest->name, "spawn") == 0) {
        return status == FWL_OK ? locate_spawn(job, &monitor) : status;
    }
    const bool on_one_level = quest->flags & FWL_QUEST_ONE_LEVEL;
    fwl_nearest search = {.context = job->context,
                          .monitor = &monitor,
                          .x = quest->x,
                          .y = quest->y,
                          .reach = quest->within > 0
                                       ? quest->within
                                       : job->context->world->recipe->topology.default_within,
                          .first_level = on_one_level ? quest->level : 0,
                          .last_level = on_one_level ? quest->level : FWL_MAX_LEVELS};
    fwl_speller speller = {.typed = quest->name};
    if (!fwl_find_target(job->context->world->recipe, quest->name, &speller, &search.target)) {
        return fwl_fail(job->error, FWL_ERROR_NOT_FOUND,
                        "unknown biome, structure or resource \"%.200s\"%s", quest->name,
                        fwl_speller_hint(&speller));
    }
    const bool is_found =
        fwl_prepare(job->context, FWL_TILE, &monitor) && fwl_find_nearest(&search);
    if (monitor.is_cancelled) {
        return fwl_fail_cancelled(job->error);
    }
    if (!is_found) {
        return fwl_fail(job->error, FWL_ERROR_NOT_FOUND, "\"%s\" is not within %s units of %s, %s",
                        quest->name, fwl_format_number(search.reach).text,
                        fwl_format_number(search.x).text, fwl_format_number(search.y).text);
    }
    return fwl_write_struct(job->feature, &search.found, sizeof search.found, "fwl_feature",
                            job->error);
}

fwl_status fwl_locate(fwl_context *context, const fwl_quest *quest, fwl_feature *found,
                      fwl_error *error) {
    fwl_status status = context ? fwl_check_structs(quest, 1, sizeof *quest, "fwl_quest", error)
                                : fwl_fail_null(error, "the context");
    status = status == FWL_OK ? fwl_check_size(found, sizeof *found, "fwl_feature", error) : status;
    feature_job job = {context, quest, found, NULL, error};
    return status == FWL_OK ? fwl_run_in_standard_mode(locate, &job) : status;
}
