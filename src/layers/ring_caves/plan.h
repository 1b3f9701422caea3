// The layer of caves on a ring. Each stretch of it holds one system, which keeps inside it.
#ifndef FWL_LAYERS_RING_CAVES_PLAN_H
#define FWL_LAYERS_RING_CAVES_PLAN_H

#include "layers/blocks/plan.h"
#include "layers/caves/plan.h"
#include "layers/ring/rules.h"

enum {
    FWL_WIDEST_STRETCH = 2 * FWL_WIDEST_CAVE_SPACING,
    FWL_TALLEST_SYSTEM = 1024,
    FWL_MOST_SPANS = 7000,
    FWL_RING_ENTRANCES = 3,
};

typedef struct fwl_ring_cave_plan {
    fwl_cave_plan caves;
    fwl_block_plan rock;
    fwl_stretches stretches;
    uint32_t depth_channel, mean_channel;
} fwl_ring_cave_plan;

/// Open tiles of one column, from a system's lowest row. Water lies under any air.
typedef struct fwl_cave_span {
    unsigned first : 10, last : 10, water_end : 11;
} fwl_cave_span;

typedef struct fwl_ring_entrance {
    fwl_region bounds;
    int64_t x, y;
    bool leads_west;
} fwl_ring_entrance;

typedef struct fwl_ring_system {
    int64_t west, south;
    uint32_t columns, entrance_count;
    fwl_ring_entrance entrances[FWL_RING_ENTRANCES];
    uint16_t starts[FWL_WIDEST_STRETCH + 1]; ///< Of each column's spans, which rise.
    fwl_cave_span spans[FWL_MOST_SPANS];
} fwl_ring_system;

extern const fwl_layer fwl_ring_caves_layer;

/// @return NULL for a recipe with no caves.
static inline const fwl_ring_cave_plan *fwl_ring_caves_of(const fwl_recipe *recipe) {
    return fwl_plan_of(recipe, &fwl_ring_caves_layer);
}

#endif
