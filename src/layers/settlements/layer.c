// Reading settlements, and pricing them.
#include "layers/ground/layer.h"
#include "layers/settlements/features.h"
#include "layers/settlements/paint.h"
#include "layers/settlements/towns.h"
#include "layers/structures/open_ground.h"
#include "pipeline/cost.h"
#include "pipeline/region_bounds.h"

/// Trying one type of building at every place, and painting one sample.
#define BUILDING_TYPE_WORK 2e6
#define TOWN_SAMPLE_WORK 300.0

// clang-format off
static FWL_SECTION(BUILDING, "building",
    FWL_NAME_KEY("Unique among biomes, resources, structures and buildings."),
    {"count", FWL_TAKES_WHOLES, .maximum = FWL_MOST_BUILDINGS, .fallback = "1", FWL_INTO(fwl_building_type, count), .summary = "How many to build. Fewer stand where the ground has no room."},
    {"width", FWL_TAKES_NUMBER, .minimum = 4, .maximum = 40, .fallback = "8", FWL_INTO(fwl_building_type, width), .summary = "Along its front, which has the door in its middle."},
    {"depth", FWL_TAKES_NUMBER, .minimum = 4, .maximum = 40, .fallback = "6", FWL_INTO(fwl_building_type, depth), .summary = "From its front to its back."},
    {"scale", FWL_TAKES_NUMBERS, .minimum = 0.75, .maximum = 2, .fallback = "1", FWL_INTO(fwl_building_type, scale), .summary = "Each draws a factor for its width, its depth and its model."},
    FWL_VARIANTS_KEY(fwl_building_type),
    FWL_LOOK_KEYS);

static FWL_SECTION(SETTLEMENT, "settlement",
    {"buildings", FWL_TAKES_LIST, FWL_KEY_REQUIRED, .section = &BUILDING, .summary = "The first listed stand nearest to the middle. At most 200 in all."},
    {"lane", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "The tile of lanes, paths and the square."},
    {"wall", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "The solid tile of buildings' walls."},
    {"floor", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "The tile within them."},
    {"door", FWL_TAKES_TEXT, .summary = "The tile of their doorways; by default the floor."},
    {"lanes", FWL_TAKES_WHOLES, .minimum = 1, .maximum = FWL_MOST_MAIN_LANES, .fallback = "[3, 4]", FWL_INTO(fwl_settlement, lanes), .summary = "How many main lanes leave the square."},
    {"lane_width", FWL_TAKES_NUMBER, .minimum = 2.5, .maximum = 8, .fallback = "4", FWL_INTO(fwl_settlement, lane_width), .summary = "Of a main lane. Side lanes are narrower."},
    {"square", FWL_TAKES_NUMBERS, .maximum = 40, .fallback = "[12, 20]", FWL_INTO(fwl_settlement, square), .summary = "The width of the round open place in the middle."},
    {"fields", FWL_TAKES_WHOLES, .maximum = FWL_MOST_FIELDS, .fallback = "0", FWL_INTO(fwl_settlement, fields), .summary = "How many fields to lay out round it, where the ground has room."},
    {"field", FWL_TAKES_TEXT, .summary = "Their tile; by default the ground's own."},
    {"town_wall", FWL_TAKES_TEXT, .summary = "The solid tile of a wall round all the buildings, which is open at lanes and water. By default there is none."});

static FWL_SECTION(KEYS, NULL,
    {"settlement", FWL_TAKES_OBJECT, .section = &SETTLEMENT, .in = "structure",
     .summary = "In place of `parts`: buildings along lanes. Its `where` need hold only in its middle."});
// clang-format on

static void read_building(fwl_builder *builder, const fwl_json *object, fwl_building_type *type) {
    type->entry = fwl_count_of(builder->recipe, FWL_KIND_STRUCTURE);
    fwl_read_keys(&BUILDING, object, type);
    fwl_definition *entry = fwl_read_feature(builder, FWL_KIND_STRUCTURE, object, &type->stream);
    double *area = fwl_keep(builder, 4, sizeof *area);
    if (area) {
        memcpy(area, (double[]){-type->width / 2, -type->depth / 2, type->width, type->depth},
               4 * sizeof *area);
        entry->flags = FWL_ENTRY_BUILDING;
        entry->data = area;
    }
}

static void read_settlement(fwl_builder *builder, const fwl_json *object, fwl_settlement *own) {
    const fwl_json *buildings = fwl_member(object, "buildings");
    const fwl_json *door = fwl_member(object, "door");
    fwl_read_keys(&SETTLEMENT, object, own);
    own->lane = fwl_read_tile_as(builder, fwl_member(object, "lane"), false);
    own->wall = fwl_read_tile_as(builder, fwl_member(object, "wall"), true);
    own->floor = fwl_read_tile_as(builder, fwl_member(object, "floor"), false);
    own->door = door ? fwl_read_tile_as(builder, door, false) : own->floor;
    own->field = fwl_read_tile_as(builder, fwl_member(object, "field"), false);
    own->town_wall = fwl_read_tile_as(builder, fwl_member(object, "town_wall"), true);
    own->types = fwl_keep(builder, buildings->count, sizeof *own->types);
    double most = 0;
    FWL_EACH(building, own->types ? buildings : NULL) {
        read_building(builder, building, &own->types[own->type_count]);
        most += own->types[own->type_count++].count.high;
    }
    if (own->types && (most < 1 || most > FWL_MOST_BUILDINGS)) {
        fwl_reject(builder->reader, buildings,
                   "these counts come to %d at most; a settlement has from 1 to %d buildings",
                   (int)most, FWL_MOST_BUILDINGS);
    }
}

/// Says which entries are settlements, and which tile is the wall round each.
static void mark_settlement(fwl_builder *builder, uint32_t index, const fwl_settlement *own) {
    fwl_definition *entry = &builder->recipe->catalogs[FWL_KIND_STRUCTURE].entries[index];
    entry->flags |= FWL_ENTRY_SETTLEMENT;
    entry->links = own->town_wall == FWL_NO_TILE ? NULL : fwl_keep(builder, 1, sizeof(fwl_link));
    if (entry->links) {
        entry->links[entry->link_count++] =
            (fwl_link){.size = sizeof(fwl_link), .role = FWL_ROLE_TILE, .index = own->town_wall};
    }
}

static void read_layer(fwl_builder *builder, const fwl_json *list, void *own) {
    fwl_settlements *plan = own;
    plan->of_structures = fwl_keep(builder, list->count, sizeof *plan->of_structures);
    FWL_EACH(object, plan->of_structures ? list : NULL) {
        const fwl_json *settlement = fwl_member(object, "settlement");
        if (!settlement) {
            continue;
        }
        read_settlement(builder, settlement, &plan->of_structures[object->index]);
        mark_settlement(builder, object->index, &plan->of_structures[object->index]);
        if (fwl_structure_type(builder->recipe, object->index)->mine_radius > 0) {
            fwl_reject_key(builder->reader, settlement,
                           "a settlement cannot be the \"entrance\" of a mine");
        }
        if (fwl_count_of(builder->recipe, FWL_KIND_STRUCTURE) >= FWL_MAX_ITEMS) {
            fwl_reject(builder->reader, settlement,
                       "a recipe has at most %d types of structure and building",
                       FWL_MAX_ITEMS - 1);
        }
    }
}

static void price_towns(const fwl_recipe *recipe, double side, double margin, fwl_cost *cost) {
    (void)margin;
    const fwl_structures plan = fwl_structures_of(recipe);
    double steps = 0;
    for (uint32_t n = 0; n < plan.count; n++) {
        const fwl_structure *own = &plan.types[n];
        const fwl_settlement *settlement = fwl_settlement_of(recipe, n);
        const double tries =
            own->spacing > 0 ? fwl_squared((side + own->size.high) / own->spacing) : 0;
        double town = own->is_settlement
                          ? fwl_price_tiles(recipe, own->size.high / FWL_LANE_STEP) +
                                fwl_squared(fwl_min(side, own->size.high)) * TOWN_SAMPLE_WORK
                          : 0;
        for (uint32_t at = 0; at < settlement->type_count; at++) {
            const fwl_building_type *type = &settlement->types[at];
            const double across = fwl_max(type->width, type->depth) * type->scale.high;
            town += BUILDING_TYPE_WORK + type->count.high * fwl_price_tiles(recipe, across);
        }
        steps += (1 + tries * own->chance) * town;
    }
    fwl_charge(cost, steps, "structures", "use fewer settlements, or fewer types of building");
}

/// Lanes and terraces lie no higher than the ground of their site, all of which the structures'
/// ceiling covers.
static double towns_ceiling(fwl_context *context, fwl_region region) {
    return fwl_ceiling_before(context, &fwl_settlements_layer, region);
}

static const fwl_channel CHANNELS[] = {
    {"lane_distance", FWL_BUILT, fwl_read_town_channel, FWL_LANE_DISTANCE, true},
    {"field_distance", FWL_BUILT, fwl_read_town_channel, FWL_FIELD_DISTANCE, true},
    {"crop", FWL_BUILT, fwl_read_town_channel, FWL_CROP, true},
    {0}};

const fwl_layer fwl_settlements_layer = {
    .name = "settlements",
    .switch_key = "settlement",
    .switch_list = "structures",
    .keys = &KEYS,
    .topologies = FWL_PLANE,
    .refusal = FWL_FROM_ABOVE,
    .channels = CHANNELS,
    .feature_types = fwl_settlement_features,
    .reads = {&fwl_structures_layer},
    .reach = "the ground of its own site, before anything is built",
    .samples = &fwl_ground_layer,
    .needs_spawn = true,
    .price_area = price_towns,
    .plan_bytes = sizeof(fwl_settlements),
    .read = read_layer,
    .create_for_context = fwl_towns_create,
    .create_for_sampler = fwl_town_planes_create,
    .steps = {[FWL_HEIGHTS] = fwl_shape_town_ground},
    .ceiling = towns_ceiling,
    .draw_tiles = fwl_draw_towns,
};
