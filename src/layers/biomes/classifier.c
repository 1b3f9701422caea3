// Giving each sample its biome, without running the rules that cannot match.
#include "layers/biomes/classifier.h"

#include "base/maths.h"
#include "pipeline/sampler.h"
#include "recipe/bounds.h"

/// A shortlist serves this many times the width of the frame that it was made for, and this many
/// units, to each side.
#define REGION_GROWTH 4
#define REGION_MARGIN 1024

#define NO_BIOME (-1.0F)

void fwl_classifier_create(fwl_classifier *classifier, fwl_sampler *sampler,
                           const fwl_biomes_plan *plan) {
    *classifier = (fwl_classifier){plan, fwl_world_state(sampler->world, &fwl_biomes_layer),
                                   .x = {1, -1}, .y = {1, -1}};
    classifier->shortlist =
        fwl_arena_take(sampler->arena, sampler->world->recipe->biome_count, sizeof(uint16_t));
    classifier->scratch = fwl_arena_take_buffer(sampler->arena, 1, sizeof(fwl_plane));
    classifier->block = fwl_arena_take_buffer(sampler->arena, 1, sizeof(fwl_plane));
}

static fwl_interval grow(fwl_interval interval) {
    const double margin = (interval.high - interval.low) * REGION_GROWTH + REGION_MARGIN;
    return (fwl_interval){interval.low - margin, interval.high + margin};
}

/// A region far larger than the frame would keep rules that a new shortlist could drop.
static bool serves(fwl_interval region, fwl_interval wanted) {
    const fwl_interval ideal = grow(wanted);
    return region.low <= wanted.low && wanted.high <= region.high &&
           region.high - region.low <= 16 * (ideal.high - ideal.low);
}

static void update_shortlist(fwl_classifier *classifier, const fwl_world *world, fwl_interval x,
                             fwl_interval y) {
    if (serves(classifier->x, x) && serves(classifier->y, y)) {
        return;
    }
    const fwl_recipe *recipe = world->recipe;
    classifier->x = grow(x);
    classifier->y = grow(y);
    classifier->shortlist_length = 0;
    const fwl_known known = {world->traits, recipe->field_ranges, classifier->x, classifier->y};
    for (uint32_t biome = 0; biome < recipe->biome_count; biome++) {
        const fwl_tape *rule = &classifier->plan->biomes[biome].rule;
        if (rule->count > 0 && !fwl_is_never(fwl_bound_tape(rule, &known))) {
            classifier->shortlist[classifier->shortlist_length++] = (uint16_t)biome;
        }
    }
}

/// Measures the rule's fields in turn, and no more of them than it takes to decide.
static fwl_interval bound_rule(fwl_frame *frame, const fwl_tape *rule, const fwl_known *known) {
    const fwl_step *end = rule->steps + rule->count;
    for (const fwl_step *step = rule->steps; step < end; step++) {
        if (step->kind == FWL_STEP_FIELD) {
            fwl_bound_field_cheaply(frame, step->index);
        }
    }
    bool has_any = false;
    for (const fwl_step *step = rule->steps; step < end; step++) {
        if (step->kind != FWL_STEP_FIELD) {
            continue;
        }
        if (has_any && !fwl_has_field(frame, step->index)) {
            const fwl_interval truth = fwl_bound_tape(rule, known);
            if (fwl_is_never(truth) || fwl_is_always(truth)) {
                return truth;
            }
        }
        fwl_measure_field(frame, step->index);
        has_any = true;
    }
    return fwl_bound_tape(rule, known);
}

/// Gives all that is left to one biome. `untouched` says that `biomes` holds nothing yet.
static void claim_rest(const fwl_frame *frame, float biome, bool untouched, float *biomes) {
    const fwl_kernels *kernels = frame->world->kernels;
    if (untouched) {
        kernels->fill(biome, frame->count, biomes);
    } else {
        kernels->claim_bands(biomes, &(fwl_band){0, biome}, 1, frame->count, biomes);
    }
}

static void claim_clusters(fwl_classifier *classifier, const fwl_frame *frame, bool untouched,
                           float *biomes) {
    const fwl_bands *bands = classifier->bands;
    const fwl_kernels *kernels = frame->world->kernels;
    float *noise = classifier->scratch->values;
    uint32_t first = 0;
    uint32_t last = 0;
    if (bands->count > 1) {
        const fwl_noise_tools tools = fwl_tools_of(frame);
        fwl_sum_noise(&tools, &classifier->plan->clusters, bands->stream, &frame->samples, noise);
        const fwl_interval extent = kernels->extent(noise, frame->count);
        first = fwl_band_of(bands, extent.low);
        last = fwl_band_of(bands, extent.high);
    }
    if (first == last) {
        claim_rest(frame, bands->bands[first].biome, untouched, biomes);
        return;
    }
    if (untouched) {
        kernels->fill(NO_BIOME, frame->count, biomes);
    }
    kernels->claim_bands(noise, bands->bands + first, last - first + 1, frame->count, biomes);
}

void fwl_classify(fwl_classifier *classifier, fwl_frame *frame, float *biomes) {
    const fwl_world *world = frame->world;
    const fwl_known known = fwl_known_of(frame);
    update_shortlist(classifier, world, known.x, known.y);
    bool untouched = true;
    for (uint32_t n = 0; n < classifier->shortlist_length; n++) {
        const uint32_t biome = classifier->shortlist[n];
        const fwl_tape *rule = &classifier->plan->biomes[biome].rule;
        const fwl_interval truth = bound_rule(frame, rule, &known);
        if (fwl_is_never(truth)) {
            continue;
        }
        if (fwl_is_always(truth)) {
            claim_rest(frame, (float)biome, untouched, biomes);
            return;
        }
        if (untouched) {
            world->kernels->fill(NO_BIOME, frame->count, biomes);
            untouched = false;
        }
        float *conditions = classifier->scratch->values;
        fwl_run_tape(frame, rule, conditions);
        if (!world->kernels->claim(conditions, (float)biome, frame->count, biomes)) {
            return;
        }
    }
    claim_clusters(classifier, frame, untouched, biomes);
}
