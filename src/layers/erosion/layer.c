// Reading the erosion, laying out its octaves, and pricing it.
#include "base/number.h"
#include "layers/erosion/gullies.h"
#include "layers/landforms/plan.h"
#include "pipeline/cost.h"

enum { LATTICE_POINTS_PER_SCALE = 2, WANDER_OCTAVES = 3 };

#define GULLIES_PER_CELL 1.2
/// Each octave's lattice is turned this much further, so that none lies along another.
#define LATTICE_TURNS 0.0955
/// The angles at which gullies join those of the first octave, and those of the rest.
#define FIRST_BRANCH_TURNS (50.0 / 360)
#define BRANCH_TURNS (38.0 / 360)
/// The noise that makes gullies crooked. Its scale and amount are shares of the erosion's scale.
#define WANDER_SCALE 0.3
#define WANDER_AMOUNT 0.045
#define WANDER_GAIN 0.42
/// Under a half, with room for rounding.
#define SHARE_OF_RISE 0.49

#define OCTAVE_WORK 10.0

// clang-format off
static FWL_SECTION(EROSION, "erosion",
    {"scale", FWL_TAKES_NUMBER, FWL_KEY_REQUIRED, 4, 50000, FWL_INTO(fwl_erosion_plan, scale),
     .summary = "From one of the largest gullies to the next, in units. A third of a slope's length suits it."},
    {"octaves", FWL_TAKES_WHOLE, .minimum = 1, .maximum = FWL_MAX_EROSION_OCTAVES, .fallback = "5", FWL_INTO(fwl_erosion_plan, octave_count),
     .summary = "How many sizes of gully. Each is half the last, and runs down its sides."},
    {"gain", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "0.42", FWL_INTO(fwl_erosion_plan, gain),
     .summary = "Each octave's depth against the last's. Higher is rougher."},
    {"depth", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "0.4", FWL_INTO(fwl_erosion_plan, depth),
     .summary = "Of the largest gullies, from spur to floor, against a gentle slope's rise over one `scale`."},
    {"onset", FWL_TAKES_RANGE, .maximum = 1000, .fallback = "[0.02, 0.12]", FWL_INTO(fwl_erosion_plan, onset),
     .summary = "Slopes under the first are left alone, and those over the second are eroded in full."},
    {"sharpness", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "1", FWL_INTO(fwl_erosion_plan, sharpness),
     .summary = "How far ridges are drawn up into crests."});

static FWL_SECTION(KEYS, NULL,
    {"erosion", FWL_TAKES_OBJECT, .section = &EROSION,
     .summary = "Cuts branching gullies down the slopes, and sharpens the ridges."},
    {"erosion", FWL_TAKES_NUMBER, .maximum = 4, .fallback = "1", .in = "biome", .size = sizeof(double),
     .summary = "Multiplies the depth of the recipe's erosion here. 0 is none."});
// clang-format on

static fwl_erosion_octave lay_octave(uint32_t index, double scale, double amplitude) {
    double sine = 0;
    double cosine = 0;
    fwl_turn((index + 1) * LATTICE_TURNS, &sine, &cosine);
    const double frequency = 0x1p32 / FWL_UNIT / (scale * GULLIES_PER_CELL);
    const int32_t east = (int32_t)floor(frequency * cosine + 0.5);
    const int32_t north = (int32_t)floor(frequency * sine + 0.5);
    fwl_erosion_octave octave = {.scale = scale,
                                 .lines = {{east, north, 0}, {-north, east, 0}},
                                 .cut = {.axis_east = (float)(cosine * GULLIES_PER_CELL),
                                         .axis_north = (float)(sine * GULLIES_PER_CELL),
                                         .amplitude = (float)amplitude}};
    fwl_turn(index == 0 ? FIRST_BRANCH_TURNS : BRANCH_TURNS, &sine, &cosine);
    octave.cut.branch_cosine = (float)cosine;
    octave.cut.branch_sine = (float)sine;
    return octave;
}

static void lay_octaves(fwl_builder *builder, const fwl_json *object, fwl_erosion_plan *plan) {
    const uint32_t asked = plan->octave_count;
    plan->octave_count = 0;
    double amplitude = 1;
    double total = 0;
    for (double own = plan->scale; plan->octave_count < asked && own >= FWL_MIN_SCALE; own /= 2) {
        plan->octaves[plan->octave_count] = lay_octave(plan->octave_count, own, amplitude);
        plan->octave_count++;
        total += amplitude;
        amplitude *= plan->gain;
    }
    if (plan->octave_count < asked) {
        fwl_reject(builder->reader, fwl_member(object, "octaves"),
                   "the finest gullies would be under %s units apart; use at most %u octaves at "
                   "scale %s",
                   fwl_format_number(FWL_MIN_SCALE).text, (unsigned)plan->octave_count,
                   fwl_format_number(plan->scale).text);
    }
    plan->depth_per_height = (float)(SHARE_OF_RISE / total);
}

static void read_layer(fwl_builder *builder, const fwl_json *object, void *own) {
    fwl_erosion_plan *plan = own;
    fwl_read_keys(&EROSION, object, plan);
    plan->strengths = fwl_keep(builder, builder->recipe->biome_count, sizeof(float));
    FWL_EACH(biome, plan->strengths ? fwl_member(builder->document, "biomes") : NULL) {
        double strength = 0;
        fwl_read_keys(&KEYS, biome, &strength);
        plan->strengths[biome->index] = (float)strength;
    }
    plan->spacing = (int64_t)(plan->scale / LATTICE_POINTS_PER_SCALE) * FWL_UNIT;
    // A wave goes both up and down.
    plan->depth_per_slope = plan->depth * plan->scale / 2;
    plan->wander.basis = FWL_BASIS_PERLIN;
    fwl_plan_octaves(&plan->wander, plan->scale * WANDER_SCALE, WANDER_OCTAVES, 2, WANDER_GAIN);
    plan->wander_amount = (float)(plan->scale * WANDER_AMOUNT * FWL_UNIT);
    lay_octaves(builder, object, plan);
}

static void price_sample(fwl_pricing *pricing, const void *plan) {
    pricing->sample.total += OCTAVE_WORK * ((const fwl_erosion_plan *)plan)->octave_count;
}

static double price_relief(const fwl_recipe *recipe, double side) {
    const fwl_erosion_plan *plan = fwl_plan_of(recipe, &fwl_erosion_layer);
    const fwl_work *work = &recipe->work;
    const double cells = side * FWL_UNIT / (double)plan->spacing;
    return fwl_squared(cells / FWL_SPLINE_CELLS + 2) *
           (fwl_squared(FWL_RELIEF_HEIGHTS) * (work->height + work->biome) +
            FWL_WINDOWS_PER_BLOCK * work->window);
}

static void price_area(const fwl_recipe *recipe, double side, double margin, fwl_cost *cost) {
    fwl_charge(cost, price_relief(recipe, side + margin), "erosion",
               "raise its \"scale\", or simplify the biomes' rules and heights");
}

static double price_grid(const fwl_recipe *recipe, double side, double step, double heights) {
    (void)heights;
    const fwl_work *work = &recipe->work;
    const double lone = FWL_LONE_SAMPLE * (work->height + work->biome) + work->window;
    return fwl_min(price_relief(recipe, side * step), side * side * lone);
}

const fwl_layer fwl_erosion_layer = {
    .name = "erosion",
    .switch_key = "erosion",
    .keys = &KEYS,
    .topologies = FWL_PLANE,
    .refusal = "gullies lie side by side across a slope, and a ring has only a profile",
    .reads = {&fwl_landforms_layer},
    .reach = "heights within 1.25 times its `scale`",
    .samples = &fwl_landforms_layer,
    .price_sample = price_sample,
    .price_area = price_area,
    .price_grid = price_grid,
    .plan_bytes = sizeof(fwl_erosion_plan),
    .read = read_layer,
    .create_for_context = fwl_erosion_create,
    .plane_count = 1,
    .steps = {[FWL_HEIGHTS] = fwl_erode_block},
    .ceiling = fwl_erosion_ceiling,
};
