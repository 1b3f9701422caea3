// Testing one world. Each measure starts as the interval of all that it could be, and the cheapest
// step that narrows one is taken until the condition is settled.
#include "query/search.h"

#include "layers/settlements/features.h"
#include "layers/structures/features.h"
#include "layers/structures/plan.h"
#include "recipe/bounds.h"

#define FIRST_REACH 64.0

// What each step costs, in samples of the biome map, roughly.
#define SITE_COST 5000.0
#define SHARE_COST 30000.0
#define TILE_COST 3.0

enum { SMALL_CACHE_BYTES = 1 << 18 };

typedef struct trial {
    const fwl_condition *condition;
    fwl_circle circle;
    fwl_interval values[FWL_MAX_MEASURES];
    bool has_shares[2];      ///< Of biomes, and of overlays, which cost more.
    uint64_t counted_levels; ///< A bit for each.
} trial;

static bool is_overlay(const trial *test, fwl_measure measure) {
    return measure.target.index >= test->condition->recipe->biome_count;
}

static double next_reach(const trial *test, uint32_t n) {
    return fwl_clamp(2 * test->values[n].low, FIRST_REACH, test->condition->reach);
}

static double cost_of(const trial *test, uint32_t n) {
    const fwl_measure measure = test->condition->measures[n];
    if (measure.kind == FWL_MEASURE_SHARE) {
        return test->has_shares[is_overlay(test, measure)] ? 0 : SHARE_COST;
    }
    const double radius =
        measure.kind == FWL_MEASURE_COUNT ? test->circle.radius : next_reach(test, n);
    const double area = FWL_PI * radius * radius;
    if (measure.target.kind != FWL_KIND_STRUCTURE) {
        return measure.target.kind == FWL_KIND_BIOME ? area : area * TILE_COST;
    }
    const fwl_recipe *recipe = test->condition->recipe;
    const double spacing =
        fwl_structure_type(recipe, fwl_sited_structure(recipe, measure.target.index))->spacing;
    return spacing > 0 ? SITE_COST * area / (spacing * spacing) : 0;
}

static double count_resource(trial *test, uint32_t index) {
    const fwl_recipe *recipe = test->condition->recipe;
    const fwl_interval levels = fwl_entry_of(recipe, FWL_KIND_RESOURCE, index)->range;
    for (uint32_t level = (uint32_t)levels.low; level <= (uint32_t)levels.high; level++) {
        if (!(test->counted_levels >> level & 1)) {
            test->circle.level = level;
            recipe->feature_types[FWL_KIND_RESOURCE]->count(&test->circle, test->condition->counts);
            test->counted_levels |= UINT64_C(1) << level;
        }
    }
    return test->condition->counts[index];
}

static fwl_interval narrow_distance(const trial *test, uint32_t n) {
    fwl_nearest search = {.context = test->circle.context,
                          .monitor = test->circle.monitor,
                          .target = test->condition->measures[n].target,
                          .x = (double)test->circle.x,
                          .y = (double)test->circle.y,
                          .reach = next_reach(test, n),
                          .last_level = FWL_MAX_LEVELS};
    if (fwl_find_nearest(&search)) {
        return (fwl_interval){sqrt(search.square), sqrt(search.square)};
    }
    return (fwl_interval){search.reach < test->condition->reach ? search.reach : FWL_LIMIT,
                          FWL_LIMIT};
}

/// A biome's share counts the ground under overlays too.
static double share_of(trial *test, fwl_measure measure) {
    const bool overlay = is_overlay(test, measure);
    const size_t count = fwl_count_of(test->condition->recipe, FWL_KIND_BIOME);
    double *shares = test->condition->shares + overlay * count;
    if (!test->has_shares[overlay]) {
        test->circle.with_overlays = overlay;
        test->condition->recipe->feature_types[FWL_KIND_BIOME]->count(&test->circle, shares);
        test->has_shares[overlay] = true;
    }
    double total = 0;
    for (size_t n = 0; n < count; n++) {
        total += shares[n];
    }
    return shares[measure.target.index] / fwl_max(total, 1);
}

static fwl_interval narrow(trial *test, uint32_t n) {
    const fwl_measure measure = test->condition->measures[n];
    const uint32_t index = measure.target.index;
    if (measure.kind == FWL_MEASURE_DISTANCE) {
        return narrow_distance(test, n);
    }
    const double value = measure.kind == FWL_MEASURE_SHARE ? share_of(test, measure)
                         : measure.target.kind == FWL_KIND_RESOURCE
                             ? count_resource(test, index)
                             : fwl_count_built(&test->circle, index, NULL);
    return (fwl_interval){value, value};
}

/// @return FWL_NOT_FOUND if every measure is known.
static uint32_t cheapest_open(const trial *test) {
    uint32_t best = FWL_NOT_FOUND;
    for (uint32_t n = 0; n < test->condition->measure_count; n++) {
        if (test->values[n].low < test->values[n].high &&
            (best == FWL_NOT_FOUND || cost_of(test, n) < cost_of(test, best))) {
            best = n;
        }
    }
    return best;
}

static bool is_settled(const trial *test, const fwl_world *world, bool *matches) {
    const fwl_condition *condition = test->condition;
    if (cheapest_open(test) != FWL_NOT_FOUND) {
        const fwl_interval truth = fwl_bound_tape(
            &condition->tape, &(fwl_known){.traits = world->traits, .fields = test->values});
        *matches = fwl_is_always(truth);
        return *matches || fwl_is_never(truth);
    }
    double values[FWL_MAX_MEASURES];
    for (uint32_t n = 0; n < condition->measure_count; n++) {
        values[n] = test->values[n].low;
    }
    for (uint32_t n = 0; n < condition->recipe->scope.traits.count; n++) {
        condition->traits[n] = world->traits[n].low;
    }
    *matches = fwl_evaluate(&condition->tape,
                            &(fwl_bindings){.traits = condition->traits, .fields = values}) != 0;
    return true;
}

fwl_status fwl_test_world(const fwl_condition *condition, const fwl_world *world,
                          fwl_monitor *monitor, bool *matches) {
    const fwl_recipe *recipe = condition->recipe;
    trial test = {.condition = condition};
    for (uint32_t n = 0; n < condition->measure_count; n++) {
        test.values[n].high = condition->measures[n].kind == FWL_MEASURE_SHARE ? 1 : FWL_LIMIT;
    }
    if (is_settled(&test, world, matches) && !(*matches && fwl_has_landmarks(recipe))) {
        return FWL_OK;
    }
    // The spawn's roads and landmarks read far more landforms than one place needs.
    const uint64_t cache_bytes = recipe->info.landform_spacing > 0 ? 0 : SMALL_CACHE_BYTES;
    fwl_context *context = fwl_make_context(world, cache_bytes, &world->arena.allocator);
    if (!context) {
        return FWL_ERROR_MEMORY;
    }
    fwl_feature spawn = {0};
    const bool has_spawn = fwl_locate_spawn(context, monitor, &spawn, NULL) == FWL_OK;
    test.circle = (fwl_circle){context, monitor, (int64_t)spawn.x, (int64_t)spawn.y,
                               .radius = condition->radius};
    memset(condition->shares, 0, fwl_count_of(recipe, FWL_KIND_BIOME) * sizeof(double[2]));
    memset(condition->counts, 0, fwl_count_of(recipe, FWL_KIND_RESOURCE) * sizeof(double));
    while (has_spawn && !monitor->is_cancelled && !context->failure &&
           !is_settled(&test, world, matches)) {
        const uint32_t n = cheapest_open(&test);
        test.values[n] = narrow(&test, n);
    }
    if (*matches && !monitor->is_cancelled) {
        fwl_require_landmarks(context);
    }
    *matches &= !context->failure;
    fwl_arena_destroy(&context->arena);
    return FWL_OK;
}
