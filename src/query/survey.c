// Which resources and crafts are within reach of what a circle holds.
#include "query/survey.h"

#include "layers/items/layer.h"
#include "layers/settlements/features.h"
#include "layers/survey/layer.h"

typedef struct stock {
    const fwl_recipe *recipe;
    const fwl_definition *items, *resource_types;
    uint32_t item_count, resource_count, structure_count;
    double *resources, *structures;
    bool *is_gathered; ///< By resource.
    // By item.
    double *supplies, *demands;
    bool *is_within_reach, *is_needed_as_tool;
} stock;

/// @return The first tool of a resource that is out of reach, or FWL_NOT_FOUND.
static uint32_t lacking_tool(const stock *have, const fwl_definition *entry) {
    for (const fwl_link *link = entry->links; link < entry->links + entry->link_count; link++) {
        if (link->role == FWL_ROLE_TOOL && !have->is_within_reach[link->index]) {
            return link->index;
        }
    }
    return FWL_NOT_FOUND;
}

/// Passes the demand for one of a craft down to what it is made of. Each item is reached after all
/// that need it, so ingredients that several parts share are not counted twice.
/// @return An item that runs short, or FWL_NOT_FOUND.
static uint32_t lacking_item(stock *have, uint32_t craft) {
    const fwl_items *plan = fwl_plan_of(have->recipe, &fwl_items_layer);
    const uint32_t count = have->item_count;
    memset(have->demands, 0, count * sizeof *have->demands);
    memset(have->is_needed_as_tool, 0, count * sizeof *have->is_needed_as_tool);
    for (uint32_t n = count; n-- > 0;) {
        const uint32_t item = plan->order[n];
        const fwl_definition *entry = &have->items[item];
        const double to_make = item == craft ? 1
                                             : have->demands[item] + have->is_needed_as_tool[item] -
                                                   have->supplies[item];
        if (to_make > 0 && !(entry->flags & FWL_ENTRY_CRAFTED)) {
            return item;
        }
        for (uint32_t at = 0; to_make > 0 && at < entry->link_count; at++) {
            const fwl_link *link = &entry->links[at];
            have->is_needed_as_tool[link->index] |= link->role == FWL_ROLE_TOOL;
            if (link->role == FWL_ROLE_INGREDIENT) {
                have->demands[link->index] += fwl_min(to_make * link->count, FWL_LIMIT);
            }
        }
    }
    return FWL_NOT_FOUND;
}

/// @return Whether any resource has come within reach.
static bool gather(stock *have) {
    bool has_gathered = false;
    for (uint32_t n = 0; n < have->resource_count; n++) {
        const fwl_definition *entry = &have->resource_types[n];
        if (have->is_gathered[n] || have->resources[n] == 0 ||
            lacking_tool(have, entry) != FWL_NOT_FOUND) {
            continue;
        }
        has_gathered = have->is_gathered[n] = true;
        for (const fwl_link *link = entry->links; link < entry->links + entry->link_count; link++) {
            if (link->role == FWL_ROLE_YIELD) {
                have->supplies[link->index] += have->resources[n] * link->count;
            }
        }
    }
    return has_gathered;
}

static void find_reach(stock *have) {
    do {
        for (uint32_t n = 0; n < have->item_count; n++) {
            have->is_within_reach[n] = have->is_within_reach[n] || have->supplies[n] > 0 ||
                                       lacking_item(have, n) == FWL_NOT_FOUND;
        }
    } while (gather(have));
}

static fwl_rating rate(const fwl_recipe *recipe, double count, double tiles) {
    const fwl_survey_plan *plan = fwl_plan_of(recipe, &fwl_survey_layer);
    const double density = count / tiles;
    if (count == 0 || density < plan->scarce_below) {
        return count == 0 ? FWL_RATING_ABSENT : FWL_RATING_SCARCE;
    }
    return density < plan->abundant_from ? FWL_RATING_COMMON : FWL_RATING_ABUNDANT;
}

static void add_tally(fwl_list *tallies, fwl_tally tally, double count) {
    tally.size = sizeof tally;
    tally.count = (uint64_t)fwl_min(count, 0x1p63);
    fwl_append(tallies, &tally, sizeof tally);
}

static void list_tallies(stock *have, double tiles, fwl_list *tallies) {
    for (uint32_t n = 0; n < have->resource_count; n++) {
        add_tally(tallies,
                  (fwl_tally){.kind = FWL_KIND_RESOURCE,
                              .index = n,
                              .rating = rate(have->recipe, have->resources[n], tiles),
                              .within_reach = have->is_gathered[n],
                              .lacks = lacking_tool(have, &have->resource_types[n])},
                  have->resources[n]);
    }
    for (uint32_t n = 0; n < have->structure_count; n++) {
        const bool is_there = have->structures[n] > 0;
        add_tally(tallies,
                  (fwl_tally){.kind = FWL_KIND_STRUCTURE,
                              .index = n,
                              .rating = is_there ? FWL_RATING_COMMON : FWL_RATING_ABSENT,
                              .within_reach = is_there,
                              .lacks = FWL_NOT_FOUND},
                  have->structures[n]);
    }
    for (uint32_t n = 0; n < have->item_count; n++) {
        const bool is_craft = have->items[n].flags & FWL_ENTRY_CRAFTED;
        const uint32_t lacking = is_craft ? lacking_item(have, n) : FWL_NOT_FOUND;
        add_tally(
            tallies,
            (fwl_tally){.kind = FWL_KIND_ITEM,
                        .index = n,
                        .within_reach = is_craft ? lacking == FWL_NOT_FOUND : have->supplies[n] > 0,
                        .lacks = lacking},
            have->supplies[n]);
    }
}

static void take_stock(const fwl_circle *circle, stock *have) {
    for (fwl_circle each = *circle;
         have->resource_count > 0 && each.level <= have->recipe->info.levels; each.level++) {
        have->recipe->feature_types[FWL_KIND_RESOURCE]->count(&each, have->resources);
        // The surface is nearly all of the work.
        circle->monitor->start = 1;
    }
    for (uint32_t n = 0; n < have->structure_count; n++) {
        have->structures[n] = fwl_count_built(circle, n, have->supplies);
    }
}

bool fwl_survey_circle(const fwl_circle *circle, fwl_list *tallies) {
    const fwl_recipe *recipe = circle->context->world->recipe;
    const uint32_t items = fwl_count_of(recipe, FWL_KIND_ITEM);
    fwl_arena arena = fwl_arena_create(&circle->context->arena.allocator);
    stock have = {.recipe = recipe,
                  .items = recipe->catalogs[FWL_KIND_ITEM].entries,
                  .resource_types = recipe->catalogs[FWL_KIND_RESOURCE].entries,
                  .item_count = items,
                  .resource_count = fwl_count_of(recipe, FWL_KIND_RESOURCE),
                  .structure_count = fwl_count_of(recipe, FWL_KIND_STRUCTURE)};
    have.resources = fwl_arena_take(&arena, have.resource_count, sizeof(double));
    have.is_gathered = fwl_arena_take(&arena, have.resource_count, sizeof(bool));
    have.structures = fwl_arena_take(&arena, have.structure_count, sizeof(double));
    have.supplies = fwl_arena_take(&arena, items, sizeof(double));
    have.demands = fwl_arena_take(&arena, items, sizeof(double));
    have.is_within_reach = fwl_arena_take(&arena, items, sizeof(bool));
    have.is_needed_as_tool = fwl_arena_take(&arena, items, sizeof(bool));
    const bool has_memory = !arena.exhausted;
    if (has_memory) {
        take_stock(circle, &have);
        find_reach(&have);
        list_tallies(&have, fwl_tiles_within(&recipe->topology, circle->radius), tallies);
    }
    fwl_arena_destroy(&arena);
    return has_memory;
}
