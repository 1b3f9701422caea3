// The climate. Biomes may follow it, so all of it is fields but the temperature of the real ground.
#include "layers/climate/shadow.h"
#include "layers/fields/plan.h"
#include "layers/fields/sources.h"
#include "pipeline/channels.h"
#include "pipeline/cost.h"

extern const fwl_layer fwl_climate_layer;

#define SPLINE_WORK 20.0
#define SHADOW_NODE_WORK 10.0
/// The most tiles that the blend's windows can add to a block.
#define BLEND_TILES (FWL_WINDOWS_PER_BLOCK * 400)

typedef struct climate_plan {
    double lapse_rate, wind, reach, barrier;
    fwl_shadow_plan shadows;
    fwl_tape temperature; ///< Of the real ground.
} climate_plan;

/// Its state in a sampler.
typedef struct climate_state {
    fwl_shadows *shadows;
    fwl_plane *temperatures;
} climate_state;

// clang-format off
static FWL_SECTION(CLIMATE, "climate",
    {"height", FWL_TAKES_NUMBER | FWL_TAKES_EXPRESSION,
     .summary = "The broad lie of the land, in final units; by default the biomes' own heights."},
    {"latitude", FWL_TAKES_NUMBER | FWL_TAKES_EXPRESSION, .fallback = "\"45 + y / 1000 - 180 * floor(y / 180000 + 0.75)\"",
     .summary = "In degrees: 0 at the equator, and 90 or -90 at a pole."},
    {"temperature", FWL_TAKES_NUMBER | FWL_TAKES_EXPRESSION, .fallback = "\"28 - 53 * pow(min(abs(latitude) / 90, 1), 2)\"",
     .summary = "At sea level."},
    {"lapse_rate", FWL_TAKES_NUMBER, .maximum = 1000, .fallback = "0.02", FWL_INTO(climate_plan, lapse_rate),
     .summary = "How much colder it is for each unit above the sea. Earth's is 0.0065 a metre, but games' mountains are lower."},
    {"rain", FWL_TAKES_NUMBER | FWL_TAKES_EXPRESSION, .fallback = "\"curve(abs(latitude), 0, 2200, 25, 350, 50, 1000, 90, 200)\"",
     .summary = "The rainfall on level land."},
    {"wind", FWL_TAKES_NUMBER, .maximum = 360, .fallback = "270", FWL_INTO(climate_plan, wind),
     .summary = "The compass direction that it comes from, in degrees: 0 is north, and 270 west."},
    {"reach", FWL_TAKES_NUMBER, .minimum = 256, .maximum = 1e5, .fallback = "4000", FWL_INTO(climate_plan, reach),
     .summary = "The length of a rain shadow, in units."},
    {"barrier", FWL_TAKES_NUMBER, .minimum = 0.01, .maximum = 1e6, .fallback = "150", FWL_INTO(climate_plan, barrier),
     .summary = "A range this much higher than the ground just behind it halves the rain there."});

static FWL_SECTION(KEYS, NULL,
    {"climate", FWL_TAKES_OBJECT, .section = &CLIMATE,
     .summary = "Temperature from latitude and height, and rainfall with shadows behind ranges."});
// clang-format on

enum { LATITUDE, SEA_TEMPERATURE, BASE_TEMPERATURE, RAIN_FACTOR, RAINFALL, BROAD_HEIGHT };

static const fwl_layer_field FIELDS[] = {[LATITUDE] = {"latitude", NULL},
                                         [SEA_TEMPERATURE] = {"sea_temperature", NULL},
                                         [BASE_TEMPERATURE] = {"base_temperature", "temperature"},
                                         [RAIN_FACTOR] = {"rain_factor", NULL},
                                         [RAINFALL] = {"rainfall", NULL},
                                         [BROAD_HEIGHT] = {"broad_height", NULL},
                                         {0}};

static void sample_rain_factors(fwl_frame *frame, float *values) {
    const climate_state *state = fwl_sampler_state(frame->scratch->sampler, &fwl_climate_layer);
    fwl_read_rain_factors(state->shadows, frame, values);
}

static fwl_interval bound_rain_factors(fwl_bounds *bounds) {
    const climate_state *state = fwl_sampler_state(bounds->sampler, &fwl_climate_layer);
    return fwl_bound_rain_factors(state->shadows, bounds->region);
}

/// The range has room for the spline's rounding.
static const fwl_layer_source RAIN_FACTORS = {
    sample_rain_factors,
    {FWL_LEAST_RAIN_FACTOR * 0.999, FWL_MOST_RAIN_FACTOR * 1.001},
    SPLINE_WORK,
    bound_rain_factors};

static const float *read_temperature(fwl_sampler *sampler, uint32_t index) {
    (void)index;
    const climate_plan *plan = fwl_plan_of(sampler->world->recipe, &fwl_climate_layer);
    const climate_state *state = fwl_sampler_state(sampler, &fwl_climate_layer);
    return fwl_edit_plane(sampler, fwl_run_rule(sampler, &plan->temperature), state->temperatures);
}

static const fwl_channel CHANNELS[] = {{"temperature", FWL_HEIGHT, read_temperature, 0, true}, {0}};

static fwl_step binary(fwl_operator op) {
    return (fwl_step){.kind = FWL_STEP_OPERATOR, .op = op, .arity = 2};
}

static fwl_step use_field(fwl_builder *builder, uint32_t field) {
    builder->recipe->fields[field].users++;
    return (fwl_step){.kind = FWL_STEP_FIELD, .index = field};
}

/// @return A tape that runs `more` on the result of `start`; empty after an error.
static fwl_tape extend(fwl_builder *builder, fwl_tape start, const fwl_step *more, uint32_t count) {
    fwl_step *steps =
        start.count > 0 ? fwl_keep(builder, start.count + count, sizeof *steps) : NULL;
    if (!steps) {
        return (fwl_tape){0};
    }
    memcpy(steps, start.steps, start.count * sizeof *steps);
    memcpy(steps + start.count, more, count * sizeof *steps);
    return (fwl_tape){steps, start.count + count};
}

/// max(height - sea level, 0) * -lapse rate + the temperature at sea level.
static fwl_tape temperature_at(fwl_builder *builder, const climate_plan *plan, fwl_tape height,
                               uint32_t first) {
    const fwl_step steps[] = {{.number = builder->recipe->info.sea_level},
                              binary(FWL_OP_SUBTRACT),
                              {.number = 0},
                              binary(FWL_OP_MAX),
                              {.number = -plan->lapse_rate},
                              binary(FWL_OP_MULTIPLY),
                              use_field(builder, first + SEA_TEMPERATURE),
                              binary(FWL_OP_ADD)};
    return extend(builder, height, steps, FWL_COUNT(steps));
}

static fwl_tape read_expression(fwl_builder *builder, const fwl_json *object, const char *key) {
    fwl_tape tape = {0};
    fwl_read_tape(builder, fwl_value_of(builder, &CLIMATE, object, key), &tape);
    return tape;
}

/// @return A tape that names the field.
static fwl_tape read_height(fwl_builder *builder, const fwl_json *object, uint32_t field) {
    // The layer broad_height replaces it, once the biomes are read.
    static const fwl_layer_source of_biomes = {.range = {-FWL_LIMIT, FWL_LIMIT}};
    builder->recipe->fields[field].source =
        fwl_member(object, "height")
            ? (fwl_source){FWL_FROM_TAPE, .tape = read_expression(builder, object, "height")}
            : (fwl_source){FWL_FROM_LAYER, .layer = &of_biomes};
    fwl_step *step = fwl_keep(builder, 1, sizeof *step);
    if (step) {
        *step = use_field(builder, field);
    }
    return (fwl_tape){step, step != NULL};
}

static void read_fields(fwl_builder *builder, const fwl_json *object, void *own, uint32_t first) {
    static const fwl_step ground = {.kind = FWL_STEP_CHANNEL, .index = FWL_CHANNEL_HEIGHT};
    climate_plan *plan = own;
    fwl_field *fields = builder->recipe->fields + first;
    fwl_read_keys(&CLIMATE, object, plan);
    const fwl_tape height = read_height(builder, object, first + BROAD_HEIGHT);
    plan->shadows = (fwl_shadow_plan){.height = height, .barrier = plan->barrier};
    fwl_plan_shadows(&plan->shadows, plan->wind, plan->reach);
    plan->temperature = temperature_at(builder, plan, (fwl_tape){&ground, 1}, first);
    fields[LATITUDE].source.tape = read_expression(builder, object, "latitude");
    fields[SEA_TEMPERATURE].source.tape = read_expression(builder, object, "temperature");
    fields[BASE_TEMPERATURE].source.tape = temperature_at(builder, plan, height, first);
    fields[RAIN_FACTOR].source = (fwl_source){FWL_FROM_LAYER, height, .layer = &RAIN_FACTORS};
    const fwl_step shaded[] = {{.number = 0},
                               binary(FWL_OP_MAX),
                               use_field(builder, first + RAIN_FACTOR),
                               binary(FWL_OP_MULTIPLY)};
    fields[RAINFALL].source.tape =
        extend(builder, read_expression(builder, object, "rain"), shaded, FWL_COUNT(shaded));
}

static void price_sample(fwl_pricing *pricing, const void *own) {
    const climate_plan *plan = own;
    bool marked[FWL_MAX_ITEMS] = {false};
    fwl_mark_fields(&plan->shadows.height, marked);
    const double height = fwl_price_tape(&plan->shadows.height) + fwl_price_fields(pricing, marked);
    pricing->recipe->work.shadow = fwl_squared(FWL_SHADOW_HEIGHTS) * (height + SHADOW_NODE_WORK);
    pricing->sample.total += fwl_price_tape(&plan->temperature);
}

/// For `samples` in a square of that side, each of which needs at most one tile.
static double price_shadows(const fwl_recipe *recipe, double side, double samples) {
    const climate_plan *plan = fwl_plan_of(recipe, &fwl_climate_layer);
    const double cells =
        (side + 4 * recipe->info.blend_radius) * FWL_UNIT / (double)plan->shadows.spacing;
    return fwl_min(fwl_squared(cells / FWL_SPLINE_CELLS + 2), samples + BLEND_TILES) *
           recipe->work.shadow;
}

static void price_area(const fwl_recipe *recipe, double side, double margin, fwl_cost *cost) {
    fwl_charge(cost, price_shadows(recipe, side + margin, fwl_squared(side + margin)), "climate",
               "raise its \"reach\", or simplify its \"height\"");
}

static double price_grid(const fwl_recipe *recipe, double side, double step, double heights) {
    (void)heights;
    return price_shadows(recipe, side * step, side * side);
}

static void *create_state(fwl_sampler *sampler, const void *own) {
    const climate_plan *plan = own;
    climate_state *state = fwl_arena_take(sampler->arena, 1, sizeof *state);
    if (state) {
        state->shadows = fwl_shadows_create(sampler, &plan->shadows);
        state->temperatures = fwl_arena_take_buffer(sampler->arena, 1, sizeof(fwl_plane));
    }
    return state;
}

const fwl_layer fwl_climate_layer = {
    .name = "climate",
    .switch_key = "climate",
    .keys = &KEYS,
    .topologies = FWL_PLANE,
    .refusal = "it has no latitude, and no land upwind; use fields, and \"snow\"",
    .channels = CHANNELS,
    .fields = FIELDS,
    .reads = {&fwl_fields_layer},
    .reach = "its `height`, within 1.25 times its `reach`",
    .price_sample = price_sample,
    .price_area = price_area,
    .price_grid = price_grid,
    .plan_bytes = sizeof(climate_plan),
    .read_fields = read_fields,
    .reads_past_faults = true,
    .create_for_sampler = create_state,
};
