// The layer of resources.
#ifndef FWL_LAYERS_RESOURCES_PLAN_H
#define FWL_LAYERS_RESOURCES_PLAN_H

#include "layers/ground/habitat.h"
#include "noise/scatter.h"

/// Its entry's links are its yields, tools and tile.
typedef struct fwl_resource {
    uint64_t stream; ///< Its high bits are its tag in ids.
    uint16_t tile;   ///< FWL_NO_TILE if nothing shows.
    fwl_pattern pattern;
    float *densities; ///< By biome.
    float densest;
    fwl_tape where; ///< May be empty.
    fwl_habitat habitat;
    fwl_interval levels, depth, scale;
    uint32_t variants;
} fwl_resource;

typedef struct fwl_resources {
    uint32_t count;
    fwl_resource *types;
} fwl_resources;

extern const fwl_layer fwl_resources_layer;

/// A recipe with none has an empty list.
static inline fwl_resources fwl_resources_of(const fwl_recipe *recipe) {
    const fwl_resources *plan = fwl_plan_of(recipe, &fwl_resources_layer);
    return plan ? *plan : (fwl_resources){0};
}

static inline fwl_resource *fwl_resource_type(const fwl_recipe *recipe, uint32_t index) {
    const fwl_resources *plan = fwl_plan_of(recipe, &fwl_resources_layer);
    FWL_ASSERT(index < plan->count);
    return &plan->types[index];
}

#endif
