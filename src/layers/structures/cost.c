// What structures cost: to site, to lay out, and to describe.
#include "layers/structures/cost.h"

#include "layers/items/layer.h"
#include "layers/structures/landmark_search.h"

#define CLEARING_TEST 3.0
#define PART_TILE 60.0
#define TRIES_PER_COPY 32.0

static double claim_of(const fwl_structure *structure) {
    return (double)fwl_claim_side(structure);
}

double fwl_price_site(const fwl_recipe *recipe, const fwl_structure *structure) {
    if (structure->is_settlement) {
        return fwl_price_tiles(recipe, 1) + fwl_price_tiles(recipe, sqrt(structure->size.high)) +
               CLEARING_TEST * fwl_clearing_count(recipe);
    }
    const double rivers = recipe->water_layer ? fwl_price_tiles(recipe, claim_of(structure)) : 0;
    return fwl_price_tiles(recipe, 1) + fwl_price_tiles(recipe, structure->size.high) + rivers +
           CLEARING_TEST * fwl_clearing_count(recipe);
}

double fwl_price_rivals(const fwl_recipe *recipe, const fwl_structure *structure) {
    const fwl_structures plan = fwl_structures_of(recipe);
    double steps = 0;
    for (uint32_t n = 0; structure->spacing > 0 && n < plan.count; n++) {
        const fwl_structure *rival = &plan.types[n];
        if (rival == structure || (rival->spacing > 0 && rival->spacing < structure->spacing)) {
            continue;
        }
        const double spacing = fwl_max(rival->spacing, structure->spacing);
        const double overlapping = fwl_squared((claim_of(structure) + claim_of(rival)) / spacing);
        steps +=
            4 * FWL_PROPOSAL_WORK + overlapping * rival->chance * fwl_price_site(recipe, rival);
    }
    return steps;
}

static double price_part(const fwl_part *part, double side) {
    const double drawing = side * side * (PART_TILE + part->pair_count);
    const double tries = TRIES_PER_COPY * part->count.high;
    switch (part->kind) {
    case FWL_PART_HUTS:
        return drawing +
               tries * (FWL_PROPOSAL_WORK + 2 * fwl_squared(fwl_min(part->room.high + 5, side)));
    case FWL_PART_TEMPLATE:
        return drawing + tries * (FWL_PROPOSAL_WORK + part->pair_count +
                                  2 * (part->columns + 2.0) * (part->rows + 2));
    case FWL_PART_SHELL:
        return drawing + tries * side;
    default:
        return drawing;
    }
}

static double price_layout(const fwl_structure *structure) {
    const double side = fwl_max(structure->size.high, structure->height.high);
    // Any tile may be a container, from which a way out is opened.
    const double access = structure->container_count > 0 ? structure->container_count + side : 0;
    double steps = side * side * (PART_TILE + access);
    for (uint32_t n = 0; n < structure->part_count; n++) {
        steps += price_part(&structure->parts[n], side);
    }
    return steps;
}

void fwl_price_structures(const fwl_recipe *recipe, double side, double margin, fwl_cost *cost) {
    (void)margin;
    const fwl_structures plan = fwl_structures_of(recipe);
    double sites = 0;
    double layouts = 0;
    for (uint32_t n = 0; n < plan.count; n++) {
        const fwl_structure *own = &plan.types[n];
        const double tries =
            own->spacing > 0 ? fwl_squared((side + claim_of(own)) / own->spacing) : 0;
        const double count =
            fwl_min(fwl_max(own->landmark.count, 1), fwl_squared(side / claim_of(own) + 2)) +
            tries * own->chance;
        sites += tries * FWL_PROPOSAL_WORK +
                 count * (fwl_price_site(recipe, own) + fwl_price_rivals(recipe, own));
        layouts += own->is_settlement ? 0 : count * price_layout(own);
    }
    // Sites are judged for the heights, the tiles and the list, and many outlast the cache.
    fwl_charge(
        cost, 2 * sites, "structures",
        "use fewer types, a wider \"spacing\" or a smaller \"size\", or simplify the terrain");
    fwl_charge(cost, layouts, "structures",
               "use fewer parts, a lower \"count\" or a smaller \"size\"");
}

fwl_cost fwl_price_loot(const fwl_recipe *recipe, const fwl_structure *structure) {
    const fwl_items *items = fwl_plan_of(recipe, &fwl_items_layer);
    double container = 0;
    for (uint32_t n = 0; n < structure->container_count; n++) {
        const fwl_loot_table *table = &items->loot_tables[structure->containers[n].to];
        container =
            fwl_max(container, table->rolls.high * (FWL_PROPOSAL_WORK + table->entry_count));
    }
    fwl_cost cost = {0};
    fwl_charge(&cost, structure->size.high * fwl_rows_of(structure).high * container, "loot",
               "use fewer \"rolls\" or entries");
    return cost;
}

void fwl_check_structure_work(fwl_builder *builder, const void *own, fwl_cost chunk) {
    (void)chunk;
    const fwl_structures *plan = own;
    fwl_cost searches = {0};
    for (uint32_t n = 0; n < plan->count; n++) {
        if (fwl_is_landmark(&plan->types[n])) {
            fwl_charge(&searches,
                       fwl_price_landmark(builder->recipe, &plan->types[n],
                                          fwl_price_site(builder->recipe, &plan->types[n])),
                       "structures",
                       "use fewer types of landmark, or a lower \"within\", \"count\" or \"size\"");
        }
        fwl_limit_work(builder, "describing one structure",
                       fwl_price_loot(builder->recipe, &plan->types[n]), FWL_MOST_CHUNK_WORK);
    }
    fwl_limit_work(builder, "the search for landmarks", searches, FWL_MOST_SURVEY_WORK);
}

void fwl_price_structure_rules(fwl_pricing *pricing, const void *own) {
    const fwl_structures *plan = own;
    fwl_work *work = &pricing->recipe->work;
    double longest = 0;
    for (uint32_t n = 0; n < plan->count; n++) {
        longest = fwl_max(longest, fwl_price_tape(&plan->types[n].where));
        // The sites that meet a square, and their rivals, on both sides.
        work->margin = fwl_max(work->margin, 4 * claim_of(&plan->types[n]));
    }
    fwl_charge(&pricing->sample, longest, "structures", "shorten the longest \"where\"");
}
