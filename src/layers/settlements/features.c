// Buildings as features, after the structures themselves.
#include "layers/settlements/features.h"

#include "layers/settlements/towns.h"
#include "layers/structures/features.h"
#include "layers/structures/layout.h"
#include "pipeline/nearest.h"

typedef struct building_walk {
    fwl_site_walk sites;
    const fwl_edits *edits;
    const fwl_town *town; ///< NULL between towns.
    uint32_t next;
    fwl_region region;
    const fwl_building *building;
    fwl_feature feature;
} building_walk;

static fwl_feature building_feature(const fwl_recipe *recipe, const fwl_site *site,
                                    const fwl_building *building) {
    const fwl_building_type *type =
        &fwl_settlement_of(recipe, site->structure)->types[building->type];
    const int64_t x = site->x + (int64_t)floor((double)building->plot.x);
    const int64_t y = site->y + (int64_t)floor((double)building->plot.y);
    fwl_feature feature = fwl_feature_at(FWL_KIND_STRUCTURE, type->entry, x, y,
                                         fwl_plot_tiles(site, &building->plot, 0));
    const float degrees = 360 * building->turns;
    feature.id = fwl_make_id(type->stream, x, y, 0);
    feature.height = building->height;
    feature.rotation = degrees < 360 ? degrees : 0;
    feature.scale = building->scale;
    feature.variant = building->variant;
    return feature;
}

/// Goes over all the buildings of those settlements of one type that meet a region.
static building_walk walk_buildings(fwl_context *context, uint32_t structure, fwl_region region) {
    return (building_walk){.sites = fwl_walk_sites(fwl_sites_of(context), structure, region),
                           .edits = &context->sampler.edits,
                           .region = region};
}

static bool next_generated_building(building_walk *walk, fwl_monitor *monitor) {
    fwl_sites *sites = walk->sites.sites;
    fwl_site *site = &walk->sites.site;
    while (!walk->town || walk->next == walk->town->building_count) {
        if (!fwl_next_cell(&walk->sites) || (monitor && !fwl_poll(monitor, 1))) {
            return false;
        }
        const bool stands = walk->sites.has_site &&
                            fwl_regions_overlap(site->footprint, walk->region) &&
                            fwl_site_stands(sites, site) && !fwl_is_site_removed(walk->edits, site);
        walk->town = stands ? fwl_town_of(sites->context, site) : NULL;
        walk->next = 0;
    }
    walk->building = &walk->town->buildings[walk->next++];
    walk->feature = building_feature(sites->context->world->recipe, site, walk->building);
    return true;
}

/// `monitor` may be NULL.
static bool next_building(building_walk *walk, fwl_monitor *monitor) {
    while (next_generated_building(walk, monitor)) {
        if (!fwl_is_removed(walk->edits, walk->feature.id)) {
            return true;
        }
    }
    return false;
}

static void list_with_buildings(fwl_context *context, const fwl_area *area, fwl_monitor *monitor,
                                fwl_list *list) {
    const fwl_structures plan = fwl_structures_of(context->world->recipe);
    fwl_region region;
    fwl_structure_features->list(context, area, monitor, list);
    const uint32_t count = fwl_region_of_area(area, &region) && area->level == 0 ? plan.count : 0;
    for (uint32_t n = 0; n < count; n++) {
        building_walk walk = walk_buildings(context, n, region);
        while (plan.types[n].is_settlement && next_building(&walk, monitor)) {
            const fwl_feature *own = &walk.feature;
            if (area->flags & FWL_AREA_ANCHORED
                    ? fwl_region_holds(region, (int64_t)own->x, (int64_t)own->y)
                    : fwl_regions_overlap(
                          region, fwl_plot_tiles(&walk.sites.site, &walk.building->plot, 0))) {
                fwl_append(list, own, sizeof *own);
            }
        }
    }
}

static fwl_detail door_detail(const fwl_recipe *recipe, const building_walk *walk) {
    const fwl_site *site = &walk->sites.site;
    const fwl_vector at = fwl_door_of(walk->building);
    fwl_detail door =
        fwl_detail_at(FWL_DETAIL_DOOR, fwl_settlement_of(recipe, site->structure)->door,
                      site->x + (int64_t)floor(at.x), site->y + (int64_t)floor(at.y));
    door.target = fwl_make_id(site->type->stream, site->x, site->y, 0);
    door.degrees = (double)((540 - (int32_t)floor(walk->feature.rotation + 0.5)) % 360);
    return door;
}

static bool describe_with_buildings(fwl_context *context, fwl_id id, fwl_feature *feature,
                                    fwl_list *details) {
    const fwl_recipe *recipe = context->world->recipe;
    const fwl_id_parts parts = fwl_split_id(id);
    const bool may_exist = fwl_region_holds(FWL_WHOLE_WORLD, parts.x, parts.y);
    for (uint32_t n = 0; may_exist && n < fwl_structures_of(recipe).count; n++) {
        const fwl_settlement *settlement = fwl_settlement_of(recipe, n);
        bool has_tag = false;
        for (uint32_t type = 0; type < settlement->type_count; type++) {
            has_tag |= fwl_tag_of(settlement->types[type].stream) == parts.tag;
        }
        building_walk walk = walk_buildings(context, n, fwl_tile_region(parts.x, parts.y));
        while (has_tag && next_building(&walk, NULL)) {
            if (fwl_is_same_id(walk.feature.id, id)) {
                const fwl_detail door = door_detail(recipe, &walk);
                *feature = walk.feature;
                if (details) {
                    fwl_append(details, &door, sizeof door);
                }
                return true;
            }
        }
    }
    return fwl_structure_features->describe(context, id, feature, details);
}

uint32_t fwl_sited_structure(const fwl_recipe *recipe, uint32_t entry) {
    const uint32_t count = fwl_structures_of(recipe).count;
    for (uint32_t n = 0; entry >= count && n < count; n++) {
        const fwl_settlement *own = fwl_settlement_of(recipe, n);
        if (own->type_count > 0 && entry <= own->types[own->type_count - 1].entry) {
            return n;
        }
    }
    return entry;
}

static void search_buildings(fwl_nearest *search, fwl_region cell) {
    const uint32_t structure =
        fwl_sited_structure(search->context->world->recipe, search->target.index);
    building_walk walk = walk_buildings(search->context, structure, cell);
    walk.edits = search->edits;
    while (next_building(&walk, NULL)) {
        const fwl_feature *own = &walk.feature;
        if (own->index == search->target.index &&
            fwl_is_nearer(search, (int64_t)own->x, (int64_t)own->y)) {
            fwl_take_nearest(search, *own);
        }
    }
}

static void locate_with_buildings(fwl_nearest *search) {
    const fwl_recipe *recipe = search->context->world->recipe;
    const uint32_t structure = fwl_sited_structure(recipe, search->target.index);
    const uint32_t spacing = fwl_structure_type(recipe, structure)->spacing;
    if (structure == search->target.index) {
        fwl_structure_features->locate(search);
    } else if (spacing > 0) {
        fwl_search_cells(search, spacing, search_buildings);
    } else {
        search_buildings(search, FWL_WHOLE_WORLD);
    }
}

const fwl_feature_type fwl_settlement_features[] = {
    {FWL_KIND_STRUCTURE, .list = list_with_buildings, .describe = describe_with_buildings,
     .locate = locate_with_buildings},
    {0}};

double fwl_count_built(const fwl_circle *circle, uint32_t entry, double *items) {
    const uint32_t structure = fwl_sited_structure(circle->context->world->recipe, entry);
    if (structure == entry) {
        return fwl_count_structures(circle, entry, items);
    }
    double count = 0;
    for (building_walk walk = walk_buildings(circle->context, structure, fwl_region_around(circle));
         next_building(&walk, circle->monitor);) {
        count += walk.feature.index == entry &&
                 fwl_circle_holds(circle, (int64_t)walk.feature.x, (int64_t)walk.feature.y);
    }
    return count;
}
