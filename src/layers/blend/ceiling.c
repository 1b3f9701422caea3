// The blended height is a mean of the heights of the biomes nearby. It is greatest when the highest
// of those have all the weight that they can.
#include "layers/blend/ceiling.h"

#include "layers/biomes/presence.h"
#include "layers/biomes/specks.h"
#include "layers/blend/weights.h"

enum { WEIGHT_SAMPLES = 8, MOST_WEIGHED = 32 };

/// Weights are sampled only where the biomes' ceilings differ by more than this share of a side.
#define WORTH_WEIGHING 0.125
/// And only where they are then known to within this.
#define MOST_DRIFT 0.3

typedef struct blend_term {
    uint32_t biome;
    double height, weight; ///< At most.
} blend_term;

/// Per unit along one axis. The filtered weights of neighbouring lattice points differ by at most
/// the Gaussian's peak, and the slope of a B-spline is a mean of such differences.
static double steepest_weight(double radius) {
    fwl_blend_plan plan;
    fwl_plan_blend(&plan, radius, fwl_blend_spacing(radius, 0));
    double total = 0;
    for (uint32_t n = 0; n <= 2 * plan.gaussian.taps; n++) {
        total += plan.gaussian.weights[n];
    }
    return plan.gaussian.weights[plan.gaussian.taps] / total * FWL_UNIT / (double)plan.spacing;
}

/// `terms` run from the highest down.
static double greatest_mean(fwl_sampler *sampler, fwl_region region, blend_term *terms,
                            uint32_t count) {
    const int64_t step = (fwl_longer_side(region) - 1) / (WEIGHT_SAMPLES - 1) + 1;
    // Any place is within half a step of a sample along each axis.
    const double drift =
        (double)step * steepest_weight(sampler->world->recipe->info.blend_radius) + 0x1p-12;
    if (drift > MOST_DRIFT) {
        return terms[0].height;
    }
    const fwl_grid grid = {.x = (double)region.west,
                           .y = (double)region.south,
                           .step = (double)step,
                           .columns = WEIGHT_SAMPLES,
                           .rows = WEIGHT_SAMPLES};
    for (fwl_sweep sweep = fwl_start_sweep(sampler, &grid, 0); fwl_next_block(&sweep);) {
        for (blend_term *term = terms; term < terms + count; term++) {
            const float *weights = fwl_block_weight(sampler, term->biome);
            const double most = sampler->world->kernels->extent(weights, sampler->frame.count).high;
            term->weight = fwl_max(term->weight, most + drift);
        }
    }
    double mean = 0;
    double left = 1;
    for (const blend_term *term = terms; term < terms + count; term++) {
        const double weight = fwl_min(term->weight, left);
        mean += weight * term->height;
        left -= weight;
    }
    return mean;
}

double fwl_blend_ceiling(fwl_context *context, fwl_region region) {
    const fwl_recipe *recipe = context->world->recipe;
    const fwl_biomes_plan *plan = fwl_plan_of(recipe, &fwl_biomes_layer);
    // The Gaussian reaches a radius, and the spline that reads it two points further.
    const double radius = recipe->info.blend_radius;
    const int64_t reach = (int64_t)radius + 3 * fwl_blend_spacing(radius, 0) / FWL_UNIT;
    const int64_t drawn_reach = reach + fwl_speck_reach(recipe);
    bool is_possible[FWL_MAX_ITEMS];
    fwl_bounds bounds;
    fwl_open_bounds(&bounds, context, fwl_grow_region(region, drawn_reach));
    fwl_find_possible_biomes(&bounds, plan, is_possible);
    if (drawn_reach > 0) {
        fwl_open_bounds(&bounds, context, region);
    }
    blend_term terms[MOST_WEIGHED];
    uint32_t count = 0;
    fwl_interval all = FWL_NOTHING;
    for (uint32_t biome = 0; biome < recipe->biome_count; biome++) {
        if (!is_possible[biome]) {
            continue;
        }
        const fwl_interval own = fwl_bound_biome_height(&bounds, &plan->biomes[biome]);
        all = fwl_hull(all, own);
        uint32_t rank = count++;
        if (rank < MOST_WEIGHED) {
            for (; rank > 0 && terms[rank - 1].height < own.high; rank--) {
                terms[rank] = terms[rank - 1];
            }
            terms[rank] = (blend_term){biome, own.high, 0};
        }
    }
    // Heights are limited after they are mixed, so one at the limit may have been far past it.
    const double largest = fwl_max(-all.low, all.high);
    if (reach == 0 || largest >= FWL_LIMIT || count < 2 || count > MOST_WEIGHED ||
        all.high - terms[count - 1].height < WORTH_WEIGHING * (double)fwl_longer_side(region)) {
        return all.high;
    }
    const double rounding = largest * 0x1p-14;
    return fwl_min(greatest_mean(&context->sampler, region, terms, count) + rounding, all.high);
}
