// Estimating the work that a recipe asks for, and refusing too much.
#include "pipeline/cost.h"

#include "base/number.h"

#define TRANSCENDENTAL_STEP 40.0

static double price_step(const fwl_step *step) {
    if (step->kind != FWL_STEP_OPERATOR) {
        return step->kind == FWL_STEP_X || step->kind == FWL_STEP_Y ? FWL_DOUBLE_STEP : 0;
    }
    if (step->op == FWL_OP_POW || step->op >= FWL_OP_EXP) {
        return TRANSCENDENTAL_STEP;
    }
    return (step->in_double ? FWL_DOUBLE_STEP : FWL_FLOAT_STEP) * (1 + step->index);
}

double fwl_price_tape(const fwl_tape *tape) {
    double steps = tape->count > 0 ? FWL_FLOAT_STEP : 0;
    for (uint32_t n = 0; n < tape->count; n++) {
        steps += price_step(&tape->steps[n]);
    }
    return steps;
}

double fwl_price_fields(const fwl_pricing *pricing, bool *marked) {
    const fwl_recipe *recipe = pricing->recipe;
    double steps = 0;
    for (uint32_t n = recipe->scope.fields.count; n-- > 0;) {
        const uint32_t field = recipe->field_order[n];
        if (marked[field]) {
            steps += pricing->fields[field];
            fwl_mark_fields(&recipe->fields[field].source.tape, marked);
        }
    }
    return steps;
}

double fwl_price_tiles(const fwl_recipe *recipe, double side) {
    const fwl_work *work = &recipe->work;
    // Rows are padded to whole vectors, and slopes need a margin.
    const double samples = (side + FWL_MAX_LANES) * (side + 2) + FWL_LONE_SAMPLE;
    return samples * work->sample + FWL_WINDOWS_PER_BLOCK * work->window;
}

double fwl_price_specks(const fwl_recipe *recipe, double spacing) {
    // Each biome that is wanted takes a small square, and a blend wants up to 20 x 20.
    const double square = 16 + sqrt(recipe->smallest_patch);
    const double side = fwl_min(square + 2 * recipe->info.blend_radius, 20 * square);
    // One whose points lie further apart than a square wants few of them.
    const double share = recipe->info.blend_radius >= 8 * 17 ? 1.0 / 16 : 1;
    return share * fwl_squared(fwl_min(side, spacing)) * recipe->work.specks;
}

void fwl_price_area(const fwl_recipe *recipe, double side, fwl_cost *cost) {
    for (uint32_t n = 0; n < recipe->layer_count; n++) {
        if (recipe->layers[n]->price_area) {
            recipe->layers[n]->price_area(recipe, side, recipe->work.margin, cost);
        }
    }
}

double fwl_price_spread(const fwl_recipe *recipe, double side, double step, double heights) {
    double steps = 0;
    for (uint32_t n = 0; n < recipe->layer_count; n++) {
        const fwl_layer *layer = recipe->layers[n];
        steps += layer->price_grid ? layer->price_grid(recipe, side, step, heights) : 0;
    }
    return steps;
}

/// Rounded up, so that it is never written as the limit that it is past.
static fwl_number_text figure_of(double steps) {
    double unit = 1;
    while (steps >= 1e4 * unit) {
        unit *= 10;
    }
    return fwl_format_digits(-floor(-steps / unit) * unit, 4);
}

static bool refuse(fwl_builder *builder, const fwl_json *value, const char *job, double steps,
                   double most, const char *advice) {
    return fwl_reject_at(builder->reader, value, value->key ? value->key_place : value->place,
                         "%s would take %s steps of work, and the limit is %s; %s", job,
                         figure_of(steps).text, figure_of(most).text, advice);
}

bool fwl_afford_reading(fwl_builder *builder, const fwl_json *value, double steps,
                        const char *advice) {
    if (fwl_reader_failed(builder->reader)) {
        return false;
    }
    builder->reading_work += steps;
    return builder->reading_work <= FWL_MOST_READING_WORK ||
           refuse(builder, value, "reading the recipe this far", builder->reading_work,
                  FWL_MOST_READING_WORK, advice);
}

bool fwl_afford_expression(fwl_builder *builder, const fwl_json *value) {
    const bool could = builder->expression_bytes <= FWL_MOST_EXPRESSION_BYTES;
    builder->expression_bytes += value->type == FWL_JSON_STRING ? strlen(value->text) : 0;
    return builder->expression_bytes <= FWL_MOST_EXPRESSION_BYTES ||
           (could &&
            fwl_reject(builder->reader, value,
                       "the expressions up to this one have %llu bytes, and the limit is "
                       "%d; move what they repeat to fields",
                       (unsigned long long)builder->expression_bytes, FWL_MOST_EXPRESSION_BYTES));
}

void fwl_limit_work(fwl_builder *builder, const char *job, fwl_cost cost, double most) {
    if (cost.total > most && !fwl_reader_failed(builder->reader)) {
        const fwl_json *member = cost.key ? fwl_member(builder->document, cost.key) : NULL;
        refuse(builder, member ? member : builder->document, job, cost.total, most, cost.advice);
    }
}

bool fwl_check_work(fwl_builder *builder) {
    fwl_recipe *recipe = builder->recipe;
    fwl_pricing pricing = {.recipe = recipe};
    for (uint32_t n = 0; n < recipe->layer_count; n++) {
        if (recipe->layers[n]->price_sample) {
            recipe->layers[n]->price_sample(&pricing, recipe->plans[n]);
        }
    }
    recipe->work.sample = pricing.sample.total;
    fwl_limit_work(builder, "one sample", pricing.sample, FWL_MOST_SAMPLE_WORK);
    fwl_cost chunk = {0};
    fwl_charge(&chunk, fwl_price_tiles(recipe, FWL_CHUNK_SIDE), pricing.sample.key,
               pricing.sample.advice);
    fwl_price_area(recipe, FWL_CHUNK_SIDE, &chunk);
    fwl_limit_work(builder, "one chunk of new land", chunk, FWL_MOST_CHUNK_WORK);
    for (uint32_t n = 0; n < recipe->layer_count; n++) {
        if (recipe->layers[n]->check_work) {
            recipe->layers[n]->check_work(builder, recipe->plans[n], chunk);
        }
    }
    return !fwl_reader_failed(builder->reader);
}
