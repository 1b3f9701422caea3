// Reading caves, and pricing them.
#include "layers/clearings/layer.h"
#include "layers/caves/carve.h"
#include "layers/caves/features.h"
#include "layers/caves/systems.h"
#include "pipeline/channels.h"
#include "pipeline/cost.h"

#define CARVING_WORK 40.0
/// The tiles that a system samples, over those of its square; and the places where it asks an
/// amount.
#define SAMPLED_SHARE 0.6
#define AMOUNTS_ASKED 800.0

#define NEEDS_A_THIRD_AXIS "in two dimensions, the rock over it would float"

// clang-format off
#define AMOUNT_KEY(name, usual, text) {name, FWL_TAKES_NUMBER | FWL_TAKES_EXPRESSION, .fallback = (usual), .summary = (text)}
#define SHAPE(variable, title, usual, text, least, most, radii) \
    static FWL_SECTION(variable, title, AMOUNT_KEY("amount", usual, text), \
        {"radius", FWL_TAKES_NUMBERS, .minimum = (least), .maximum = (most), .fallback = (radii), FWL_INTO(fwl_cave_shape, radius), \
         .summary = "Half its width, before it is roughened."})

SHAPE(TUNNELS, "tunnels", "0.75", "The share of tries at a tunnel that go on there.", 2, 8, "[2.2, 3.8]");
SHAPE(CAVERNS, "caverns", "0.45", "The share of tunnels that end in one there.", 4, 24, "[8, 18]");
SHAPE(SHAFTS, "shafts", "0.12", "The share of tunnels that end in one there, and go on from its foot.", 2, 8, "[2.2, 4]");
SHAPE(OVERHANGS, "overhangs", "0.6", "The share of tries at a cliff that undercut it.", 3, 12, "[5, 8]");
SHAPE(ARCHES, "arches", "0.7", "The share of tries at a thin ridge that pierce it.", 2, 12, "[3, 6]");

static FWL_SECTION(CAVES, "caves",
    {"spacing", FWL_TAKES_WHOLE, .minimum = 96, .maximum = FWL_WIDEST_CAVE_SPACING, .fallback = "256", FWL_INTO(fwl_cave_plan, spacing), .summary = "The side of the squares, or the length of a ring's stretches, each of which holds one system."},
    {"depth", FWL_TAKES_NUMBER, .minimum = 16, .maximum = 512, .fallback = "72", FWL_INTO(fwl_cave_plan, depth), .summary = "The deepest under the ground that a tunnel heads for."},
    {"cover", FWL_TAKES_NUMBER, .minimum = 4, .maximum = 12, .fallback = "4", FWL_INTO(fwl_cave_plan, cover), .summary = "The least rock over any passage but an opening."},
    {"flooded", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "0.6", FWL_INTO(fwl_cave_plan, flooded), .summary = "The share of systems whose lowest passages hold water."},
    AMOUNT_KEY("entrances", "0.8", "The share of a square's three tries at an entrance that are made. With none, it has no passages."),
    {"tunnels", FWL_TAKES_OBJECT, .section = &TUNNELS, .summary = "Winding passages, with floors that can be walked."},
    {"caverns", FWL_TAKES_OBJECT, .section = &CAVERNS, .summary = "Chambers, with stalactites and stalagmites."},
    {"shafts", FWL_TAKES_OBJECT, .section = &SHAFTS, .summary = "Drops of 10 to 28 units."},
    {"overhangs", FWL_TAKES_OBJECT, .section = &OVERHANGS, .topologies = FWL_PLANE, .refusal = NEEDS_A_THIRD_AXIS, .summary = "Shelters along the foot of a cliff."},
    {"arches", FWL_TAKES_OBJECT, .section = &ARCHES, .topologies = FWL_PLANE, .refusal = NEEDS_A_THIRD_AXIS, .summary = "Holes through thin ridges."});

static FWL_SECTION(KEYS, NULL,
    {"caves", FWL_TAKES_OBJECT, .section = &CAVES, .topologies = FWL_PLANE | FWL_RING, .summary = "Gives the world an inside: tunnels, caverns, arches, strata and ores."});
// clang-format on

static const fwl_channel CHANNELS[] = {{"water_table", FWL_BUILT, fwl_block_water_table, 0, false},
                                       {0}};

static void read_amount(fwl_builder *builder, const fwl_json *value, fwl_tape *amount) {
    fwl_read_rule(builder, value, FWL_SURFACE | FWL_BUILT | FWL_DEPTH, amount);
}

static void plan_noises(fwl_cave_plan *plan) {
    // Perlin noise seldom passes half of its range.
    plan->roughness = (fwl_noise){.dimensions = 3, .low = -1, .high = 1};
    fwl_plan_octaves(&plan->roughness, 9.5, 2, 2.6, 0.5);
    plan->dripstone = (fwl_noise){.basis = FWL_BASIS_SIMPLEX, .low = -5, .high = 0.95F};
    fwl_plan_octaves(&plan->dripstone, 9, 1, 2, 0.5);
}

void fwl_read_cave_plan(fwl_builder *builder, const fwl_json *object, void *own) {
    // In the order of fwl_cave_part.
    static const char *const names[] = {"cave", "overhang", "arch"};
    static const fwl_section *const shapes[] = {NULL,     &OVERHANGS, &ARCHES,
                                                &TUNNELS, &CAVERNS,   &SHAFTS};
    fwl_cave_plan *plan = own;
    fwl_read_keys(&CAVES, object, plan);
    read_amount(builder, fwl_value_of(builder, &CAVES, object, "entrances"),
                &plan->parts[FWL_ENTRANCE].amount);
    for (size_t part = FWL_OVERHANG; part < FWL_CAVE_PARTS; part++) {
        const fwl_json *shape = fwl_member(object, shapes[part]->name);
        fwl_read_keys(shapes[part], shape, &plan->parts[part]);
        read_amount(builder, fwl_value_of(builder, shapes[part], shape, "amount"),
                    &plan->parts[part].amount);
    }
    const double widest = plan->parts[FWL_TUNNEL].radius.high;
    plan->parts[FWL_ENTRANCE].radius = (fwl_interval){widest, 1.4 * widest};
    for (size_t n = 0; n < (builder->recipe->topology.y_is_altitude ? 1 : FWL_COUNT(names)); n++) {
        fwl_add_entry(builder, FWL_KIND_CAVE, names[n])->color = 0x3A3430;
        plan->streams[n] = fwl_stream_id(FWL_STREAM_CAVES, names[n]);
    }
    plan_noises(plan);
}

static void price_sample(fwl_pricing *pricing, const void *own) {
    const fwl_cave_plan *plan = own;
    double steps = CARVING_WORK;
    for (size_t part = 0; part < FWL_CAVE_PARTS; part++) {
        steps += fwl_price_tape(&plan->parts[part].amount);
    }
    fwl_charge(&pricing->sample, steps, "caves", "shorten their amounts");
}

static void price_area(const fwl_recipe *recipe, double side, double margin, fwl_cost *cost) {
    const fwl_cave_plan *plan = fwl_plan_of(recipe, &fwl_caves_layer);
    const double samples =
        SAMPLED_SHARE * fwl_squared(plan->spacing) + AMOUNTS_ASKED * FWL_LONE_SAMPLE;
    (void)margin;
    fwl_charge(cost, fwl_squared(1 + side / plan->spacing) * samples * recipe->work.sample, "caves",
               "lower their \"spacing\"");
}

const fwl_layer fwl_caves_layer = {
    .name = "caves",
    .switch_key = "caves",
    .keys = &KEYS,
    .topologies = FWL_PLANE,
    .channels = CHANNELS,
    .feature_types = fwl_cave_features,
    .reads = {&fwl_clearings_layer, &fwl_depth_layer},
    .reach = "the finished ground of its square",
    .samples = &fwl_depth_layer,
    .needs_spawn = true,
    .price_sample = price_sample,
    .price_area = price_area,
    .plan_bytes = sizeof(fwl_cave_plan),
    .read = fwl_read_cave_plan,
    .create_for_context = fwl_cave_systems_create,
    .create_for_sampler = fwl_cave_slice_create,
    .draw_tiles = fwl_clear_openings,
    .classify = fwl_classify_caves,
};
