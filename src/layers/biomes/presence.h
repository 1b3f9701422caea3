// Which biomes a region may hold, and how high those can lie.
#ifndef FWL_LAYERS_BIOMES_PRESENCE_H
#define FWL_LAYERS_BIOMES_PRESENCE_H

#include "layers/biomes/plan.h"
#include "pipeline/region_bounds.h"

/// @return false if no place in the region has that biome or overlay.
bool fwl_may_hold_biome(fwl_context *context, fwl_region region, uint32_t biome);

/// Sets an element of `is_possible` for each of the plan's biomes.
void fwl_find_possible_biomes(fwl_bounds *bounds, const fwl_biomes_plan *plan, bool *is_possible);

/// After the amplitude.
fwl_interval fwl_bound_biome_height(fwl_bounds *bounds, const fwl_biome *biome);

#endif
