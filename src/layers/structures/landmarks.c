// Searching for each landmark when a call first reaches it, and failing the calls that need one
// which has no room.
#include "layers/structures/landmarks.h"

#include "base/error.h"
#include "layers/structures/landmark_search.h"

fwl_landmarks *fwl_landmarks_create(fwl_context *context, fwl_structures plan) {
    fwl_arena *arena = &context->arena;
    uint32_t first = 0;
    while (first < plan.count && !fwl_is_landmark(&plan.types[first])) {
        first++;
    }
    fwl_landmarks *all = first < plan.count ? fwl_arena_take(arena, 1, sizeof *all) : NULL;
    if (!all) {
        return NULL;
    }
    all->context = context;
    all->plan = plan;
    all->sampler = fwl_stage_sampler(context, &fwl_structures_layer);
    all->types = fwl_arena_take(arena, plan.count, sizeof(fwl_landmark_state *));
    all->scratch = fwl_arena_take_buffer(arena, 1, sizeof *all->scratch);
    for (uint32_t n = first; n < plan.count && !arena->exhausted; n++) {
        const uint32_t count = plan.types[n].landmark.count;
        all->types[n] = count > 0 ? fwl_arena_take(arena, 1, sizeof(fwl_landmark_state)) : NULL;
        if (all->types[n]) {
            all->types[n]->found = fwl_arena_take(arena, count, sizeof(fwl_site));
        }
    }
    return all;
}

bool fwl_landmark_reach(const fwl_landmarks *all, uint32_t structure, fwl_region *reach) {
    const fwl_structure *own = &all->plan.types[structure];
    if (own->is_seen_from_side) {
        *reach = FWL_WHOLE_WORLD;
        return true;
    }
    const fwl_spawn *spawn = fwl_context_state(all->context, &fwl_clearings_layer);
    int64_t x = 0;
    int64_t y = 0;
    if (spawn->is_settled) {
        fwl_place_pin(all->context, own->pin, &x, &y);
    }
    const int64_t overhang = fwl_max_i64(fwl_claim_side(own) / 2 + 1, own->mine_radius);
    *reach = fwl_grow_region(fwl_tile_region(x, y), own->landmark.radius + overhang);
    return spawn->is_settled;
}

static void explain_shortfall(const fwl_landmarks *all, uint32_t structure,
                              fwl_landmark_outcome outcome, fwl_error *error) {
    // In the order of fwl_landmark_obstacle.
    static const char *const causes[] = {
        "it is measured from the spawn, and this world has none; locate the spawn for the cause",
        "no place that was tried meets its \"where\"; loosen that, or raise \"within\"",
        "every place that was tried and meets its \"where\" is solid or has the wrong water for "
        "its \"habitat\"; raise \"within\"",
        "fit ground is too scarce, small or taken; lower \"size\", loosen \"where\", or raise "
        "\"within\"",
        "the fit ground that is left is too near the others; lower \"apart\" or \"count\", loosen "
        "\"where\", or raise \"within\""};
    static const char *const ring_causes[] = {
        [FWL_LANDMARK_NO_MATCH] = "no column that was tried meets its \"where\"; loosen that",
        [FWL_LANDMARK_NO_FOOTING] = "every column that was tried and meets its \"where\" is under "
                                    "water; bury it with \"depth\"",
        [FWL_LANDMARK_NO_SITE] = "fit ground is too scarce, steep or taken; lower \"size\", raise "
                                 "\"margin\", or loosen \"where\"",
        [FWL_LANDMARK_TOO_NEAR] = "the fit ground that is left is too near the others; lower "
                                  "\"apart\" or \"count\", or loosen \"where\""};
    const fwl_structure *own = &all->plan.types[structure];
    const fwl_world *world = all->context->world;
    const char *name = fwl_name_of(world->recipe, FWL_KIND_STRUCTURE, structure);
    const char *cause = (own->is_seen_from_side ? ring_causes : causes)[outcome.obstacle];
    if (own->is_seen_from_side && own->landmark.radius == fwl_half_ring(&world->recipe->topology)) {
        fwl_fail(error, FWL_ERROR_UNSATISFIED,
                 "this seed has room for %u of %u \"%.64s\" round the ring: %s",
                 (unsigned)outcome.count, (unsigned)own->landmark.count, name, cause);
        return;
    }
    const bool is_offset = own->pin.at.low != 0 || own->pin.at.high != 0;
    fwl_fail(error, FWL_ERROR_UNSATISFIED,
             "this seed has room for %u of %u \"%.64s\" within %u units of %s: %s",
             (unsigned)outcome.count, (unsigned)own->landmark.count, name,
             (unsigned)own->landmark.radius,
             is_offset             ? "its \"at\""
             : own->pin.from_spawn ? "the spawn"
                                   : "the origin",
             cause);
}

/// A landmark avoids those before it in the recipe, so any whose reach meets its own come first.
static const fwl_landmark_state *seek_landmark(fwl_landmarks *all, uint32_t structure) {
    fwl_landmark_state *own = all->types[structure];
    if (own->is_sought) {
        return own;
    }
    fwl_region reach;
    fwl_landmark_reach(all, structure, &reach);
    for (uint32_t n = 0; n < structure && !own->failure; n++) {
        fwl_region other;
        if (all->types[n] && fwl_landmark_reach(all, n, &other) &&
            fwl_regions_overlap(other, reach)) {
            own->failure = seek_landmark(all, n)->failure;
        }
    }
    if (!own->failure) {
        const fwl_landmark_outcome outcome = fwl_search_landmark(all, structure);
        if (outcome.count < all->plan.types[structure].landmark.count) {
            explain_shortfall(all, structure, outcome, &own->own_failure);
            own->failure = &own->own_failure;
        }
    }
    own->is_sought = true;
    return own;
}

bool fwl_landmark_site(fwl_landmarks *all, uint32_t structure, uint32_t number, fwl_site *site) {
    FWL_ASSERT(number < all->plan.types[structure].landmark.count);
    const fwl_landmark_state *own = seek_landmark(all, structure);
    fwl_context *context = all->context;
    context->failure = context->failure ? context->failure : own->failure;
    *site = own->found[number];
    return !own->failure;
}
