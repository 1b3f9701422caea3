// Overlays: biomes laid over the others, which may hand a new height on.
#include "layers/biomes/specks.h"
#include "layers/overlays/specks.h"
#include "pipeline/channels.h"
#include "pipeline/cost.h"
#include "pipeline/region_bounds.h"

extern const fwl_layer fwl_overlays_layer;

/// The plan. Overlay n is the biome that many after the last base biome.
typedef struct overlay_list {
    uint32_t count;
    struct overlay {
        fwl_tape rule, height; ///< The second is empty if it keeps the height.
    } * at;
} overlay_list;

// clang-format off
static FWL_SECTION(OVERLAY, "overlay",
    FWL_NAME_KEY("Unique among biomes and overlays."),
    {"when", FWL_TAKES_EXPRESSION, FWL_KEY_REQUIRED, .summary = "Where it lies. The first match wins."},
    {"height", FWL_TAKES_NUMBER | FWL_TAKES_EXPRESSION,
     .summary = "The new height, in final units; by default `height`, the one beneath."},
    FWL_LOOK_KEYS);

static FWL_SECTION(KEYS, NULL,
    {"overlays", FWL_TAKES_LIST, .section = &OVERLAY,
     .summary = "Special biomes laid over the others. Their indices follow the biomes'."});
// clang-format on

static void read_layer(fwl_builder *builder, const fwl_json *list, void *own) {
    enum { BENEATH = FWL_HEIGHT | FWL_WATER | FWL_OTHER };
    overlay_list *plan = own;
    plan->count = list->count;
    plan->at = fwl_keep(builder, list->count, sizeof *plan->at);
    FWL_EACH(object, plan->at ? list : NULL) {
        struct overlay *overlay = &plan->at[object->index];
        fwl_definition *entry = fwl_read_entry(builder, FWL_KIND_BIOME, object);
        entry->flags = FWL_ENTRY_OVERLAY;
        entry->data = &overlay->rule;
        fwl_read_rule(builder, fwl_member(object, "when"), BENEATH, &overlay->rule);
        fwl_read_rule(builder, fwl_member(object, "height"), BENEATH, &overlay->height);
    }
}

static void price_sample(fwl_pricing *pricing, const void *own) {
    const overlay_list *plan = own;
    double steps = 0;
    for (uint32_t n = 0; n < plan->count; n++) {
        steps += FWL_DOUBLE_STEP + fwl_price_tape(&plan->at[n].rule) +
                 fwl_price_tape(&plan->at[n].height);
    }
    fwl_charge(&pricing->sample, steps, "overlays", "use fewer overlays, or shorter rules");
}

static void price_specks(const fwl_recipe *recipe, double side, double margin, fwl_cost *cost) {
    fwl_charge(cost, fwl_tiles_round_specks(recipe, side + 2 * margin) * recipe->work.sample,
               "smallest_patch", "lower it, or use simpler fields and overlays");
}

/// Each sample draws a square round it, on the finished ground beneath the overlays.
static double price_scattered_specks(const fwl_recipe *recipe, double side, double step,
                                     double heights) {
    (void)heights;
    const double square = FWL_SPECK_CELL_SIDE + sqrt(recipe->smallest_patch);
    return recipe->smallest_patch > 1
               ? fwl_squared(side * fwl_min(square, step)) * recipe->work.sample
               : 0;
}

/// Tries bounds on the rule's fields, and then on its first channel too, such as the distance to a
/// river.
static bool may_match(fwl_sampler *sampler, const fwl_tape *rule) {
    if (!fwl_may_hold(sampler, rule)) {
        return false;
    }
    const fwl_frame *frame = &sampler->frame;
    for (const fwl_step *step = rule->steps; step < rule->steps + rule->count; step++) {
        if (step->kind == FWL_STEP_CHANNEL) {
            const fwl_interval values = sampler->world->kernels->extent(
                fwl_block_channel(sampler, step->index), frame->count);
            const fwl_known known = fwl_known_of(frame);
            return !fwl_is_never(fwl_bound_tape_given(rule, &known, step->index, values));
        }
    }
    return true;
}

/// @return `biomes`, or `own`.
static const float *apply_rules(fwl_sampler *sampler, const float *biomes, float *own) {
    const fwl_recipe *recipe = sampler->world->recipe;
    const fwl_kernels *kernels = sampler->world->kernels;
    const overlay_list *plan = fwl_plan_of(recipe, &fwl_overlays_layer);
    // From the last, so that the first match wins.
    for (uint32_t n = plan->count; n-- > 0;) {
        if (!may_match(sampler, &plan->at[n].rule)) {
            continue;
        }
        const float *conditions = fwl_run_rule(sampler, &plan->at[n].rule);
        float index[FWL_MAX_LANES];
        kernels->fill((float)(recipe->biome_count + n), kernels->lanes, index);
        kernels->operate(&(fwl_operation){.op = FWL_OP_IF,
                                          .count = sampler->frame.count,
                                          .operands = {conditions, index, biomes},
                                          .index_masks = {UINT32_MAX, 0, UINT32_MAX},
                                          .results = own});
        biomes = own;
    }
    return biomes;
}

static const float *draw_on_stage(fwl_speck_finder *finder) {
    // The stage draws no tiles, so their plane is free.
    fwl_sampler *stage = finder->stage;
    return apply_rules(stage, fwl_block_biomes(stage), stage->tiling->tiles.values);
}

static void *create_finder(fwl_context *context, const void *plan) {
    (void)plan;
    return fwl_create_overlay_finder(context, &fwl_overlays_layer, draw_on_stage);
}

static const float *lay_biomes(fwl_sampler *sampler, const float *before) {
    fwl_plane *own = (fwl_plane *)fwl_sampler_state(sampler, &fwl_overlays_layer) + FWL_BIOMES;
    if (!fwl_removes_specks(sampler)) {
        return apply_rules(sampler, before, own->values);
    }
    fwl_speck_finder *finder = fwl_context_state(sampler->context, &fwl_overlays_layer);
    const fwl_samples *samples = &sampler->frame.samples;
    // At any step, approximate heights may differ from those that the finder draws on.
    if (sampler->finest_detail == 0 && fwl_are_tiles(samples)) {
        fwl_settle_tiles(finder, samples,
                         fwl_edit_plane(sampler, apply_rules(sampler, before, own->values), own));
    } else {
        fwl_settle_samples(finder, samples, own->values);
    }
    return own->values;
}

static bool may_cover(fwl_sampler *sampler, uint32_t biome, const fwl_tape *rule) {
    return fwl_removes_specks(sampler)
               ? fwl_overlay_may_cover(fwl_context_state(sampler->context, &fwl_overlays_layer),
                                       biome, &sampler->frame.samples)
               : fwl_may_hold(sampler, rule);
}

static const float *move_ground(fwl_sampler *sampler, const float *before) {
    const fwl_recipe *recipe = sampler->world->recipe;
    const overlay_list *plan = fwl_plan_of(recipe, &fwl_overlays_layer);
    fwl_plane *planes = fwl_sampler_state(sampler, &fwl_overlays_layer);
    float *heights = NULL;
    for (uint32_t n = 0; n < plan->count; n++) {
        const uint32_t biome = recipe->biome_count + n;
        if (plan->at[n].height.count == 0 || !may_cover(sampler, biome, &plan->at[n].rule)) {
            continue;
        }
        const float *biomes = fwl_run_through(sampler, FWL_BIOMES, &fwl_overlays_layer);
        const float *own = fwl_run_rule(sampler, &plan->at[n].height);
        heights = heights ? heights : fwl_edit_plane(sampler, before, &planes[FWL_HEIGHTS]);
        for (uint32_t i = 0; i < sampler->frame.count; i++) {
            // Adding 0 turns -0 into 0, as in the base height.
            heights[i] = biomes[i] == (float)biome ? own[i] + 0 : heights[i];
        }
    }
    if (!heights) {
        return before;
    }
    fwl_keep_banks(sampler, heights, heights);
    return heights;
}

static double find_ceiling(fwl_context *context, fwl_region region) {
    const overlay_list *plan = fwl_plan_of(context->world->recipe, &fwl_overlays_layer);
    const double beneath = fwl_ceiling_before(context, &fwl_overlays_layer, region);
    const int64_t reach = fwl_overlay_reach(context->world->recipe);
    const fwl_region near = fwl_grow_region(region, reach);
    // A rule that holds nearby, on ground of any height, may cover a speck here.
    const double ground = reach > 0 ? FWL_LIMIT : beneath;
    double ceiling = beneath;
    fwl_bounds bounds;
    fwl_open_bounds(&bounds, context, near);
    for (uint32_t n = 0; n < plan->count && ceiling < FWL_LIMIT; n++) {
        const struct overlay *own = &plan->at[n];
        if (own->height.count > 0 && !fwl_is_never(fwl_bound_rule(&bounds, &own->rule, ground))) {
            ceiling = fwl_max(ceiling, fwl_bound_rule(&bounds, &own->height, beneath).high);
        }
    }
    return ceiling;
}

const fwl_layer fwl_overlays_layer = {
    .name = "overlays",
    .switch_key = "overlays",
    .keys = &KEYS,
    .topologies = FWL_PLANE,
    .refusal = "each segment holds one biome; vary its ground with \"strata\"",
    .reads = {&fwl_biomes_layer},
    .reach = "its own position; with `smallest_patch`, the patches round it",
    .samples = &fwl_overlays_layer,
    .samples_before_itself = true,
    .sampling_key = "smallest_patch",
    .price_sample = price_sample,
    .price_area = price_specks,
    .price_grid = price_scattered_specks,
    .plan_bytes = sizeof(overlay_list),
    .read = read_layer,
    .create_for_context = create_finder,
    .plane_count = FWL_CHAINS,
    .steps = {[FWL_HEIGHTS] = move_ground, [FWL_BIOMES] = lay_biomes},
    .ceiling = find_ceiling,
};
