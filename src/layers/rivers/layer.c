// Reading the rivers, and pricing them.
#include "base/number.h"
#include "layers/blend/weights.h"
#include "layers/landforms/plan.h"
#include "layers/rivers/carve.h"
#include "layers/rivers/reaches.h"
#include "pipeline/channels.h"
#include "pipeline/cost.h"
#include "recipe/bounds.h"

/// Each default is this many times the spacing, as are the limits.
#define USUAL_NARROWEST 0.02
#define USUAL_WIDEST 0.25
#define USUAL_VALLEY 1.25
#define USUAL_CUT 0.5
#define WIDEST 0.5
#define WIDEST_VALLEY 2
#define ROUGHNESS_SCALE 0.9

#define CARVING_WORK 100.0
#define NODE_WORK 300.0
/// A node's drain depends on five patches of nodes along each axis.
#define NODES_AROUND 80.0
/// Following a river upstream also reads the nodes beside its catchment.
#define NODES_PER_NODE_DRAINED 2.0
#define LEAST_RAIN 0.125
#define CACHED_NODES_ACROSS 128.0
/// Past the cache, a node's cuts and links are made several times over.
#define UNCACHED_NODE 1500.0

// clang-format off
static FWL_SECTION(RIVERS, "rivers",
    {"spacing", FWL_TAKES_WHOLE, .minimum = 16, .maximum = FWL_WIDEST_RIVER_SPACING, .fallback = "128", FWL_INTO(fwl_river_plan, spacing),
     .summary = "Between the nodes that drain into one another, in units. With `landforms`, that of their nearest octave."},
    {"guide", FWL_TAKES_EXPRESSION, .fallback = "\"height\"",
     .summary = "The height that water runs down, after the amplitude. One that is smoother than "
                "the ground gives longer rivers and fewer lakes."},
    {"rain", FWL_TAKES_NUMBER | FWL_TAKES_EXPRESSION, .fallback = "1",
     .summary = "What each node adds to the flow. It is held between 1/8 and 16."},
    {"flow", FWL_TAKES_RANGE, .minimum = 1, .maximum = 8192, .fallback = "[12, 1500]", FWL_INTO(fwl_river_plan, flow),
     .summary = "The flow at which a stream starts, and that at which a river stops growing."},
    {"width", FWL_TAKES_NUMBERS, .minimum = 0.25, .maximum = 2048, FWL_INTO(fwl_river_plan, width),
     .summary = "Of the water at those two flows; by default 0.02 and 0.25 of the spacing, and at "
                "most half of it."},
    {"depth", FWL_TAKES_NUMBERS, .minimum = 0.01, .maximum = 1e4, .fallback = "[0.5, 3]", FWL_INTO(fwl_river_plan, depth),
     .summary = "In midstream, at those two flows. A lake is twice as deep as the largest river."},
    {"bank", FWL_TAKES_NUMBER, .minimum = 0.01, .maximum = 1e4, .fallback = "1", FWL_INTO(fwl_river_plan, bank),
     .summary = "How far the valley's floor stands above the water."},
    {"valley", FWL_TAKES_NUMBER, .minimum = 2, .maximum = 8192, FWL_INTO(fwl_river_plan, valley),
     .summary = "The widest that a valley's side can be, and the largest `river_distance`; by "
                "default 1.25 times the spacing, and at most twice it."},
    {"meander", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "0.7", FWL_INTO(fwl_river_plan, meander),
     .summary = "How much channels wind on level ground."},
    {"cut", FWL_TAKES_NUMBER, .maximum = 1e9, FWL_INTO(fwl_river_plan, cut),
     .summary = "The highest rise of the guide that water cuts through to leave a hollow; by "
                "default half the spacing. Lower leaves more lakes."},
    {"lake_size", FWL_TAKES_WHOLE, .minimum = 1, .maximum = FWL_MAX_LAKE_NODES, .fallback = "12", FWL_INTO(fwl_river_plan, lake_nodes),
     .summary = "The most nodes that one lake floods."},
    {"lakes", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "0.25", FWL_INTO(fwl_river_plan, lakes),
     .summary = "With `landforms`, the chance of a lake on a river in each 16 by 16 nodes."});

static FWL_SECTION(KEYS, NULL,
    {"rivers", FWL_TAKES_OBJECT, .section = &RIVERS,
     .summary = "Streams that run downhill and merge, to the sea or a lake."});
// clang-format on

static const fwl_channel CHANNELS[] = {
    {"flow", FWL_OTHER, fwl_block_carved, FWL_CARVED_FLOW, true},
    {"river_distance", FWL_OTHER, fwl_block_carved, FWL_CARVED_DISTANCE, true},
    {"river_width", FWL_OTHER, fwl_block_carved, FWL_CARVED_WIDTH, true},
    {0}};

static void check_against_spacing(fwl_builder *builder, const fwl_json *object, const char *key,
                                  double value, double most) {
    if (value > most) {
        fwl_reject(builder->reader, fwl_member(object, key),
                   "at this \"spacing\" it can be at most %s; lower it, or widen the spacing",
                   fwl_format_number(most).text);
    }
}

/// Takes the spacing of the nearest octave that is no finer than rivers can be.
static void choose_octave(fwl_builder *builder, const fwl_json *object,
                          const fwl_landform_plan *landforms, fwl_river_plan *plan) {
    static const char *const unused[] = {"guide", "cut"};
    plan->has_valleys = true;
    plan->octave = 0;
    while (plan->octave + 1 < landforms->octave_count &&
           (double)fwl_octave_spacing(landforms, plan->octave) > plan->spacing * 1.41) {
        plan->octave++;
    }
    for (size_t n = 0; n < FWL_COUNT(unused); n++) {
        if (fwl_member(object, unused[n])) {
            fwl_warn(builder->reader, fwl_member(object, unused[n]),
                     "this does nothing, since water follows the \"landforms\"");
        }
    }
    if (fwl_octave_spacing(landforms, plan->octave) > FWL_WIDEST_RIVER_SPACING) {
        fwl_reject_key(
            builder->reader, object,
            "rivers need valleys at most %d units apart; give \"landforms\" more \"octaves\"",
            FWL_WIDEST_RIVER_SPACING);
    }
}

static void read_layer(fwl_builder *builder, const fwl_json *object, void *own) {
    fwl_river_plan *plan = own;
    // Once for the spacing, which some defaults follow, and again for the keys that replace those.
    fwl_read_keys(&RIVERS, object, plan);
    const fwl_landform_plan *landforms = fwl_plan_of(builder->recipe, &fwl_landforms_layer);
    if (landforms) {
        choose_octave(builder, object, landforms, plan);
    } else if (fwl_member(object, "lakes")) {
        fwl_warn(builder->reader, fwl_member(object, "lakes"),
                 "this does nothing without \"landforms\"; lower \"cut\" for more lakes");
    }
    const double spacing =
        landforms ? (double)fwl_octave_spacing(landforms, plan->octave) : plan->spacing;
    plan->width = (fwl_interval){USUAL_NARROWEST * spacing, USUAL_WIDEST * spacing};
    plan->valley = USUAL_VALLEY * spacing;
    plan->cut = USUAL_CUT * spacing;
    fwl_read_keys(&RIVERS, object, plan);
    plan->spacing = (int32_t)spacing;
    plan->stream = fwl_stream_id(FWL_STREAM_RIVERS, "");
    plan->roughness = (fwl_noise){.basis = FWL_BASIS_PERLIN, .low = 0, .high = 1};
    fwl_plan_octaves(&plan->roughness, ROUGHNESS_SCALE * spacing, 5, 2, 0.5);
    check_against_spacing(builder, object, "width", plan->width.high, WIDEST * spacing);
    check_against_spacing(builder, object, "valley", plan->valley, WIDEST_VALLEY * spacing);
    if (plan->flow.low == plan->flow.high) {
        fwl_reject(builder->reader, fwl_member(object, "flow"),
                   "the flow of the largest rivers must be above that of a source");
    }
    fwl_read_rule(builder, fwl_member(object, "guide"), FWL_HEIGHT, &plan->guide);
    fwl_read_rule(builder, fwl_member(object, "rain"), FWL_HEIGHT, &plan->rain);
    fwl_add_entry(builder, FWL_KIND_RIVER, "river");
    builder->recipe->info.river_spacing = spacing;
    builder->recipe->info.river_valley = plan->valley;
}

static void price_sample(fwl_pricing *pricing, const void *own) {
    const fwl_river_plan *plan = own;
    fwl_work *work = &pricing->recipe->work;
    work->height -= fwl_price_fields(pricing, pricing->in_heights);
    fwl_mark_fields(&plan->guide, pricing->in_heights);
    fwl_mark_fields(&plan->rain, pricing->in_heights);
    work->height += fwl_price_fields(pricing, pricing->in_heights);
    pricing->sample.total += CARVING_WORK;
}

static double price_node(const fwl_recipe *recipe, const fwl_river_plan *plan) {
    const fwl_work *work = &recipe->work;
    // The nodes of landforms come from approximate heights, which keep their specks.
    const double specks = plan->has_valleys ? 0 : fwl_price_specks(recipe, plan->spacing);
    return NODE_WORK + work->biome + work->window + work->height + fwl_price_tape(&plan->guide) +
           fwl_price_tape(&plan->rain) + specks;
}

static double nodes_read(const fwl_recipe *recipe, const fwl_river_plan *plan, double side) {
    const fwl_known known = {recipe->trait_ranges, recipe->field_ranges, FWL_EVERYWHERE,
                             FWL_EVERYWHERE};
    const double least_rain =
        plan->rain.count > 0 ? fwl_clamp(fwl_bound_tape(&plan->rain, &known).low, LEAST_RAIN, 1)
                             : 1;
    return fwl_squared(side / plan->spacing + NODES_AROUND) +
           NODES_PER_NODE_DRAINED * plan->flow.high / least_rain;
}

static void price_area(const fwl_recipe *recipe, double side, double margin, fwl_cost *cost) {
    const fwl_river_plan *plan = fwl_plan_of(recipe, &fwl_rivers_layer);
    fwl_charge(
        cost, nodes_read(recipe, plan, side + margin) * price_node(recipe, plan), "rivers",
        recipe->smallest_patch > 1 && !plan->has_valleys
            ? "remove \"smallest_patch\", narrow the \"blend\", or lower the second \"flow\""
            : "lower the second \"flow\", raise the least \"rain\", or simplify the biomes' rules "
              "and heights");
}

/// The rivers are found again for each height of a slope, once they outgrow the cache.
static double price_grid(const fwl_recipe *recipe, double side, double step, double heights) {
    const fwl_river_plan *plan = fwl_plan_of(recipe, &fwl_rivers_layer);
    const double nodes =
        fwl_min(nodes_read(recipe, plan, side * step), side * side * nodes_read(recipe, plan, 0));
    const double node = price_node(recipe, plan);
    return side * step <= CACHED_NODES_ACROSS * plan->spacing
               ? nodes * node
               : heights * nodes * (node + UNCACHED_NODE);
}

const fwl_layer fwl_rivers_layer = {
    .name = "rivers",
    .switch_key = "rivers",
    .keys = &KEYS,
    .topologies = FWL_PLANE,
    .refusal = FWL_FROM_ABOVE,
    .channels = CHANNELS,
    .feature_types = fwl_reach_features,
    .reads = {&fwl_blend_layer, &fwl_landforms_layer},
    .reach = "base heights at the nodes within 31 rows and columns, and upstream",
    .samples = &fwl_blend_layer,
    .price_sample = price_sample,
    .price_area = price_area,
    .price_grid = price_grid,
    .plan_bytes = sizeof(fwl_river_plan),
    .read = read_layer,
    .create_for_context = fwl_rivers_create,
    .plane_count = FWL_CARVED_COUNT,
    .steps = {[FWL_HEIGHTS] = fwl_carve_block},
    .ceiling = fwl_rivers_ceiling,
    .waters = fwl_river_waters,
    .keep_banks = fwl_keep_river_banks,
};
