// Reading resources.
#include "layers/clearings/layer.h"
#include "base/number.h"
#include "layers/items/layer.h"
#include "layers/mines/layer.h"
#include "layers/resources/features.h"
#include "layers/resources/place.h"
#include "noise/ring_scatter.h"
#include "pipeline/channels.h"
#include "pipeline/cost.h"

#define TRY_WORK 20.0

// clang-format off
static FWL_SECTION(DENSITIES, "densities",
    {NULL, FWL_TAKES_NUMBER, .maximum = 1, .summary = "The density in the biome or overlay of that name. Elsewhere it is 0."});

static FWL_SECTION(CLUMP, "clump",
    {"radius", FWL_TAKES_WHOLE, FWL_KEY_REQUIRED, 1, 32, FWL_INTO(fwl_pattern, clump_radius), .summary = "Of the largest clump, in tiles."},
    {"fill", FWL_TAKES_NUMBER, .minimum = 0.01, .maximum = 1, .fallback = "0.5", FWL_INTO(fwl_pattern, clump_fill), .summary = "The share of a clump's tiles that is taken."});

static FWL_SECTION(RESOURCE, "resource",
    FWL_NAME_KEY("Unique among biomes, resources and structures. It seeds the pattern and the ids."),
    {"density", FWL_TAKES_NUMBER | FWL_TAKES_OBJECT, FWL_KEY_REQUIRED, .maximum = 1, .section = &DENSITIES,
     .summary = "The share of the tiles of its habitat that hold one."},
    {"where", FWL_TAKES_EXPRESSION, .summary = "Clamped to 0 to 1, it multiplies the density."},
    FWL_HABITAT_KEYS(fwl_resource),
    {"spacing", FWL_TAKES_WHOLE, .minimum = 1, .maximum = 4096, .fallback = "1", FWL_INTO(fwl_resource, pattern.spacing), .summary = "The least distance between two, in tiles."},
    {"clump", FWL_TAKES_OBJECT, .section = &CLUMP, .summary = "Gathers it in clumps, in place of `spacing`."},
    {"tile", FWL_TAKES_TEXT, .summary = "What shows in the `tile` channel; by default nothing."},
    {"yields", FWL_TAKES_OBJECT, .section = &fwl_amounts_section, .summary = "What taking one gives."},
    {"tools", FWL_TAKES_TEXTS, .summary = "Items needed to take one."},
    {"depth", FWL_TAKES_NUMBERS, .maximum = 1e6, .fallback = "0", FWL_INTO(fwl_resource, depth), .summary = "How far down it is buried."},
    {"levels", FWL_TAKES_WHOLES, .maximum = FWL_MAX_LEVELS, .fallback = "0", FWL_INTO(fwl_resource, levels), .summary = "The first and last level that it is on. 0 is the surface."},
    {"scale", FWL_TAKES_NUMBERS, .maximum = 1e6, .fallback = "1", FWL_INTO(fwl_resource, scale), .summary = "For the game's model. Each feature draws one."},
    FWL_VARIANTS_KEY(fwl_resource),
    FWL_LOOK_KEYS);

static FWL_SECTION(KEYS, NULL,
    {"resources", FWL_TAKES_LIST, .section = &RESOURCE,
     .summary = "What is scattered. Where two fall on one tile, the earlier has it."});
// clang-format on

static void read_densities(fwl_builder *builder, const fwl_json *density, fwl_resource *resource) {
    const uint32_t biome_count = fwl_count_of(builder->recipe, FWL_KIND_BIOME);
    resource->densities = fwl_keep(builder, biome_count, sizeof(float));
    if (!resource->densities) {
        return;
    }
    FWL_EACH(member, density) {
        const uint32_t biome = fwl_refer_by_key(builder, member, FWL_KIND_BIOME);
        if (biome != FWL_NOT_FOUND) {
            resource->densities[biome] = (float)member->number;
        }
    }
    for (uint32_t biome = 0; biome < biome_count; biome++) {
        if (density->type == FWL_JSON_NUMBER) {
            resource->densities[biome] = (float)density->number;
        }
        resource->densest = (float)fwl_max(resource->densest, resource->densities[biome]);
    }
}

/// Planning a pattern lays out this many tiles for each of the largest clump's, at 10 steps each.
#define CLUMP_TILE_WORK 1440.0

static bool afford_clumps(fwl_builder *builder, const fwl_json *clump, const fwl_pattern *pattern) {
    const double side = 2.0 * pattern->clump_radius + 1;
    return fwl_afford_reading(builder, clump, CLUMP_TILE_WORK * side * side,
                              "use fewer clumps, or a smaller \"radius\"");
}

/// `previous` may be NULL.
static bool plan_pattern(const fwl_recipe *previous, fwl_resource *resource) {
    fwl_pattern *pattern = &resource->pattern;
    const fwl_resources known = previous && previous->topology.kind == FWL_PLANE
                                    ? fwl_resources_of(previous)
                                    : (fwl_resources){0};
    for (uint32_t n = 0; n < known.count; n++) {
        const fwl_resource *other = &known.types[n];
        if (other->densest == resource->densest && other->pattern.spacing == pattern->spacing &&
            other->pattern.clump_radius == pattern->clump_radius &&
            other->pattern.clump_fill == pattern->clump_fill) {
            *pattern = other->pattern;
            return true;
        }
    }
    return fwl_plan_pattern(pattern, resource->densest);
}

static void read_pattern(fwl_builder *builder, const fwl_json *object, fwl_resource *resource) {
    const fwl_json *density = fwl_member(object, "density");
    const fwl_json *clump = fwl_member(object, "clump");
    const int64_t ring_columns = builder->recipe->topology.circumference / FWL_UNIT;
    read_densities(builder, density, resource);
    fwl_read_keys(&CLUMP, clump, &resource->pattern);
    if (clump && fwl_member(object, "spacing")) {
        fwl_reject_key(builder->reader, clump, "a resource has \"spacing\" or \"clump\", not both");
    } else if (clump && ring_columns == 0 && !afford_clumps(builder, clump, &resource->pattern)) {
        return;
    } else if (!(ring_columns > 0
                     ? fwl_plan_ring_pattern(&resource->pattern, resource->densest, ring_columns)
                     : plan_pattern(builder->reader->options->previous, resource))) {
        fwl_reject(builder->reader, density, "this is too dense for its %s, which allows up to %s",
                   clump ? "clumps" : "spacing",
                   fwl_format_digits(resource->pattern.capacity * 0.95, 2).text);
    }
}

static void read_links(fwl_builder *builder, const fwl_json *object, const fwl_resource *resource,
                       fwl_definition *entry) {
    const uint32_t mining_tool = fwl_mining_tool(builder->recipe);
    const fwl_json *yields = fwl_member(object, "yields");
    const fwl_json *tools = fwl_member(object, "tools");
    entry->links = fwl_keep(builder, fwl_count(yields) + fwl_count(tools) + 2, sizeof(fwl_link));
    fwl_link_items(builder, yields, FWL_ROLE_YIELD, entry);
    fwl_link_items(builder, tools, FWL_ROLE_TOOL, entry);
    if (entry->links && resource->levels.low > 0 && mining_tool != FWL_NOT_FOUND) {
        entry->links[entry->link_count++] =
            (fwl_link){.role = FWL_ROLE_TOOL, .index = mining_tool, .count = 1};
    }
    if (entry->links && resource->tile != FWL_NO_TILE) {
        entry->links[entry->link_count++] =
            (fwl_link){.role = FWL_ROLE_TILE, .index = resource->tile, .count = 1};
        if (!fwl_member(object, "color")) {
            entry->color = fwl_entry_of(builder->recipe, FWL_KIND_TILE, resource->tile)->color;
        }
    }
}

static void read_resource(fwl_builder *builder, const fwl_json *object, fwl_resource *resource) {
    fwl_recipe *recipe = builder->recipe;
    const fwl_json *levels = fwl_member(object, "levels");
    const fwl_json *tile = fwl_member(object, "tile");
    fwl_definition *entry = fwl_read_feature(builder, FWL_KIND_RESOURCE, object, &resource->stream);
    fwl_read_keys(&RESOURCE, object, resource);
    entry->range = resource->levels;
    if (resource->levels.high > recipe->info.levels) {
        fwl_reject(builder->reader, levels, "the underground has %u levels",
                   (unsigned)recipe->info.levels);
    } else if (resource->levels.low == 0 && resource->levels.high > 0) {
        fwl_reject(builder->reader, levels,
                   "a resource is on the surface or under it; make two, with the same yields");
    }
    // A solid tile could block a tunnel. Seen from the side, it must match what it replaces, air or
    // ground, so that the neighbour masks hold.
    const bool from_side = recipe->topology.y_is_altitude;
    resource->tile = resource->levels.high > 0 || from_side
                         ? fwl_read_tile_as(builder, tile, from_side && resource->depth.high > 0)
                         : fwl_read_tile(builder, tile);
    fwl_read_rule(builder, fwl_member(object, "where"),
                  FWL_SURFACE | FWL_BUILT | FWL_LEVEL | FWL_MATERIAL_WEIGHT, &resource->where);
    recipe->tiles_need_slope |= fwl_rule_needs_slope(recipe, &resource->where);
    recipe->tiles_need_slope |= resource->habitat.kind == FWL_ON_SHORE;
    if (resource->levels.high == 0) {
        fwl_check_habitat(builder, object, &resource->habitat, &resource->where, true);
    } else if (resource->habitat.kind != FWL_ON_LAND || fwl_member(object, "water_depth")) {
        fwl_reject(builder->reader, levels,
                   "mines hold no water; remove \"habitat\" and \"water_depth\"");
    }
    read_pattern(builder, object, resource);
    read_links(builder, object, resource, entry);
}

static void read_layer(fwl_builder *builder, const fwl_json *list, void *own) {
    fwl_resources *plan = own;
    plan->types = fwl_keep(builder, list->count, sizeof *plan->types);
    FWL_EACH(object, plan->types ? list : NULL) {
        read_resource(builder, object, &plan->types[plan->count++]);
    }
}

static void price_sample(fwl_pricing *pricing, const void *own) {
    const fwl_resources *plan = own;
    double steps = 0;
    for (const fwl_resource *resource = plan->types; resource < plan->types + plan->count;
         resource++) {
        steps += TRY_WORK + fwl_price_tape(&resource->where) +
                 (double)resource->densest * FWL_DOUBLE_STEP * fwl_clearing_count(pricing->recipe);
    }
    fwl_charge(&pricing->sample, steps, "resources",
               "use fewer resources or clearings, or shorter rules");
}

static void *create_placements(fwl_sampler *sampler, const void *plan) {
    (void)plan;
    return fwl_arena_take_buffer(sampler->arena, 1, sizeof(fwl_placements));
}

const fwl_layer fwl_resources_layer = {
    .name = "resources",
    .switch_key = "resources",
    .keys = &KEYS,
    .feature_types = fwl_resource_features,
    .reads = {&fwl_items_layer, &fwl_clearings_layer, &fwl_mines_layer},
    .reach = "its own tile",
    .needs_spawn = true,
    .price_sample = price_sample,
    .plan_bytes = sizeof(fwl_resources),
    .read = read_layer,
    .create_for_sampler = create_placements,
    .draw_tiles = fwl_place_resources,
};
