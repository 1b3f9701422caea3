// Reading what gives values: expressions, noise objects, inputs, and the clusters' noise.
#include "base/maths.h"
#include "base/number.h"
#include "recipe/keys.h"
#include "recipe/steps.h"
#include "recipe/work/prices.h"

enum { DEFAULT_CLUSTER_SCALE = 400, MEASURED_SAMPLE_WORK = 4 };

static void read_octaves(fwl_draft *draft, const fwl_json *object, double scale, fwl_noise *noise) {
    const double lacunarity = fwl_number_or(object, "lacunarity", 2);
    const uint32_t asked = (uint32_t)fwl_number_or(object, "octaves", 1);
    scale = fwl_number_or(object, "scale", scale);
    uint32_t count = 1;
    for (double finest = scale / lacunarity; count < asked && finest >= FWL_MIN_SCALE; count++) {
        finest /= lacunarity;
    }
    if (count < asked) {
        fwl_reject(draft->reader, fwl_member(object, "octaves"),
                   "the last octave's cells would be under 1/32 unit; use at most %u octaves at "
                   "scale %s",
                   (unsigned)count, fwl_format_number(scale).text);
    }
    fwl_plan_octaves(noise, scale, count, lacunarity, fwl_number_or(object, "gain", 0.5));
}

static void read_warp(fwl_draft *draft, const fwl_json *value, fwl_noise *noise) {
    const double amount = value ? fwl_number_or(value, "amount", value->number) : 0;
    fwl_noise *warp = amount > 0 ? fwl_arena_take(draft->reader->arena, 1, sizeof *warp) : NULL;
    if (warp) {
        warp->basis = FWL_BASIS_PERLIN;
        read_octaves(draft, value, noise->scale, warp);
        noise->warp = warp;
        noise->bent_octaves =
            (uint32_t)fwl_min(fwl_number_or(value, "bends", FWL_MAX_OCTAVES), noise->octave_count);
        noise->warp_amount = (float)(amount * FWL_UNIT);
    }
}

static bool distributed_alike(const fwl_noise *a, const fwl_noise *b) {
    bool alike =
        a->basis == b->basis && a->fractal == b->fractal && a->octave_count == b->octave_count;
    for (uint32_t n = 0; alike && n < a->octave_count; n++) {
        alike = a->octaves[n].amplitude == b->octaves[n].amplitude;
    }
    return alike;
}

/// The limit on reading is the same whether or not a measurement is reused.
/// @return false if reading has failed.
static bool afford_measuring(fwl_draft *draft, const fwl_json *object, const fwl_noise *noise) {
    const bool is_new = !draft->charged || !distributed_alike(draft->charged, noise);
    draft->charged = noise;
    // The default clusters have no place in the text, and cost little.
    return is_new && object
               ? fwl_afford_reading(
                     draft, object,
                     FWL_MEASURED_SAMPLES * (MEASURED_SAMPLE_WORK + fwl_price_octaves(noise)),
                     "spread fewer noises evenly, or give neighbouring ones the same octaves")
               : !fwl_reader_failed(draft->reader);
}

/// @return NULL if memory ran out.
static const fwl_distribution *measure(fwl_draft *draft, const fwl_noise *noise) {
    if (!draft->distribution) {
        draft->distribution =
            fwl_arena_take_buffer(draft->reader->scratch, 1, sizeof *draft->distribution);
    }
    if (draft->distribution && (!draft->measured || !distributed_alike(draft->measured, noise))) {
        const fwl_kernels *kernels = fwl_choose_kernels(FWL_ISA_BEST, draft->recipe->usable_isas);
        fwl_measure_distribution(kernels, noise, draft->distribution);
        draft->measured = noise;
    }
    return draft->distribution;
}

/// `previous` may be NULL, as may the result.
static const fwl_spread *find_spread(const fwl_recipe *previous, const fwl_noise *noise) {
    const uint32_t fields = previous ? previous->scope.fields.count : 0;
    for (uint32_t n = 0; previous && n < fields + previous->biome_count; n++) {
        const fwl_noise *other = n < fields ? previous->fields[n].source.noise
                                            : previous->biomes[n - fields].height.noise;
        if (other && other->spread && distributed_alike(other, noise)) {
            return other->spread;
        }
    }
    return NULL;
}

static bool is_even_already(const fwl_noise *noise) {
    return noise->basis == FWL_BASIS_CELL_VALUE && noise->octave_count == 1 &&
           noise->fractal == FWL_FRACTAL_FBM;
}

/// @return The nearest float on the side of `value` that `direction`, 1 or -1, points to.
static float round_towards(double value, double direction) {
    const float nearest = (float)value;
    if ((nearest - value) * direction >= 0) {
        return nearest;
    }
    // Just over half the gap to the next float, so that the sum rounds to it.
    const double nudge = fwl_max(fwl_max(nearest, -nearest) * 0x1.01p-24, 0x1p-149);
    return (float)(nearest + nudge * direction);
}

static void read_range(const fwl_json *value, fwl_noise *noise) {
    const fwl_interval range = fwl_range_or(value, -1, 1);
    noise->low = round_towards(range.low, 1);
    noise->high = round_towards(range.high, -1);
    if (noise->low > noise->high) {
        noise->low = noise->high = (float)range.low;
    }
}

static void spread_evenly(fwl_draft *draft, const fwl_json *object, fwl_noise *noise) {
    if (is_even_already(noise)) {
        return;
    }
    fwl_spread *spread = fwl_arena_take(draft->reader->arena, 1, sizeof *spread);
    if (!afford_measuring(draft, object, noise)) {
        return;
    }
    const fwl_spread *known = find_spread(draft->reader->options->previous, noise);
    if (known) {
        *spread = *known;
    } else if (measure(draft, noise)) {
        fwl_fit_spread(draft->distribution, spread);
    }
    noise->spread = spread;
}

static void read_noise(fwl_draft *draft, const fwl_json *object, fwl_noise *noise) {
    const fwl_json *cell = fwl_member(object, "cell");
    noise->basis = (fwl_basis)fwl_choice_or(&fwl_noise_section, object, "noise", 0);
    if (noise->basis == FWL_BASIS_CELL_DISTANCE) {
        noise->basis = (fwl_basis)(FWL_BASIS_CELL_DISTANCE +
                                   fwl_choice_or(&fwl_noise_section, object, "cell", 0));
    } else if (cell) {
        fwl_reject_key(draft->reader, cell, "\"cell\" is only for cellular noise; remove it");
    }
    noise->fractal =
        (fwl_fractal)fwl_choice_or(&fwl_noise_section, object, "fractal", FWL_FRACTAL_FBM);
    read_octaves(draft, object, 0, noise);
    read_warp(draft, fwl_member(object, "warp"), noise);
    read_range(fwl_member(object, "range"), noise);
    if (fwl_choice_or(&fwl_noise_section, object, "spread", 0) != 0) {
        spread_evenly(draft, object, noise);
    }
}

static uint32_t read_input(fwl_draft *draft, const fwl_json *object) {
    fwl_recipe *recipe = draft->recipe;
    const uint32_t index = recipe->input_names.count;
    const fwl_json *name = fwl_member(object, "input");
    fwl_add_label(draft, name, "input", &recipe->input_names);
    if (strchr(name->text, '=')) {
        fwl_reject(draft->reader, name,
                   "an input's name cannot hold \"=\", as it is supplied as NAME=FILE");
    }
    fwl_input *input = &recipe->inputs[index];
    *input = (fwl_input){.range = fwl_range_or(fwl_member(object, "range"), 0, 1),
                         .fallback = fwl_number_or(object, "default", 0),
                         .fade = fwl_number_or(object, "fade", 0),
                         .place = name->place};
    for (const fwl_json *item = fwl_member(object, "area")->first; item; item = item->next) {
        input->area[item->index] = item->number;
    }
    return index;
}

void fwl_read_tape(fwl_draft *draft, const fwl_json *value, fwl_tape *tape) {
    fwl_recipe *recipe = draft->recipe;
    if (!fwl_afford_expression(draft, value) ||
        !fwl_compile_expression(
            draft->reader,
            &(fwl_dialect){.scope = &recipe->scope, .is_on_ring = fwl_is_ring(recipe)}, value,
            tape)) {
        return;
    }
    bool counted[FWL_MAX_ITEMS] = {false};
    for (const fwl_step *step = tape->steps; step < tape->steps + tape->count; step++) {
        if (step->kind == FWL_STEP_FIELD && !counted[step->index]) {
            counted[step->index] = true;
            recipe->fields[step->index].users++;
        }
    }
}

static void read_shapes(fwl_draft *draft, const fwl_json *object, fwl_source *source) {
    fwl_shapes *shapes = fwl_arena_take(draft->reader->arena, 1, sizeof *shapes);
    if (!shapes) {
        return;
    }
    const fwl_json *width = fwl_member(object, "width");
    *shapes =
        (fwl_shapes){.are_streaks = fwl_choice_or(&fwl_shape_section, object, "shape", 0) != 0,
                     .spacing = (uint32_t)fwl_number_or(object, "spacing", 0),
                     .chance = fwl_number_or(object, "chance", 1),
                     .bend = fwl_number_or(object, "bend", 0.5),
                     .reach = fwl_number_or(object, "reach", 1),
                     .size = fwl_range_or(fwl_member(object, "size"), 0, 0),
                     .width = fwl_range_or(width, 4, 4)};
    shapes->radius = 0.7 * shapes->size.high + (shapes->are_streaks ? shapes->width.high / 2 : 0);
    const double widest =
        fwl_max(fwl_max(shapes->size.high, shapes->reach), width ? shapes->width.high : 0);
    if (width && !shapes->are_streaks) {
        fwl_reject_key(draft->reader, width,
                       "\"width\" is only for streaks; a patch's is its \"size\"");
    } else if (widest > shapes->spacing) {
        fwl_reject(draft->reader, fwl_member(object, "spacing"),
                   "the spacing must be at least the size, the width and the reach: %s",
                   fwl_format_number(widest).text);
    }
    if (fwl_member(object, "where")) {
        fwl_read_tape(draft, fwl_member(object, "where"), &source->tape);
    }
    source->kind = FWL_FROM_SHAPES;
    source->shapes = shapes;
}

void fwl_read_source(fwl_draft *draft, const fwl_json *value, uint64_t stream, fwl_source *source) {
    static const fwl_step zero = {.kind = FWL_STEP_NUMBER};
    *source = (fwl_source){.kind = FWL_FROM_TAPE, .stream = stream};
    if (!value) {
        source->tape = (fwl_tape){&zero, 1};
    } else if (value->type != FWL_JSON_OBJECT) {
        fwl_read_tape(draft, value, &source->tape);
    } else if (fwl_member(value, "displacement")) {
        fwl_read_midpoint(draft, value, source);
    } else if (fwl_member(value, "shape")) {
        read_shapes(draft, value, source);
    } else if (fwl_member(value, "input")) {
        source->kind = FWL_FROM_INPUT;
        source->input = read_input(draft, value);
    } else {
        fwl_noise *noise = fwl_arena_take(draft->reader->arena, 1, sizeof *noise);
        if (noise) {
            read_noise(draft, value, noise);
            source->kind = FWL_FROM_NOISE;
            source->noise = noise;
        }
    }
}

void fwl_read_clusters(fwl_draft *draft, const fwl_json *object, bool are_used) {
    fwl_noise *noise = &draft->recipe->clusters;
    noise->basis = (fwl_basis)fwl_choice_or(&fwl_noise_section, object, "noise", FWL_BASIS_VALUE);
    if (noise->basis == FWL_BASIS_CELL_DISTANCE) {
        noise->basis = FWL_BASIS_CELL_VALUE;
    }
    read_octaves(draft, object, DEFAULT_CLUSTER_SCALE, noise);
    read_warp(draft, fwl_member(object, "warp"), noise);
    if (noise->basis == FWL_BASIS_CELL_VALUE && noise->octave_count > 1) {
        fwl_reject(draft->reader, fwl_member(object, "octaves"),
                   "cellular clusters have one octave; give \"warp\" octaves for rougher borders");
    }
    if (draft->cluster_field) {
        *draft->cluster_field = *noise;
        draft->cluster_field->high = 1;
        spread_evenly(draft, object, draft->cluster_field);
    }
    if (!are_used || is_even_already(noise)) {
        return;
    }
    fwl_quantiles *quantiles = fwl_arena_take(draft->reader->arena, 1, sizeof *quantiles);
    if (!afford_measuring(draft, object, noise)) {
        return;
    }
    const fwl_recipe *previous = draft->reader->options->previous;
    if (previous && previous->cluster_quantiles && distributed_alike(&previous->clusters, noise)) {
        *quantiles = *previous->cluster_quantiles;
    } else if (measure(draft, noise)) {
        fwl_find_quantiles(draft->distribution, quantiles);
    }
    draft->recipe->cluster_quantiles = quantiles;
}
