// Reading roads, and pricing them.
#include "layers/ground/layer.h"
#include "layers/roads/carve.h"
#include "layers/roads/features.h"
#include "layers/roads/network.h"
#include "layers/settlements/plan.h"
#include "layers/structures/cost.h"
#include "pipeline/cost.h"

enum { FINEST_CELL = 4, SQUARE_CELLS = 24, USUAL_COLOR = 0xA8946C };

/// In the widest spacing of what a road joins; and in units, where none has a spacing.
#define USUAL_SPACINGS 2.0
#define USUAL_LONGEST 4096.0
#define LONGEST_ROAD 24000.0

#define CARVING_WORK 60.0
#define SEARCH_NODE_WORK 1500.0
#define PAIR_WORK 30.0
/// Of one type, that may pass a place.
#define ROADS_NEARBY 4.0
/// In units. Places this far apart along a road share little of the land that they read.
#define LONE_STRETCH 1024.0

// clang-format off
static FWL_SECTION(ROAD, "road",
    FWL_NAME_KEY("Unique among biomes, structures, resources and roads."),
    {"between", FWL_TAKES_TEXTS, FWL_KEY_REQUIRED, .summary = "The structures that it joins, each to its neighbours of any of these names."},
    {"grade", FWL_TAKES_NUMBER, .minimum = 0.01, .maximum = 2, .fallback = "0.15", FWL_INTO(fwl_road_type, grade), .summary = "The steepest that it climbs, as rise over run."},
    {"width", FWL_TAKES_NUMBER, .minimum = 1, .maximum = 32, .fallback = "5", FWL_INTO(fwl_road_type, width), .summary = "In units."},
    {"longest", FWL_TAKES_NUMBER, .minimum = 16, .maximum = LONGEST_ROAD, FWL_INTO(fwl_road_type, longest), .summary = "The furthest apart that its ends can be; by default twice their widest `spacing`, or else 4,096."},
    {"tile", FWL_TAKES_TEXT, .summary = "What it is paved with; by default a tile of its own name and colour."},
    {"material", FWL_TAKES_TEXT, .summary = "The same, among the recipe's materials."},
    FWL_LOOK_KEYS);

static FWL_SECTION(KEYS, NULL,
    {"roads", FWL_TAKES_LIST, .section = &ROAD, .summary = "Up to 8 networks, each of which joins neighbouring structures."});
// clang-format on

static const fwl_channel CHANNELS[] = {
    {"road_distance", FWL_BUILT, fwl_block_road_distance, 0, true}, {0}};

/// @return The widest spacing among them.
static double read_joined(fwl_builder *builder, const fwl_json *names, fwl_road_type *type) {
    double widest = 0;
    type->joined = fwl_keep(builder, names->count, sizeof *type->joined);
    if (names->count == 0) {
        fwl_reject(builder->reader, names, "name at least one structure");
    }
    FWL_EACH(name, type->joined ? names : NULL) {
        const uint32_t index = fwl_refer(builder, name, FWL_KIND_STRUCTURE);
        if (index != FWL_NOT_FOUND && index >= fwl_structures_of(builder->recipe).count) {
            fwl_reject(builder->reader, name, "this is a building; name its settlement");
        } else if (index != FWL_NOT_FOUND) {
            bool is_repeat = false;
            for (uint32_t n = 0; n < type->joined_count; n++) {
                is_repeat |= type->joined[n] == index;
            }
            type->joined[type->joined_count] = index;
            type->joined_count += !is_repeat;
            widest = fwl_max(widest, fwl_structure_type(builder->recipe, index)->spacing);
        }
    }
    return widest;
}

static uint16_t read_paving(fwl_builder *builder, const fwl_json *object, uint32_t road) {
    const char *name = fwl_name_of(builder->recipe, FWL_KIND_ROAD, road);
    if (fwl_member(object, "tile")) {
        return fwl_read_tile_as(builder, fwl_member(object, "tile"), false);
    }
    if (fwl_index_of(builder->recipe, FWL_KIND_TILE, name) == FWL_NOT_FOUND) {
        fwl_definition *tile = fwl_add_entry(builder, FWL_KIND_TILE, name);
        *tile = *fwl_entry_of(builder->recipe, FWL_KIND_ROAD, road);
        tile->text = "path";
    }
    return fwl_read_tile_as(builder, fwl_member(object, "name"), false);
}

static void read_road(fwl_builder *builder, const fwl_json *object, fwl_road_type *type) {
    fwl_definition *entry = fwl_read_feature(builder, FWL_KIND_ROAD, object, &type->stream);
    entry->color = fwl_member(object, "color") ? entry->color : USUAL_COLOR;
    if (fwl_member(object, "material") && !fwl_member(builder->document, "materials")) {
        fwl_reject_key(builder->reader, fwl_member(object, "material"),
                       "the recipe has no \"materials\"");
    }
    const double spacing = read_joined(builder, fwl_member(object, "between"), type);
    type->longest = spacing > 0 ? fwl_min(USUAL_SPACINGS * spacing, LONGEST_ROAD) : USUAL_LONGEST;
    fwl_read_keys(&ROAD, object, type);
    type->cell = FINEST_CELL;
    while ((double)(type->cell * FWL_LONGEST_CELLS) < type->longest ||
           (double)type->cell < type->width) {
        type->cell *= 2;
    }
    type->square = SQUARE_CELLS * type->cell;
    if (!fwl_reader_failed(builder->reader)) {
        type->tile = read_paving(builder, object, object->index);
    }
}

static void read_layer(fwl_builder *builder, const fwl_json *list, void *own) {
    fwl_road_plan *plan = own;
    if (list->count > FWL_MOST_ROAD_TYPES || fwl_structures_of(builder->recipe).count == 0) {
        fwl_reject_key(builder->reader, list,
                       list->count > FWL_MOST_ROAD_TYPES ? "there can be at most 8 kinds of road"
                                                         : "roads need \"structures\" to join");
        return;
    }
    plan->types = fwl_keep(builder, list->count, sizeof *plan->types);
    FWL_EACH(object, plan->types ? list : NULL) {
        read_road(builder, object, &plan->types[plan->count++]);
    }
}

static void price_sample(fwl_pricing *pricing, const void *own) {
    pricing->sample.total += CARVING_WORK * ((const fwl_road_plan *)own)->count;
}

/// The tries of some types of structure in a square, and with `with_tests` the work of testing
/// them.
static double price_tries(const fwl_recipe *recipe, const uint32_t *types, uint32_t count,
                          double side, bool with_tests) {
    double sum = 0;
    for (uint32_t n = 0; n < count; n++) {
        const fwl_structure *own = fwl_structure_type(recipe, types ? types[n] : n);
        const double tries = 1 + (own->spacing > 0 ? fwl_squared(side / own->spacing) : 0);
        sum += tries * (with_tests ? PAIR_WORK + own->chance * fwl_price_site(recipe, own) : 1);
    }
    return sum;
}

static void price_area(const fwl_recipe *recipe, double side, double margin, fwl_cost *cost) {
    const fwl_road_plan *plan = fwl_plan_of(recipe, &fwl_roads_layer);
    const uint32_t structures = fwl_structures_of(recipe).count;
    (void)margin;
    for (const fwl_road_type *type = plan->types; type < plan->types + plan->count; type++) {
        const double wide = side + 2 * FWL_DETOUR * type->longest;
        const double tries = price_tries(recipe, type->joined, type->joined_count, wide, false);
        const double near =
            price_tries(recipe, type->joined, type->joined_count, 2 * type->longest, false);
        const double roads = ROADS_NEARBY * fwl_squared(1 + side / type->longest);
        const double nodes = fwl_squared(type->longest / (double)type->cell);
        fwl_charge(cost,
                   tries * near * near * PAIR_WORK +
                       price_tries(recipe, NULL, structures, wide, true) +
                       roads * nodes * (SEARCH_NODE_WORK + recipe->work.sample),
                   "roads", "lower \"longest\", or give the structures a wider \"spacing\"");
        // Each end and each stretch needs the rivers and the landforms round it.
        const double places = sqrt(tries + roads * FWL_DETOUR * type->longest / LONE_STRETCH);
        fwl_charge(cost, fwl_price_spread(recipe, places, wide / places, 1), "roads",
                   "lower \"longest\", or make the land that they cross cheaper: widen the rivers' "
                   "\"spacing\", or remove \"smallest_patch\"");
    }
}

const fwl_layer fwl_roads_layer = {
    .name = "roads",
    .switch_key = "roads",
    .keys = &KEYS,
    .topologies = FWL_PLANE,
    .refusal = FWL_FROM_ABOVE,
    .channels = CHANNELS,
    .feature_types = fwl_road_features,
    .reads = {&fwl_ground_layer, &fwl_structures_layer, &fwl_settlements_layer},
    .reach = "the sites and the coarse ground within about twice `longest`",
    .samples = &fwl_ground_layer,
    .needs_spawn = true,
    .price_sample = price_sample,
    .price_area = price_area,
    .plan_bytes = sizeof(fwl_road_plan),
    .read = read_layer,
    .create_for_context = fwl_roads_create,
    .create_for_sampler = fwl_road_block_create,
    .steps = {[FWL_HEIGHTS] = fwl_carve_roads},
    .ceiling = fwl_roads_ceiling,
    .draw_tiles = fwl_draw_roads,
};
