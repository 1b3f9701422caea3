// Reading and pricing what gives values: expressions, noises, inputs and shapes.
#include "layers/fields/sources.h"

#include "base/number.h"
#include "layers/fields/measure.h"
#include "layers/fields/primitives.h"
#include "pipeline/channels.h"

#define INPUT_SAMPLE 80.0
#define MIDPOINT_SAMPLE 60.0
#define SHAPE_DRAW 100.0

static void plan_octaves(fwl_builder *builder, const fwl_json *object, const fwl_noise_keys *keys,
                         fwl_noise *noise) {
    uint32_t count = 1;
    for (double finest = keys->scale / keys->lacunarity;
         count < keys->octaves && finest >= FWL_MIN_SCALE; count++) {
        finest /= keys->lacunarity;
    }
    if (count < keys->octaves) {
        fwl_reject(builder->reader, fwl_member(object, "octaves"),
                   "the last octave's cells would be under 1/32 unit; use at most %u octaves at "
                   "scale %s",
                   (unsigned)count, fwl_format_number(keys->scale).text);
    }
    fwl_plan_octaves(noise, keys->scale, count, keys->lacunarity, keys->gain);
}

void fwl_read_octaves(fwl_builder *builder, const fwl_json *object, const fwl_noise_keys *keys,
                      fwl_noise *noise) {
    const fwl_json *value = fwl_member(object, "warp");
    plan_octaves(builder, object, keys, noise);
    fwl_noise_keys of_warp = {
        .amount = value ? value->number : 0, .scale = noise->scale, .bends = noise->octave_count};
    fwl_read_keys(&fwl_warp_section, value, &of_warp);
    fwl_noise *warp = of_warp.amount > 0 ? fwl_keep(builder, 1, sizeof *warp) : NULL;
    if (warp) {
        warp->basis = FWL_BASIS_PERLIN;
        warp->dimensions = noise->dimensions;
        plan_octaves(builder, value, &of_warp, warp);
        noise->warp = warp;
        noise->bent_octaves = fwl_min_u32(of_warp.bends, noise->octave_count);
        noise->warp_amount = (float)(of_warp.amount * FWL_UNIT);
    }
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

static void read_noise(fwl_builder *builder, const fwl_json *object, fwl_noise *noise) {
    const fwl_json *cell = fwl_member(object, "cell");
    fwl_noise_keys keys = {0};
    fwl_read_keys(&fwl_noise_section, object, &keys);
    if (cell && keys.noise != FWL_BASIS_CELL_DISTANCE) {
        fwl_reject_key(builder->reader, cell, "\"cell\" is only for cellular noise; remove it");
    }
    if (keys.dimensions == 3 && keys.noise == FWL_BASIS_SIMPLEX) {
        fwl_reject(builder->reader, fwl_member(object, "dimensions"),
                   "simplex noise has only two dimensions; use \"perlin\"");
    } else if (keys.dimensions == 3 && builder->recipe->field_order) {
        fwl_reject(builder->reader, fwl_member(object, "dimensions"),
                   "a height is seen from above, so it has two dimensions; only a field can "
                   "have three");
    }
    noise->dimensions = keys.dimensions;
    noise->basis = (fwl_basis)(keys.noise + keys.cell);
    noise->fractal = (fwl_fractal)keys.fractal;
    fwl_read_octaves(builder, object, &keys, noise);
    noise->low = round_towards(keys.range.low, 1);
    noise->high = round_towards(keys.range.high, -1);
    if (noise->low > noise->high) {
        noise->low = noise->high = (float)keys.range.low;
    }
    if (keys.spread) {
        fwl_spread_evenly(builder, object, noise);
    }
}

static void read_input(fwl_builder *builder, const fwl_json *object, fwl_input *input) {
    const fwl_json *name = fwl_member(object, "input");
    fwl_definition *entry = fwl_read_label(builder, FWL_KIND_INPUT, name);
    if (strchr(name->text, '=')) {
        fwl_reject(builder->reader, name,
                   "an input's name cannot hold \"=\", as it is supplied as NAME=FILE");
    }
    fwl_read_keys(&fwl_input_section, object, input);
    FWL_EACH(item, fwl_member(object, "area")) {
        input->area[item->index] = item->number;
    }
    *entry = (fwl_definition){
        .place = name->place, .value = input->fallback, .range = input->range, .data = input};
}

void fwl_read_tape(fwl_builder *builder, const fwl_json *value, fwl_tape *tape) {
    bool is_used[FWL_MAX_ITEMS] = {false};
    fwl_read_rule(builder, value, 0, tape);
    fwl_mark_fields(tape, is_used);
    for (uint32_t n = 0; n < builder->recipe->scope.fields.count; n++) {
        builder->recipe->fields[n].users += is_used[n];
    }
}

static void read_shapes(fwl_builder *builder, const fwl_json *object, fwl_shapes *shapes) {
    const fwl_json *width = fwl_member(object, "width");
    fwl_read_keys(&fwl_shape_section, object, shapes);
    shapes->radius = 0.7 * shapes->size.high + (shapes->are_streaks ? shapes->width.high / 2 : 0);
    const double widest =
        fwl_max(fwl_max(shapes->size.high, shapes->reach), width ? shapes->width.high : 0);
    if (width && !shapes->are_streaks) {
        fwl_reject_key(builder->reader, width,
                       "\"width\" is only for streaks; a patch's is its \"size\"");
    } else if (widest > shapes->spacing) {
        fwl_reject(builder->reader, fwl_member(object, "spacing"),
                   "the spacing must be at least the size, the width and the reach: %s",
                   fwl_format_number(widest).text);
    }
}

static void read_midpoint(const fwl_json *object, fwl_midpoint *midpoint) {
    midpoint->subdivisions = -1;
    fwl_read_keys(&fwl_midpoint_section, object, midpoint);
    double range = midpoint->displacement;
    for (size_t depth = 0; depth < FWL_MAX_MIDPOINT_SUBDIVISIONS; depth++) {
        // Smaller moves would be subnormal in the kernel, which is slow.
        midpoint->ranges[depth] = range < 0x1p-60 ? 0 : (float)range;
        range *= midpoint->gain;
    }
}

void fwl_read_source(fwl_builder *builder, const fwl_json *value, uint64_t stream,
                     fwl_source *source) {
    *source = (fwl_source){.kind = FWL_FROM_TAPE, .stream = stream};
    if (!value || value->type != FWL_JSON_OBJECT) {
        fwl_read_tape(builder, value, &source->tape);
        return;
    }
    union {
        fwl_midpoint midpoint;
        fwl_shapes shapes;
        fwl_primitive primitive;
        fwl_input input;
        fwl_noise noise;
    } *plan = fwl_keep(builder, 1, sizeof *plan);
    if (!plan) {
        return;
    }
    if (fwl_member(value, "displacement")) {
        *source = (fwl_source){FWL_FROM_MIDPOINT, .midpoint = &plan->midpoint, .stream = stream};
        read_midpoint(value, &plan->midpoint);
    } else if (fwl_member(value, "shape")) {
        *source = (fwl_source){FWL_FROM_SHAPES, .shapes = &plan->shapes, .stream = stream};
        read_shapes(builder, value, &plan->shapes);
        fwl_read_tape(builder, fwl_member(value, "where"), &source->tape);
    } else if (fwl_member(value, "input")) {
        *source =
            (fwl_source){FWL_FROM_INPUT, .input = fwl_count_of(builder->recipe, FWL_KIND_INPUT)};
        read_input(builder, value, &plan->input);
    } else if (fwl_is_primitive(value)) {
        *source = (fwl_source){FWL_FROM_PRIMITIVE, .primitive = &plan->primitive, .stream = stream};
        fwl_read_primitive(builder, value, &plan->primitive);
    } else if (!fwl_member(value, "along")) {
        *source = (fwl_source){FWL_FROM_NOISE, .noise = &plan->noise, .stream = stream};
        read_noise(builder, value, &plan->noise);
    }
}

double fwl_price_noise(const fwl_noise *noise) {
    const double axes = noise->dimensions == 3 ? 3 : 2;
    return 1 + fwl_price_octaves(noise) + (noise->warp ? axes * fwl_price_octaves(noise->warp) : 0);
}

/// Samples that lie apart share no shape, so each pays for the `where` of all that are near it.
static double price_shapes(const fwl_pricing *pricing, const fwl_source *source) {
    const fwl_shapes *shapes = source->shapes;
    const double across = 2 * (shapes->radius + shapes->reach + 3) / shapes->spacing;
    bool marked[FWL_MAX_ITEMS] = {false};
    fwl_mark_fields(&source->tape, marked);
    const double where = fwl_price_tape(&source->tape) + fwl_price_fields(pricing, marked);
    return 10 * fwl_squared(across + 1) +
           fwl_squared(across) * shapes->chance * (SHAPE_DRAW + FWL_LONE_SAMPLE * where);
}

double fwl_price_source(const fwl_pricing *pricing, const fwl_source *source) {
    switch (source->kind) {
    case FWL_FROM_NOISE:
        return fwl_price_noise(source->noise);
    case FWL_FROM_INPUT:
        return INPUT_SAMPLE;
    case FWL_FROM_SHAPES:
        return price_shapes(pricing, source);
    case FWL_FROM_PRIMITIVE:
    case FWL_FROM_ALONG:
        return fwl_price_primitive(source->primitive) +
               2 * fwl_price_octaves(&source->primitive->warp);
    case FWL_FROM_MIDPOINT:
        return MIDPOINT_SAMPLE;
    case FWL_FROM_LAYER:
        return source->layer->work;
    default:
        return fwl_price_tape(&source->tape);
    }
}
