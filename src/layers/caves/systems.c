// Planning the system of each square, from the finished ground over it.
#include "layers/caves/systems.h"

#include "layers/caves/openings.h"
#include "layers/caves/passages.h"
#include "layers/clearings/layer.h"

enum { FEWEST_SYSTEMS = 16 };

/// Over the lowest floor.
#define SHALLOWEST_FLOOD 3.0
#define DEEPEST_FLOOD 12.0

typedef struct cave_systems {
    fwl_patch_cache cache;
    fwl_cave_planning *planning;
    fwl_cave_system *none;
} cave_systems;

void *fwl_cave_systems_create(fwl_context *context, const void *plan) {
    cave_systems *all = fwl_arena_take(&context->arena, 1, sizeof *all);
    (void)plan;
    if (all) {
        fwl_patch_cache_create(&all->cache, &context->cache, "cave systems",
                               sizeof(fwl_cave_system), FEWEST_SYSTEMS);
        all->cache.chances = FWL_COSTLY_PATCH;
        all->planning = fwl_arena_take_buffer(&context->arena, 1, sizeof *all->planning);
        all->none = fwl_arena_take(&context->arena, 1, sizeof *all->none);
    }
    if (all && all->none) {
        all->none->water_table = (float)-FWL_LIMIT;
    }
    return all;
}

/// One level for the whole system, under the ground round all its openings, so that none runs out.
static float choose_water_table(fwl_cave_planning *job) {
    const fwl_cave_system *system = job->system;
    double lowest = FWL_LIMIT;
    for (const fwl_capsule *own = system->capsules; own < system->capsules + system->capsule_count;
         own++) {
        lowest = fwl_min(lowest, (double)own->start[2] + own->way[2] - FWL_AXIS_HEIGHT);
    }
    const double level = fwl_min(lowest + fwl_random(&job->rng, SHALLOWEST_FLOOD, DEEPEST_FLOOD),
                                 job->lowest_rim - 3);
    // Between two whole heights, so that blocks and smooth water agree.
    return (float)(job->start_count > 0 && fwl_random_chance(&job->rng, job->plan->flooded)
                       ? floor(level) + 0.5
                       : -FWL_LIMIT);
}

static void plan_system(fwl_cave_planning *job) {
    fwl_cave_system *system = job->system;
    const uint64_t stream = job->rng.stream;
    fwl_sample_cave_ground(job);
    fwl_plan_openings(job);
    job->rng = (fwl_rng){.stream = ~stream};
    fwl_plan_passages(job);
    system->water_table = choose_water_table(job);
    for (uint32_t n = 0; n < system->capsule_count; n++) {
        fwl_cave_box *group = &system->groups[n / FWL_CAPSULES_PER_GROUP];
        const fwl_cave_box box = fwl_capsule_box(&system->capsules[n], FWL_MAX_DENSITY);
        *group = n % FWL_CAPSULES_PER_GROUP ? fwl_join_boxes(*group, box) : box;
    }
}

const fwl_cave_system *fwl_empty_cave_system(const fwl_context *context) {
    return ((const cave_systems *)fwl_context_state(context, &fwl_caves_layer))->none;
}

const fwl_cave_system *fwl_cave_system_at(const fwl_context *context, int64_t column, int64_t row) {
    cave_systems *all = fwl_context_state(context, &fwl_caves_layer);
    const fwl_cave_plan *plan = fwl_plan_of(context->world->recipe, &fwl_caves_layer);
    const fwl_spawn *spawn = fwl_context_state(context, &fwl_clearings_layer);
    const int64_t x = column * plan->spacing;
    const int64_t y = row * plan->spacing;
    if (!spawn->is_settled ||
        !fwl_region_holds(fwl_grow_region(FWL_WHOLE_WORLD, -2 * (int64_t)FWL_WIDEST_CAVE_SPACING),
                          x, y)) {
        return all->none;
    }
    bool is_new = false;
    fwl_cave_system *system = fwl_fetch_patch(&all->cache, 0, column, row, &is_new);
    if (is_new) {
        fwl_cave_planning *job = all->planning;
        system->capsule_count = system->opening_count = job->start_count = 0;
        job->plan = plan;
        job->sampler = fwl_stage_sampler(context, &fwl_caves_layer);
        job->system = system;
        job->origin[0] = x;
        job->origin[1] = y;
        job->rng = (fwl_rng){.stream = fwl_hash_place(
                                 fwl_hash(context->world->stream, FWL_STREAM_CAVES), column, row)};
        job->lowest_rim = FWL_LIMIT;
        plan_system(job);
    }
    return system;
}
