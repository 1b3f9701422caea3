// Reading the spawn's keys, and pricing its search.
#include "layers/ground/layer.h"
#include "layers/spawn/search.h"
#include "layers/structures/cost.h"
#include "pipeline/channels.h"
#include "pipeline/nearest.h"

// clang-format off
static FWL_SECTION(SPAWN, "spawn",
    {"where", FWL_TAKES_EXPRESSION, .summary = "What is safe. The spawn is always dry and walkable."},
    {"room", FWL_TAKES_WHOLE, .minimum = 1, .maximum = 32768, .fallback = "10000",
     .topologies = FWL_PLANE, .refusal = "it counts land seen from above; use \"where\"",
     FWL_INTO(fwl_spawn_plan, room), .summary = "The least land that can be walked to from it, in tiles."});

static FWL_SECTION(KEYS, NULL,
    {"spawn", FWL_TAKES_OBJECT, .section = &SPAWN,
     .summary = "Where the player starts: a fitting place near the origin."});
// clang-format on

static void read_layer(fwl_builder *builder, const fwl_json *document, void *own) {
    fwl_spawn_plan *plan = own;
    const fwl_json *object = fwl_member(document, "spawn");
    fwl_read_keys(&SPAWN, object, plan);
    fwl_read_rule(builder, fwl_member(object, "where"), FWL_SURFACE, &plan->where);
    fwl_add_entry(builder, FWL_KIND_SPAWN, "spawn")->place =
        object ? object->key_place : (fwl_place){0};
}

static void price_sample(fwl_pricing *pricing, const void *plan) {
    fwl_charge(&pricing->sample, fwl_price_tape(&((const fwl_spawn_plan *)plan)->where), "spawn",
               "shorten its \"where\"");
}

/// The least that a search needs to succeed: its first grid, and the room around one point.
static void check_work(fwl_builder *builder, const void *own, fwl_cost cost) {
    const fwl_spawn_plan *plan = own;
    const fwl_recipe *recipe = builder->recipe;
    const fwl_structures structures = fwl_structures_of(recipe);
    const double heights =
        fwl_fitness_needs_slope(recipe, &plan->where) ? FWL_HEIGHTS_PER_SLOPE : 1;
    cost.total = fwl_squared(FWL_SPAWN_GRID_SIDE) * FWL_HEIGHTS_PER_SLOPE * recipe->work.sample +
                 fwl_price_tiles(recipe, sqrt(2.0 * plan->room)) +
                 fwl_price_spread(recipe, FWL_SPAWN_GRID_SIDE, FWL_FINEST_SPAWN_STEP, heights);
    for (uint32_t n = 0; n < structures.count; n++) {
        cost.total += fwl_is_pinned_to_spawn(&structures.types[n])
                          ? fwl_price_site(recipe, &structures.types[n])
                          : 0;
    }
    fwl_limit_work(builder, "the first try at a spawn", cost, FWL_MOST_CHUNK_WORK);
}

static void *create_search(fwl_context *context, const void *plan) {
    fwl_spawn_search *search = fwl_arena_take(&context->arena, 1, sizeof *search);
    if (search) {
        search->plan = plan;
        search->scratch = fwl_arena_take_buffer(&context->arena, 1, sizeof *search->scratch);
    }
    return search;
}

static void locate(fwl_nearest *search) {
    const fwl_spawn *spawn = fwl_context_state(search->context, &fwl_clearings_layer);
    if (fwl_find_spawn(search->context, search->monitor) && spawn->exists) {
        fwl_take_nearest(search,
                         fwl_point_feature(search->context, FWL_KIND_SPAWN, 0, spawn->x, spawn->y));
    }
}

static const fwl_feature_type FEATURES[] = {{FWL_KIND_SPAWN, .locate = locate}, {0}};

const fwl_layer fwl_spawn_layer = {
    .name = "spawn",
    .keys = &KEYS,
    .feature_types = FEATURES,
    .reads = {&fwl_ground_layer, &fwl_clearings_layer, &fwl_structures_layer},
    .reach =
        "points out to 2^20 units from the origin, and all the layers within 128 tiles of each try",
    .samples = &fwl_ground_layer,
    .price_sample = price_sample,
    .check_work = check_work,
    .plan_bytes = sizeof(fwl_spawn_plan),
    .read = read_layer,
    .create_for_context = create_search,
    .find_spawn = fwl_find_spawn,
};
