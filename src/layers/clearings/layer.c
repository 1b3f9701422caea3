// Reading the clearings, and testing ground against them.
#include "layers/clearings/layer.h"

typedef struct clearing {
    fwl_pin pin;
    double radius;
} clearing;

typedef struct clearing_list {
    uint32_t count;
    clearing *at;
} clearing_list;

const char *const fwl_origins[] = {"origin", "spawn", NULL};

// clang-format off
static FWL_SECTION(CLEARING, "clearing",
    {"radius", FWL_TAKES_NUMBER, FWL_KEY_REQUIRED, .maximum = 1e9, FWL_INTO(clearing, radius), .summary = "In units."},
    {"at", FWL_TAKES_POINT, .minimum = -1e11, .maximum = 1e11, .fallback = "[0, 0]", FWL_INTO(clearing, pin.at), .summary = "Its middle."},
    FWL_FROM_KEY(clearing));

static FWL_SECTION(KEYS, NULL,
    {"clearings", FWL_TAKES_LIST, .section = &CLEARING,
     .summary = "Circles of the surface with no resource, and no structure that is not pinned."});
// clang-format on

static void read_layer(fwl_builder *builder, const fwl_json *document, void *own) {
    clearing_list *plan = own;
    const fwl_json *list = fwl_member(document, "clearings");
    plan->at = fwl_keep(builder, fwl_count(list), sizeof *plan->at);
    FWL_EACH(object, plan->at ? list : NULL) {
        fwl_read_keys(&CLEARING, object, &plan->at[plan->count++]);
    }
}

static void *create_spawn(fwl_context *context, const void *plan) {
    (void)plan;
    return fwl_arena_take(&context->arena, 1, sizeof(fwl_spawn));
}

uint32_t fwl_clearing_count(const fwl_recipe *recipe) {
    const clearing_list *plan = fwl_plan_of(recipe, &fwl_clearings_layer);
    return plan ? plan->count : 0;
}

bool fwl_place_pin(const fwl_context *context, fwl_pin pin, int64_t *x, int64_t *y) {
    const fwl_spawn *origin = pin.from_spawn ? fwl_context_state(context, &fwl_clearings_layer)
                                             : &(fwl_spawn){.is_set = true, .exists = true};
    FWL_ASSERT(origin->is_set);
    *x = origin->x + (int64_t)pin.at.low;
    *y = origin->y + (int64_t)pin.at.high;
    return origin->exists;
}

static double gap_to(int64_t at, int64_t low, int64_t end) {
    return (double)fwl_max_i64(fwl_max_i64(low - at, at - (end - 1)), 0);
}

static bool meets(const fwl_context *context, fwl_region region, const clearing *circle) {
    int64_t x;
    int64_t y;
    return fwl_place_pin(context, circle->pin, &x, &y) &&
           fwl_squared(gap_to(x, region.west, region.east)) +
                   fwl_squared(gap_to(y, region.south, region.north)) <=
               fwl_squared(circle->radius);
}

bool fwl_is_kept_clear(const fwl_context *context, fwl_region region) {
    const clearing_list *plan = fwl_plan_of(context->world->recipe, &fwl_clearings_layer);
    for (uint32_t n = 0; n < plan->count; n++) {
        if (meets(context, region, &plan->at[n])) {
            return true;
        }
    }
    return meets(context, region, &(clearing){.pin.from_spawn = true});
}

const fwl_layer fwl_clearings_layer = {
    .name = "clearings",
    .keys = &KEYS,
    .topologies = FWL_PLANE,
    .refusal = "they are circles seen from above; use a resource's \"where\"",
    .reach = "the spawn",
    .plan_bytes = sizeof(clearing_list),
    .read = read_layer,
    .create_for_context = create_spawn,
};
