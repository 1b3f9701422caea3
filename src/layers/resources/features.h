// Resources as features.
#ifndef FWL_LAYERS_RESOURCES_FEATURES_H
#define FWL_LAYERS_RESOURCES_FEATURES_H

#include "layers/resources/plan.h"
#include "pipeline/features.h"

/// On a plane.
extern const fwl_feature_type fwl_resource_features[];

/// All that a resource's name and place decide: not its height.
fwl_feature fwl_draw_resource(const fwl_world *world, uint32_t index, int64_t x, int64_t y,
                              uint32_t level);

void fwl_list_yields(const fwl_world *world, const fwl_feature *resource, fwl_list *details);

#endif
