// The layer of settlements: what the recipe asks of each.
#ifndef FWL_LAYERS_SETTLEMENTS_PLAN_H
#define FWL_LAYERS_SETTLEMENTS_PLAN_H

#include "layers/structures/plan.h"

enum { FWL_MOST_BUILDINGS = 200, FWL_MOST_FIELDS = 48, FWL_MOST_MAIN_LANES = 6 };

typedef struct fwl_building_type {
    uint64_t stream;
    uint32_t entry; ///< Among the entries of structures, where buildings come last.
    fwl_interval count, scale;
    double width, depth;
    uint32_t variants;
} fwl_building_type;

typedef struct fwl_settlement {
    fwl_interval lanes, square, fields;
    double lane_width;
    uint16_t lane, wall, floor, door, field, town_wall;
    uint32_t type_count; ///< 0 for a structure that is no settlement.
    fwl_building_type *types;
} fwl_settlement;

typedef struct fwl_settlements {
    fwl_settlement *of_structures;
} fwl_settlements;

extern const fwl_layer fwl_settlements_layer;

static inline const fwl_settlement *fwl_settlement_of(const fwl_recipe *recipe,
                                                      uint32_t structure) {
    const fwl_settlements *plan = fwl_plan_of(recipe, &fwl_settlements_layer);
    FWL_ASSERT(structure < fwl_structures_of(recipe).count);
    return &plan->of_structures[structure];
}

#endif
