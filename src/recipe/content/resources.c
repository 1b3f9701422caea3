// Reading resources.
#include "base/number.h"
#include "noise/ring_scatter.h"
#include "recipe/content/steps.h"

static void read_densities(fwl_draft *draft, const fwl_json *density, fwl_resource *resource) {
    const fwl_names *biomes = &draft->recipe->biome_names;
    resource->densities = fwl_arena_take(draft->reader->arena, biomes->count, sizeof(float));
    if (!resource->densities) {
        return;
    }
    FWL_EACH(member, density) {
        const uint32_t biome = fwl_refer_by_key(draft, member, biomes, "biome");
        if (biome != FWL_NOT_FOUND) {
            resource->densities[biome] = (float)member->number;
        }
    }
    for (uint32_t biome = 0; biome < biomes->count; biome++) {
        if (density->type == FWL_JSON_NUMBER) {
            resource->densities[biome] = (float)density->number;
        }
        resource->densest = (float)fwl_max(resource->densest, resource->densities[biome]);
    }
}

/// Planning a pattern lays out this many tiles for each of the largest clump's, at 10 steps each.
#define CLUMP_TILE_WORK 1440.0

static bool afford_clumps(fwl_draft *draft, const fwl_json *clump, const fwl_pattern *pattern) {
    const double side = 2.0 * pattern->clump_radius + 1;
    return fwl_afford_reading(draft, clump, CLUMP_TILE_WORK * side * side,
                              "use fewer clumps, or a smaller \"radius\"");
}

/// `previous` may be NULL.
static bool plan_pattern(const fwl_recipe *previous, fwl_resource *resource) {
    fwl_pattern *pattern = &resource->pattern;
    const uint32_t count =
        previous && !fwl_is_ring(previous) ? previous->content.resource_names.count : 0;
    for (uint32_t n = 0; n < count; n++) {
        const fwl_resource *other = &previous->content.resources[n];
        if (other->densest == resource->densest && other->pattern.spacing == pattern->spacing &&
            other->pattern.clump_radius == pattern->clump_radius &&
            other->pattern.clump_fill == pattern->clump_fill) {
            *pattern = other->pattern;
            return true;
        }
    }
    return fwl_plan_pattern(pattern, resource->densest);
}

static void read_pattern(fwl_draft *draft, const fwl_json *object, fwl_resource *resource) {
    const fwl_json *density = fwl_member(object, "density");
    const fwl_json *clump = fwl_member(object, "clump");
    const int64_t ring_columns = draft->recipe->ring.plan.circumference / FWL_UNIT;
    read_densities(draft, density, resource);
    resource->pattern = (fwl_pattern){.spacing = (uint32_t)fwl_number_or(object, "spacing", 1),
                                      .clump_radius = (uint32_t)fwl_number_or(clump, "radius", 0),
                                      .clump_fill = fwl_number_or(clump, "fill", 0.5)};
    if (clump && fwl_member(object, "spacing")) {
        fwl_reject_key(draft->reader, clump, "a resource has \"spacing\" or \"clump\", not both");
    } else if (clump && ring_columns == 0 && !afford_clumps(draft, clump, &resource->pattern)) {
        return;
    } else if (!(ring_columns > 0
                     ? fwl_plan_ring_pattern(&resource->pattern, resource->densest, ring_columns)
                     : plan_pattern(draft->reader->options->previous, resource))) {
        fwl_reject(draft->reader, density, "this is too dense for its %s, which allows up to %s",
                   clump ? "clumps" : "spacing",
                   fwl_format_digits(resource->pattern.capacity * 0.95, 2).text);
    }
}

static void read_links(fwl_draft *draft, const fwl_json *object, fwl_resource *resource) {
    const fwl_underground *underground = &draft->recipe->content.underground;
    const fwl_json *yields = fwl_member(object, "yields");
    const fwl_json *tools = fwl_member(object, "tools");
    fwl_definition *entry = &resource->entry;
    entry->links = fwl_arena_take(draft->reader->arena, fwl_count(yields) + fwl_count(tools) + 2,
                                  sizeof(fwl_link));
    fwl_link_items(draft, yields, FWL_ROLE_YIELD, entry);
    fwl_link_items(draft, tools, FWL_ROLE_TOOL, entry);
    if (entry->links && resource->first_level > 0 && underground->tool != FWL_NOT_FOUND) {
        entry->links[entry->link_count++] =
            (fwl_link){.role = FWL_ROLE_TOOL, .index = underground->tool, .count = 1};
    }
    if (entry->links && resource->tile != FWL_NO_TILE) {
        entry->links[entry->link_count++] =
            (fwl_link){.role = FWL_ROLE_TILE, .index = resource->tile, .count = 1};
        if (!fwl_member(object, "color")) {
            entry->color = draft->recipe->content.tiles[resource->tile].color;
        }
    }
}

static void read_resource(fwl_draft *draft, const fwl_json *object, fwl_resource *resource) {
    fwl_content *content = &draft->recipe->content;
    const fwl_json *levels = fwl_member(object, "levels");
    const fwl_json *tile = fwl_member(object, "tile");
    resource->stream = fwl_read_feature(draft, object, &content->resource_names, &resource->entry);
    resource->first_level = (uint32_t)fwl_range_or(levels, 0, 0).low;
    resource->last_level = (uint32_t)fwl_range_or(levels, 0, 0).high;
    if (resource->last_level > content->underground.levels) {
        fwl_reject(draft->reader, levels, "the underground has %u levels",
                   (unsigned)content->underground.levels);
    } else if (resource->first_level == 0 && resource->last_level > 0) {
        fwl_reject(draft->reader, levels,
                   "a resource is on the surface or under it; make two, with the same yields");
    }
    resource->depth = fwl_range_or(fwl_member(object, "depth"), 0, 0);
    // A solid tile could block a tunnel. On a ring, it must match what it replaces, air or ground,
    // so that the neighbour masks hold.
    const bool on_ring = fwl_is_ring(draft->recipe);
    resource->tile = resource->last_level > 0 || on_ring
                         ? fwl_read_tile_as(draft, tile, on_ring && resource->depth.high > 0)
                         : fwl_read_tile(draft, tile);
    resource->scale = fwl_range_or(fwl_member(object, "scale"), 1, 1);
    resource->variants = (uint32_t)fwl_number_or(object, "variants", 1);
    fwl_read_rule(draft, fwl_member(object, "where"), FWL_SURFACE_LAYERS | 1 << FWL_LAYER_LEVEL,
                  &resource->where);
    content->tiles_need_slope |= fwl_tape_uses(&resource->where, FWL_LAYER_SLOPE);
    read_pattern(draft, object, resource);
    read_links(draft, object, resource);
}

void fwl_read_resources(fwl_draft *draft, const fwl_json *document) {
    fwl_content *content = &draft->recipe->content;
    const fwl_json *list = fwl_member(document, "resources");
    content->resources =
        fwl_open_list(draft, list, 0, &content->resource_names, sizeof(fwl_resource));
    FWL_EACH(object, content->resources ? list : NULL) {
        read_resource(draft, object, &content->resources[object->index]);
    }
}
