// The land that a climate with no `height` sees: the biomes' own heights, unblended, as they would
// lie without the biomes that the climate places. The climate names the field, and this fills it
// in.
#include "layers/biomes/classifier.h"
#include "layers/biomes/presence.h"
#include "layers/fields/sources.h"
#include "pipeline/sampler.h"

extern const fwl_layer fwl_broad_height_layer;

typedef struct broad_plan {
    /// The recipe's, less each rule and height that needs this field. Without any, if the climate
    /// has its own `height`.
    fwl_biomes_plan biomes;
    fwl_layer_source source;
} broad_plan;

typedef struct broad_state {
    fwl_classifier classifier;
    fwl_plane *own_heights;
} broad_state;

static bool is_left_level(const fwl_source *height) {
    return height->kind == FWL_FROM_TAPE && height->tape.count == 0;
}

static void sample_broad_heights(fwl_frame *frame, float *heights) {
    const fwl_recipe *recipe = frame->world->recipe;
    broad_state *state = fwl_sampler_state(frame->scratch->sampler, &fwl_broad_height_layer);
    float *biomes = state->classifier.block->values;
    float *own = state->own_heights->values;
    bool is_present[FWL_MAX_ITEMS] = {false};
    fwl_classify(&state->classifier, frame, biomes);
    for (uint32_t i = 0; i < frame->count; i++) {
        is_present[(uint32_t)biomes[i]] = true;
    }
    for (uint32_t biome = 0; biome < recipe->biome_count; biome++) {
        if (!is_present[biome]) {
            continue;
        }
        const fwl_source *source = &state->classifier.plan->biomes[biome].height;
        if (is_left_level(source)) {
            frame->world->kernels->fill((float)recipe->info.sea_level, frame->count, own);
        } else {
            fwl_sample_source(frame, source, own);
            frame->world->kernels->amplify((float)recipe->info.amplitude, frame->count, own);
        }
        for (uint32_t i = 0; i < frame->count; i++) {
            if (biomes[i] == (float)biome) {
                heights[i] = own[i];
            }
        }
    }
}

static fwl_interval bound_broad_heights(fwl_bounds *bounds) {
    const fwl_recipe *recipe = bounds->sampler->world->recipe;
    const broad_plan *plan = fwl_plan_of(recipe, &fwl_broad_height_layer);
    const double sea_level = fwl_round_to_float(recipe->info.sea_level);
    bool is_possible[FWL_MAX_ITEMS];
    fwl_find_possible_biomes(bounds, &plan->biomes, is_possible);
    fwl_interval all = FWL_NOTHING;
    for (uint32_t n = 0; n < recipe->biome_count; n++) {
        const fwl_biome *biome = &plan->biomes.biomes[n];
        if (is_possible[n]) {
            all = fwl_hull(all, is_left_level(&biome->height)
                                    ? (fwl_interval){sea_level, sea_level}
                                    : fwl_bound_biome_height(bounds, biome));
        }
    }
    return all;
}

static bool uses_any(const fwl_tape *tape, const bool *fields) {
    bool uses = false;
    for (uint32_t n = 0; n < tape->count; n++) {
        uses |= tape->steps[n].kind == FWL_STEP_FIELD && fields[tape->steps[n].index];
    }
    return uses;
}

/// Marks each field that uses a marked one, and every shape if `with_shapes`.
/// @return Whether a shape is marked.
static bool mark_users(const fwl_recipe *recipe, bool with_shapes, bool *marked) {
    bool has_shape = false;
    for (uint32_t n = 0; n < recipe->scope.fields.count; n++) {
        const uint32_t field = recipe->field_order[n];
        const fwl_source *source = &recipe->fields[field].source;
        const bool is_shape = source->kind == FWL_FROM_SHAPES;
        marked[field] |= uses_any(&source->tape, marked) || (is_shape && with_shapes);
        has_shape |= is_shape && marked[field];
    }
    return has_shape;
}

static void leave_out_circular(fwl_builder *builder, uint32_t field, fwl_biome *biomes) {
    const fwl_recipe *recipe = builder->recipe;
    bool is_circular[FWL_MAX_ITEMS] = {false};
    is_circular[field] = true;
    // A shape's `where` cannot depend on another shape.
    if (mark_users(recipe, false, is_circular)) {
        mark_users(recipe, true, is_circular);
    }
    bool has_rest = false;
    FWL_EACH(object, fwl_member(builder->document, "biomes")) {
        fwl_biome *biome = &biomes[object->index];
        has_rest |= biome->weight.high > 0;
        const bool is_left_out = uses_any(&biome->rule, is_circular);
        const bool takes_rest = !has_rest && object->index + 1 == recipe->biome_count;
        biome->rule = is_left_out ? (fwl_tape){0} : biome->rule;
        if (!uses_any(&biome->height.tape, is_circular)) {
            continue;
        }
        biome->height.tape = (fwl_tape){0};
        if (!is_left_out || takes_rest) {
            fwl_warn(builder->reader, fwl_member(object, "height"),
                     "this height depends on the climate, so the climate takes it as the sea's "
                     "level, with no rain shadow; give \"climate\" a \"height\"");
        }
    }
}

static double price_broad_height(fwl_recipe *recipe, const fwl_biomes_plan *plan) {
    fwl_pricing pricing = {.recipe = recipe};
    for (uint32_t n = 0; n < recipe->scope.fields.count; n++) {
        const uint32_t field = recipe->field_order[n];
        pricing.fields[field] = fwl_price_source(&pricing, &recipe->fields[field].source);
    }
    bool marked[FWL_MAX_ITEMS] = {false};
    double steps = fwl_price_noise(&plan->clusters);
    for (const fwl_biome *biome = plan->biomes; biome < plan->biomes + recipe->biome_count;
         biome++) {
        steps += 3 * FWL_FLOAT_STEP + fwl_price_tape(&biome->rule) +
                 fwl_price_source(&pricing, &biome->height);
        fwl_mark_fields(&biome->rule, marked);
        fwl_mark_fields(&biome->height.tape, marked);
    }
    return steps + fwl_price_fields(&pricing, marked);
}

static void read_layer(fwl_builder *builder, const fwl_json *climate, void *own) {
    broad_plan *plan = own;
    fwl_recipe *recipe = builder->recipe;
    const fwl_biomes_plan *all = fwl_plan_of(recipe, &fwl_biomes_layer);
    fwl_biome *biomes = fwl_member(climate, "height")
                            ? NULL
                            : fwl_keep(builder, recipe->biome_count, sizeof *biomes);
    if (!biomes) {
        return;
    }
    const uint32_t field = fwl_names_find(&recipe->scope.fields, "broad_height");
    fwl_source *source = &recipe->fields[field].source;
    memcpy(biomes, all->biomes, recipe->biome_count * sizeof *biomes);
    leave_out_circular(builder, field, biomes);
    plan->biomes = (fwl_biomes_plan){biomes, all->clusters, all->quantiles};
    plan->source =
        (fwl_layer_source){sample_broad_heights, source->layer->range,
                           price_broad_height(recipe, &plan->biomes), bound_broad_heights};
    source->layer = &plan->source;
}

static void *create_state(fwl_sampler *sampler, const void *own) {
    const broad_plan *plan = own;
    broad_state *state = fwl_arena_take(sampler->arena, 1, sizeof *state);
    if (state && plan->biomes.biomes) {
        fwl_classifier_create(&state->classifier, sampler, &plan->biomes);
        state->own_heights = fwl_arena_take_buffer(sampler->arena, 1, sizeof(fwl_plane));
    }
    return state;
}

const fwl_layer fwl_broad_height_layer = {
    .name = "broad_height",
    .switch_key = "climate",
    .topologies = FWL_PLANE,
    .reads = {&fwl_biomes_layer},
    .reach = "its own position",
    .joins_earlier_stage = true,
    .plan_bytes = sizeof(broad_plan),
    .read = read_layer,
    .create_for_sampler = create_state,
};
