// Structures as features, with their containers and loot.
#include "layers/structures/features.h"

#include "layers/items/layer.h"
#include "layers/structures/layout.h"
#include "layers/structures/ring_sites.h"
#include "pipeline/nearest.h"

enum { MOST_ROLLS = 64 };

typedef void detail_visitor(void *user, const fwl_detail *detail);

static const fwl_loot_entry *draw_entry(const fwl_loot_table *table, fwl_rng *rng) {
    const fwl_loot_entry *entry = table->entries;
    double left = fwl_random(rng, 0, table->total_weight);
    while (entry + 1 < table->entries + table->entry_count && left >= entry->weight) {
        left -= entry++->weight;
    }
    return entry;
}

static void open_container(const fwl_loot_table *table, fwl_rng rng, int64_t x, int64_t y,
                           detail_visitor *visit, void *user) {
    fwl_detail stacks[MOST_ROLLS];
    uint32_t count = 0;
    for (int32_t left = fwl_random_count(&rng, table->rolls); left > 0; left--) {
        const fwl_loot_entry *entry = draw_entry(table, &rng);
        uint32_t stack = 0;
        while (stack < count && stacks[stack].index != entry->item) {
            stack++;
        }
        if (stack == count) {
            stacks[count++] = fwl_detail_at(FWL_DETAIL_LOOT, entry->item, x, y);
        }
        stacks[stack].count += (uint32_t)fwl_random_count(&rng, entry->count);
    }
    for (uint32_t n = 0; n < count; n++) {
        visit(user, &stacks[n]);
    }
}

/// Visits each container of a site that stands, and after it its loot.
static void visit_loot(fwl_context *context, const fwl_site *site, detail_visitor *visit,
                       void *user) {
    const fwl_items *items = fwl_plan_of(context->world->recipe, &fwl_items_layer);
    const fwl_structure *structure = site->type;
    const fwl_layout *layout = fwl_layout_of(context, site);
    for (int32_t cell = 0; cell < layout->columns * layout->rows; cell++) {
        const uint32_t table = fwl_loot_table_of(structure, layout->tiles[cell]);
        if (table != FWL_NOT_FOUND) {
            const int64_t x = site->footprint.west + cell % layout->columns;
            const int64_t y = site->footprint.south + cell / layout->columns;
            const fwl_detail container =
                fwl_detail_at(FWL_DETAIL_CONTAINER, layout->tiles[cell], x, y);
            visit(user, &container);
            open_container(&items->loot_tables[table],
                           fwl_site_rng(site, FWL_SITE_LOOT, (uint64_t)cell), x, y, visit, user);
        }
    }
}

static fwl_feature site_feature(const fwl_site *site) {
    fwl_feature feature =
        fwl_feature_at(FWL_KIND_STRUCTURE, site->structure, site->x, site->y, site->footprint);
    fwl_rng rng = fwl_site_rng(site, FWL_SITE_LOOK, 0);
    feature.id = fwl_make_id(site->type->stream, site->x, site->y, 0);
    feature.height = site->pad.height;
    feature.depth =
        fwl_is_buried(site->type) ? (float)(site->pad.height - (double)site->footprint.north) : 0;
    feature.variant = (uint32_t)fwl_random_int(&rng, 0, (int32_t)site->type->variants - 1);
    const uint32_t orientation = fwl_main_orientation(site);
    feature.template_rotation = 90.0 * (orientation % 4);
    feature.template_mirrored = orientation / 4;
    return feature;
}

static void list_area(fwl_context *context, const fwl_area *area, fwl_monitor *monitor,
                      fwl_list *list) {
    fwl_sites *sites = fwl_sites_of(context);
    const bool anchored = area->flags & FWL_AREA_ANCHORED;
    fwl_region region;
    const uint32_t count =
        fwl_region_of_area(area, &region) && area->level == 0 ? sites->plan.count : 0;
    for (uint32_t n = 0; n < count; n++) {
        fwl_site_walk walk = fwl_walk_sites(sites, n, region);
        while (fwl_next_cell(&walk) && fwl_poll(monitor, (n + fwl_walk_progress(&walk)) / count)) {
            const fwl_site *site = &walk.site;
            fwl_area in_lap = *area;
            fwl_region own;
            in_lap.x -= walk.lap;
            if (walk.has_site && fwl_region_of_area(&in_lap, &own) &&
                (anchored ? fwl_region_holds(own, site->x, site->y)
                          : fwl_regions_overlap(own, site->footprint)) &&
                fwl_site_stands(sites, &walk.site) &&
                !fwl_is_site_removed(&context->sampler.edits, site)) {
                fwl_feature feature = site_feature(site);
                feature.x += walk.lap;
                feature.bounds[0] += walk.lap;
                fwl_append(list, &feature, sizeof feature);
            }
        }
    }
}

static void list_detail(void *details, const fwl_detail *detail) {
    fwl_append(details, detail, sizeof *detail);
}

static bool describe(fwl_context *context, fwl_id id, fwl_feature *feature, fwl_list *details) {
    fwl_sites *sites = fwl_sites_of(context);
    const fwl_id_parts parts = fwl_split_id(id);
    const bool may_exist = parts.level == 0 && fwl_region_holds(FWL_WHOLE_WORLD, parts.x, parts.y);
    for (uint32_t n = 0; may_exist && n < sites->plan.count; n++) {
        fwl_site site;
        if (fwl_tag_of(sites->plan.types[n].stream) == parts.tag &&
            fwl_site_at(sites, n, parts.x, parts.y, &site) &&
            !fwl_is_removed(&context->sampler.edits, id)) {
            *feature = site_feature(&site);
            if (details && !site.type->is_settlement) {
                visit_loot(context, &site, list_detail, details);
            }
            return true;
        }
    }
    return false;
}

static void search_cell(fwl_nearest *search, fwl_region cell) {
    fwl_sites *sites = fwl_sites_of(search->context);
    for (fwl_site_walk walk = fwl_walk_sites(sites, search->target.index, cell);
         fwl_next_cell(&walk);) {
        fwl_site *site = &walk.site;
        if (walk.has_site && fwl_is_nearer(search, site->x, site->y) &&
            !(search->skips_start && (double)site->x == search->x &&
              (double)site->y == search->y) &&
            fwl_site_stands(sites, site) && !fwl_is_site_removed(search->edits, site)) {
            fwl_take_nearest(search, site_feature(site));
        }
    }
}

static void locate(fwl_nearest *search) {
    const uint32_t spacing =
        fwl_sites_of(search->context)->plan.types[search->target.index].spacing;
    if (spacing > 0) {
        fwl_search_cells(search, spacing, search_cell);
    } else {
        const fwl_region start = fwl_tile_region((int64_t)search->x, (int64_t)search->y);
        // Any tile of a ring has all of a landmark's sites, and a wider region only repeats them.
        const bool is_ring = search->context->world->recipe->topology.y_is_altitude;
        search_cell(search, fwl_grow_region(start, is_ring ? 0 : (int64_t)search->reach + 1));
    }
}

const fwl_feature_type fwl_structure_features[] = {
    {FWL_KIND_STRUCTURE, .list = list_area, .describe = describe, .locate = locate}, {0}};

static void count_loot(void *items, const fwl_detail *detail) {
    if (detail->type == FWL_DETAIL_LOOT) {
        ((double *)items)[detail->index] += detail->count;
    }
}

static bool is_anchored_in(const fwl_circle *circle, const fwl_site *site) {
    const fwl_topology *topology = &circle->context->world->recipe->topology;
    return topology->y_is_altitude
               ? fabs(fwl_offset_x(topology, (double)circle->x, (double)site->x)) <= circle->radius
               : fwl_circle_holds(circle, site->x, site->y);
}

double fwl_count_structures(const fwl_circle *circle, uint32_t structure, double *items) {
    fwl_sites *sites = fwl_sites_of(circle->context);
    double count = 0;
    fwl_site_walk walk = fwl_walk_sites(sites, structure, fwl_region_around(circle));
    const fwl_topology *topology = &circle->context->world->recipe->topology;
    if (topology->y_is_altitude) {
        const int64_t lap = fwl_stretches_of(topology, &sites->plan.types[structure]).count;
        walk.cells.east = fwl_min_i64(walk.cells.east, walk.cells.west + lap);
    }
    while (fwl_next_cell(&walk) && fwl_poll(circle->monitor, fwl_walk_progress(&walk))) {
        if (walk.has_site && is_anchored_in(circle, &walk.site) &&
            fwl_site_stands(sites, &walk.site) &&
            !fwl_is_site_removed(&circle->context->sampler.edits, &walk.site)) {
            count++;
            if (items && !walk.site.type->is_settlement) {
                visit_loot(circle->context, &walk.site, count_loot, items);
            }
        }
    }
    return count;
}

void fwl_require_landmarks(fwl_context *context) {
    const fwl_structures plan = fwl_structures_of(context->world->recipe);
    for (uint32_t n = 0; n < plan.count && !context->failure; n++) {
        if (fwl_is_landmark(&plan.types[n])) {
            fwl_site_walk walk = fwl_walk_sites(fwl_sites_of(context), n, FWL_WHOLE_WORLD);
            fwl_next_cell(&walk);
        }
    }
}
