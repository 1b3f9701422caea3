// Which biomes a region may hold, and how high those can lie.
#include "layers/biomes/presence.h"

#include "layers/biomes/specks.h"

/// Marks each weighted biome whose band the clusters' noise may reach.
static void mark_bands(const fwl_bounds *bounds, const fwl_biomes_plan *plan, bool *is_possible) {
    const fwl_bands *bands = fwl_world_state(bounds->sampler->world, &fwl_biomes_layer);
    const fwl_noise_tools tools = fwl_tools_of(&bounds->sampler->frame);
    fwl_interval sums[FWL_MOST_BOUNDS] = {{0, 0}};
    const uint32_t count =
        bands->count > 1
            ? fwl_bound_noise_sum(&tools, &plan->clusters, bands->stream, bounds->region, sums)
            : 1;
    for (uint32_t n = 0; n < count; n++) {
        const uint32_t last = fwl_band_of(bands, sums[n].high);
        for (uint32_t band = fwl_band_of(bands, sums[n].low); band <= last; band++) {
            is_possible[(uint32_t)bands->bands[band].biome] = true;
        }
    }
}

static fwl_interval bound_when(fwl_bounds *bounds, const fwl_biome *biome) {
    return biome->rule.count > 0 ? fwl_bound_rule(bounds, &biome->rule, FWL_LIMIT)
                                 : (fwl_interval){0, 0};
}

/// The ceiling costs most, so it is found only for a rule that it could rule out.
static bool may_hold_overlay(fwl_bounds *bounds, const fwl_tape *rule) {
    if (!fwl_is_never(fwl_bound_rule(bounds, rule, -FWL_LIMIT))) {
        return true;
    }
    if (fwl_is_never(fwl_bound_rule(bounds, rule, FWL_LIMIT))) {
        return false;
    }
    const fwl_recipe *recipe = bounds->sampler->world->recipe;
    uint32_t overlays = recipe->layer_count - 1;
    while (!recipe->layers[overlays]->steps[FWL_BIOMES]) {
        overlays--;
    }
    const double ceiling =
        fwl_ceiling_before(bounds->sampler->context, recipe->layers[overlays], bounds->region);
    return !fwl_is_never(fwl_bound_rule(bounds, rule, ceiling));
}

static bool may_hold_base_biome(fwl_bounds *bounds, uint32_t biome) {
    const fwl_recipe *recipe = bounds->sampler->world->recipe;
    const fwl_biomes_plan *plan = fwl_plan_of(recipe, &fwl_biomes_layer);
    // With no weights, the last biome takes the rest, whatever its rule.
    const fwl_bands *bands = fwl_world_state(bounds->sampler->world, &fwl_biomes_layer);
    const bool is_ruled =
        plan->biomes[biome].rule.count > 0 && bands->bands[0].biome != (float)biome;
    bool is_possible[FWL_MAX_ITEMS] = {false};
    if (is_ruled) {
        is_possible[biome] = !fwl_is_never(bound_when(bounds, &plan->biomes[biome]));
    } else {
        mark_bands(bounds, plan, is_possible);
    }
    const uint32_t rivals = plan->biomes[biome].rule.count > 0 ? biome : recipe->biome_count;
    for (uint32_t n = 0; n < rivals && is_possible[biome]; n++) {
        is_possible[biome] = !fwl_is_always(bound_when(bounds, &plan->biomes[n]));
    }
    return is_possible[biome];
}

bool fwl_may_hold_biome(fwl_context *context, fwl_region region, uint32_t biome) {
    const fwl_recipe *recipe = context->world->recipe;
    const fwl_tape *overlay = fwl_entry_of(recipe, FWL_KIND_BIOME, biome)->data;
    fwl_bounds bounds;
    fwl_open_bounds(
        &bounds, context,
        fwl_grow_region(region, overlay ? fwl_overlay_reach(recipe) : fwl_speck_reach(recipe)));
    return overlay ? may_hold_overlay(&bounds, overlay) : may_hold_base_biome(&bounds, biome);
}

void fwl_find_possible_biomes(fwl_bounds *bounds, const fwl_biomes_plan *plan, bool *is_possible) {
    const uint32_t count = bounds->sampler->world->recipe->biome_count;
    memset(is_possible, 0, count * sizeof *is_possible);
    for (uint32_t n = 0; n < count; n++) {
        const fwl_interval truth = bound_when(bounds, &plan->biomes[n]);
        is_possible[n] = !fwl_is_never(truth);
        if (fwl_is_always(truth)) {
            return;
        }
    }
    mark_bands(bounds, plan, is_possible);
}

fwl_interval fwl_bound_biome_height(fwl_bounds *bounds, const fwl_biome *biome) {
    const fwl_world *world = bounds->sampler->world;
    const fwl_interval own = fwl_bound_source(bounds, &biome->height);
    float ends[FWL_MAX_LANES] = {(float)own.low, (float)own.high};
    world->kernels->amplify((float)world->recipe->info.amplitude, FWL_MAX_LANES, ends);
    return (fwl_interval){fwl_min(ends[0], ends[1]), fwl_max(ends[0], ends[1])};
}
