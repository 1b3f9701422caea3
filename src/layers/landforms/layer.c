// Reading the landforms, and pricing them.
#include "layers/blend/weights.h"
#include "layers/landforms/surface.h"
#include "pipeline/channels.h"
#include "pipeline/cost.h"

/// The finest spacing is a multiple of this, so that rows lie on whole units.
enum { GRAIN = 8, LEAST_SCALE = 128, MOST_USUAL_SCALE = 2048, USUAL_OCTAVES = 6 };

/// By default the recipe's broadest noise is at most this many times the scale.
#define SCALES_PER_NOISE 16.0

#define SAMPLE_WORK 10.0
#define NODE_WORK 200.0

// clang-format off
#define ROCK_KEYS(takes) \
    {"hardness", takes, .minimum = 0.1, .maximum = 1, .fallback = DEFAULT("0.5"), \
     .summary = "Soft rock has broad, low valleys, and hard rock high and narrow ones. 1 is left as it was."}, \
    {"talus", takes, .minimum = 0.01, .maximum = 10, .fallback = DEFAULT("1.1"), \
     .summary = "The steepest slope, which only high hillsides near. Their feet and streams are gentler."}, \
    {"rounding", takes, .maximum = 1e5, .fallback = DEFAULT("30"), \
     .summary = "About the least radius of a crest, in units."}, \
    {"strata", takes, .maximum = 1, .fallback = DEFAULT("0"), \
     .summary = "How far slopes break into benches and cliffs."}

#define DEFAULT(text) (text)
static FWL_SECTION(LANDFORMS, "landforms",
    ROCK_KEYS(FWL_TAKES_NUMBER | FWL_TAKES_EXPRESSION),
    {"stratum", FWL_TAKES_NUMBER, .minimum = 1, .maximum = 1e4, .fallback = "30", FWL_INTO(fwl_landform_plan, stratum),
     .summary = "From one bench to the next, in units of height."},
    {"floors", FWL_TAKES_NUMBER, .maximum = 4, .fallback = "1", FWL_INTO(fwl_landform_plan, floors),
     .summary = "Multiplies the width of the valleys' flat floors."},
    {"deposits", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "1", FWL_INTO(fwl_landform_plan, deposits),
     .summary = "Multiplies the depth of scree and fans."},
    {"waves", FWL_TAKES_NUMBER, .maximum = 1e4, FWL_INTO(fwl_landform_plan, waves),
     .summary = "How far the sea has cut the land back, in units, which sets the height of cliffs and beaches; by default twice the finest spacing."},
    {"scale", FWL_TAKES_WHOLE, .minimum = 16, .maximum = 16384, FWL_INTO(fwl_landform_plan, scale),
     .summary = "From one of the largest valleys to the next, in units: a power of two. By default it suits the recipe's broadest noise."},
    {"octaves", FWL_TAKES_WHOLE, .minimum = 1, .maximum = FWL_MAX_LANDFORM_OCTAVES, FWL_INTO(fwl_landform_plan, octave_count),
     .summary = "How many sizes of valley, each half the last and at least 8 units apart; by default up to 6, and at least 16 apart."});

#undef DEFAULT
#define DEFAULT(text) NULL
static FWL_SECTION(ROCK, "biome_landforms", ROCK_KEYS(FWL_TAKES_NUMBER));

static FWL_SECTION(KEYS, NULL,
    {"landforms", FWL_TAKES_OBJECT, .section = &LANDFORMS,
     .summary = "Carves branching valleys that drain into the blended height."},
    {"landforms", FWL_TAKES_OBJECT, .section = &ROCK, .in = "biome",
     .summary = "Its own rock, in place of the recipe's."});
// clang-format on

static const fwl_channel CHANNELS[] = {
    {"sediment", FWL_OTHER, fwl_block_landform, FWL_SURFACE_SEDIMENT, true},
    {"wetness", FWL_OTHER, fwl_block_landform, FWL_SURFACE_WETNESS, true},
    {"curvature", FWL_OTHER, fwl_block_landform, FWL_SURFACE_CURVATURE, true},
    {0}};

static void read_octaves(fwl_builder *builder, const fwl_json *object, fwl_landform_plan *plan) {
    plan->scale = LEAST_SCALE;
    while (plan->scale < MOST_USUAL_SCALE &&
           plan->scale * SCALES_PER_NOISE < builder->recipe->info.largest_scale) {
        plan->scale *= 2;
    }
    fwl_read_keys(&LANDFORMS, object, plan);
    uint32_t most = 1;
    while (plan->scale >> most >= GRAIN) {
        most++;
    }
    plan->octave_count =
        plan->octave_count ? plan->octave_count : fwl_min_u32(most - 1, USUAL_OCTAVES);
    if (!fwl_member(object, "waves")) {
        plan->waves = 2 * (double)fwl_octave_spacing(plan, plan->octave_count - 1);
    }
    if (plan->scale & (plan->scale - 1)) {
        fwl_reject(builder->reader, fwl_member(object, "scale"),
                   "it must be a power of two; use %u or %u", (unsigned)GRAIN << (most - 1),
                   (unsigned)GRAIN << most);
    } else if (plan->octave_count > most) {
        fwl_reject(
            builder->reader, fwl_member(object, "octaves"),
            "the finest valleys would be under %d units apart; use at most %u octaves at scale %u",
            GRAIN, (unsigned)most, (unsigned)plan->scale);
    }
}

static void read_layer(fwl_builder *builder, const fwl_json *object, void *own) {
    fwl_landform_plan *plan = own;
    read_octaves(builder, object, plan);
    builder->recipe->info.landform_spacing =
        (double)fwl_octave_spacing(plan, plan->octave_count - 1);
    plan->of_biomes = fwl_keep(builder, builder->recipe->biome_count, sizeof *plan->of_biomes);
    for (size_t n = 0; n < FWL_ROCK_PARAMETERS; n++) {
        const fwl_key *key = &ROCK.keys[n];
        plan->bounds[n] = (fwl_interval){key->minimum, key->maximum};
        fwl_read_rule(builder, fwl_value_of(builder, &LANDFORMS, object, key->name), FWL_HEIGHT,
                      &plan->rules[n]);
        FWL_EACH(biome, plan->of_biomes ? fwl_member(builder->document, "biomes") : NULL) {
            const fwl_json *value = fwl_member(fwl_member(biome, "landforms"), key->name);
            plan->of_biomes[biome->index][n] = value ? (float)value->number : -1;
        }
    }
}

static void price_sample(fwl_pricing *pricing, const void *own) {
    const fwl_landform_plan *plan = own;
    fwl_work *work = &pricing->recipe->work;
    work->height -= fwl_price_fields(pricing, pricing->in_heights);
    for (size_t n = 0; n < FWL_ROCK_PARAMETERS; n++) {
        fwl_mark_fields(&plan->rules[n], pricing->in_heights);
        work->height += fwl_price_tape(&plan->rules[n]);
    }
    work->height += fwl_price_fields(pricing, pricing->in_heights);
    pricing->sample.total += SAMPLE_WORK;
}

/// Each octave has a quarter of the next one's nodes, and a margin of a few tiles.
static double price_land(const fwl_recipe *recipe, double side) {
    const fwl_landform_plan *plan = fwl_plan_of(recipe, &fwl_landforms_layer);
    const double tiles =
        side / (double)fwl_octave_spacing(plan, plan->octave_count - 1) / FWL_PYRAMID_TILE;
    const double window = fwl_squared(FWL_PYRAMID_TILE + 2 * FWL_ITERATIONS);
    return (5 * fwl_squared(tiles + 1) + 9 * plan->octave_count) *
           (window * (NODE_WORK + recipe->work.height + recipe->work.biome) +
            FWL_WINDOWS_PER_BLOCK * recipe->work.window);
}

static void price_area(const fwl_recipe *recipe, double side, double margin, fwl_cost *cost) {
    fwl_charge(cost, price_land(recipe, side + margin), "landforms",
               "use fewer \"octaves\", or simplify the biomes' rules and heights");
}

static double price_grid(const fwl_recipe *recipe, double side, double step, double heights) {
    return heights * fwl_min(price_land(recipe, side * step), side * side * price_land(recipe, 0));
}

const fwl_layer fwl_landforms_layer = {
    .name = "landforms",
    .switch_key = "landforms",
    .keys = &KEYS,
    .topologies = FWL_PLANE,
    .refusal = "valleys branch across a plane, and a ring has only a profile",
    .channels = CHANNELS,
    .reads = {&fwl_blend_layer},
    .reach = "base heights within 40 times its `scale`",
    .samples = &fwl_blend_layer,
    .price_sample = price_sample,
    .price_area = price_area,
    .price_grid = price_grid,
    .plan_bytes = sizeof(fwl_landform_plan),
    .read = read_layer,
    .create_for_context = fwl_landforms_create,
    .create_for_sampler = fwl_landform_planes_create,
    .start = fwl_start_landforms,
    .steps = {[FWL_HEIGHTS] = fwl_shape_block},
    .ceiling = fwl_landforms_ceiling,
};
