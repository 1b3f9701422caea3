// The public functions that measure around the spawn: of one world, or of many seeds.
#include "api/arguments.h"
#include "base/number.h"
#include "query/search.h"
#include "query/survey.h"
#include "simd/float_mode.h"

typedef struct search_job {
    const fwl_recipe *recipe;
    const fwl_seed_search *search;
    fwl_list *seeds;
    fwl_error *error;
} search_job;

static fwl_status choose_radius(const fwl_recipe *recipe, double *radius, fwl_error *error) {
    *radius = *radius == 0 ? recipe->info.survey_radius : *radius;
    if (!(*radius >= 1 && *radius <= FWL_LARGEST_RADIUS)) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT, "the radius is %s; use 1 to 65536",
                        fwl_format_number(*radius).text);
    }
    return FWL_OK;
}

static fwl_status survey(void *argument) {
    const fwl_call *call = argument;
    fwl_survey_options options = {0};
    FWL_TRY(fwl_read_options(call->request, &options, sizeof options, "fwl_survey_options",
                             call->error));
    FWL_TRY(fwl_open_results(call->list, sizeof(fwl_tally), "fwl_tally", call->error));
    FWL_TRY(choose_radius(call->context->world->recipe, &options.radius, call->error));
    fwl_feature spawn;
    fwl_monitor monitor = fwl_start_monitor(options.proceed, options.proceed_user);
    FWL_TRY(fwl_locate_spawn(call->context, &monitor, &spawn, call->error));
    const fwl_circle circle = {call->context, &monitor, (int64_t)spawn.x, (int64_t)spawn.y,
                               .radius = options.radius};
    if (!fwl_survey_circle(&circle, call->list)) {
        return fwl_fail_memory(call->error, "a survey");
    }
    return monitor.is_cancelled ? fwl_fail_cancelled(call->error) : FWL_OK;
}

fwl_status fwl_survey(fwl_context *context, const fwl_survey_options *options, fwl_list *tallies,
                      fwl_error *error) {
    return fwl_run_call(survey, (fwl_call){context, options, NULL, tallies, error});
}

static fwl_status try_seed(const search_job *job, const fwl_condition *condition, uint64_t seed,
                           fwl_monitor *monitor) {
    fwl_world *world = NULL;
    FWL_TRY(fwl_world_create(job->recipe, seed, job->search->world_options, &world, job->error));
    bool matches = false;
    const bool has_memory = fwl_test_world(condition, world, monitor, &matches) == FWL_OK;
    fwl_world_destroy(world);
    if (!has_memory || monitor->is_cancelled) {
        return has_memory ? fwl_fail_cancelled(job->error)
                          : fwl_fail_memory(job->error, "a search");
    }
    if (matches) {
        fwl_append(job->seeds, &seed, sizeof seed);
    }
    return FWL_OK;
}

static fwl_status search_seeds(void *argument) {
    const search_job *job = argument;
    const fwl_seed_search *search = job->search;
    double radius = search->radius;
    FWL_TRY(choose_radius(job->recipe, &radius, job->error));
    fwl_arena arena = fwl_arena_create(&job->recipe->arena.allocator);
    fwl_condition condition;
    fwl_status status =
        fwl_read_condition(job->recipe, search->where, radius, &arena, &condition, job->error);
    fwl_monitor monitor = fwl_start_monitor(search->proceed, search->proceed_user);
    monitor.share = 0;
    for (uint64_t n = 0; status == FWL_OK && n < search->seed_count; n++) {
        monitor.start = (double)n / (double)search->seed_count;
        status = fwl_poll_now(&monitor, 0)
                     ? try_seed(job, &condition, search->first_seed + n, &monitor)
                     : fwl_fail_cancelled(job->error);
    }
    fwl_arena_destroy(&arena);
    return status;
}

fwl_status fwl_search(const fwl_recipe *recipe, const fwl_seed_search *search, fwl_list *seeds,
                      fwl_error *error) {
    FWL_TRY(recipe ? fwl_check_structs(search, 1, sizeof *search, "fwl_seed_search", error)
                   : fwl_fail_null(error, "the recipe"));
    FWL_TRY(fwl_open_results(seeds, sizeof(uint64_t), "uint64_t", error));
    if (!search->where) {
        return fwl_fail_null(error, "fwl_seed_search.where");
    }
    if (search->seed_count > 0 && search->seed_count - 1 > UINT64_MAX - search->first_seed) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT, "the seeds run past 2^64 - 1");
    }
    search_job job = {recipe, search, seeds, error};
    return fwl_run_in_standard_mode(search_seeds, &job);
}
