// Reading a habitat, and testing ground against it.
#include "layers/ground/habitat.h"

#include "pipeline/channels.h"
#include "recipe/bounds.h"

const char *const fwl_habitat_names[] = {"land", "water", "shore", NULL};

static bool may_hold_given(const fwl_recipe *recipe, const fwl_tape *where, bool is_density,
                           uint32_t channel, fwl_interval values) {
    const fwl_known known = {recipe->trait_ranges, recipe->field_ranges, FWL_EVERYWHERE,
                             FWL_EVERYWHERE};
    const fwl_interval truth = fwl_bound_tape_given(where, &known, channel, values);
    return is_density ? truth.high > 0 : !fwl_is_never(truth);
}

/// Ground below the sea's level is always under water.
static bool needs_water(const fwl_recipe *recipe, const fwl_tape *where, bool is_density) {
    const fwl_interval dry_heights = {(float)recipe->info.sea_level, FWL_LIMIT};
    return !may_hold_given(recipe, where, is_density, FWL_CHANNEL_WATER, (fwl_interval){0, 0}) ||
           !may_hold_given(recipe, where, is_density, FWL_CHANNEL_HEIGHT, dry_heights);
}

void fwl_check_habitat(fwl_builder *builder, const fwl_json *object, const fwl_habitat *habitat,
                       const fwl_tape *where, bool is_density) {
    const fwl_recipe *recipe = builder->recipe;
    const fwl_json *depth = fwl_member(object, "water_depth");
    const fwl_json *rule = fwl_member(object, "where");
    if (depth && habitat->kind == FWL_ON_LAND) {
        fwl_reject_key(builder->reader, depth,
                       "nothing on land is under water; add \"habitat\": \"water\" or \"shore\"");
    } else if (depth && habitat->water_depth.high == 0 &&
               (habitat->kind == FWL_IN_WATER || !is_density)) {
        fwl_reject(builder->reader, depth, "this allows no water; raise the second depth");
    }
    if (fwl_reader_failed(builder->reader) || where->count == 0 ||
        recipe->topology.kind != FWL_PLANE ||
        !may_hold_given(recipe, where, is_density, FWL_CHANNEL_WATER,
                        (fwl_interval){0, FWL_LIMIT})) {
        return;
    }
    const fwl_interval wet = {fwl_max(habitat->water_depth.low, FLT_MIN),
                              fwl_max(habitat->water_depth.high, FLT_MIN)};
    if (habitat->kind == FWL_ON_LAND && needs_water(recipe, where, is_density)) {
        fwl_warn(builder->reader, rule,
                 "this holds only under water, where it cannot stand; add \"habitat\": \"water\"");
    } else if (habitat->kind == FWL_IN_WATER &&
               !may_hold_given(recipe, where, is_density, FWL_CHANNEL_WATER, wet)) {
        fwl_warn(builder->reader, rule, "this never holds in water%s, so none will stand",
                 depth ? " of that \"water_depth\"" : "");
    }
}

fwl_footing fwl_footing_on(fwl_sampler *sampler, const fwl_habitat *habitat, const float *tiles) {
    fwl_footing footing = {{sampler->world->recipe, fwl_block_water(sampler), tiles, NULL},
                           .habitat = habitat};
    if (habitat->kind == FWL_ON_SHORE) {
        footing.heights = fwl_block_height(sampler);
        footing.waters = fwl_block_waters(sampler);
        footing.slopes = sampler->is_sloped ? fwl_block_channel(sampler, FWL_CHANNEL_SLOPE) : NULL;
    }
    return footing;
}

fwl_footing fwl_block_footing(fwl_sampler *sampler, const fwl_habitat *habitat,
                              const fwl_tape *where) {
    fwl_footing footing = fwl_footing_on(sampler, habitat, NULL);
    footing.fitness = fwl_block_fitness(sampler, where);
    return footing;
}

bool fwl_is_near_shore(const fwl_footing *footing, uint32_t index, double reach) {
    FWL_ASSERT(footing->slopes);
    const double sea_level = footing->fitness.recipe->info.sea_level;
    const fwl_waters waters = footing->waters;
    // A river's edge runs on into the sea, where it is no shore.
    return (waters.shores && fabs((double)waters.shores[index]) <= reach &&
            waters.surfaces[index] > sea_level) ||
           fabs(footing->heights[index] - sea_level) < reach * footing->slopes[index];
}
