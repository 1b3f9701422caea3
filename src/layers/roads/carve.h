// Cutting roads into a block's ground, and what shows them.
#ifndef FWL_LAYERS_ROADS_CARVE_H
#define FWL_LAYERS_ROADS_CARVE_H

#include "layers/roads/plan.h"

void *fwl_road_block_create(fwl_sampler *sampler, const void *plan);

const float *fwl_carve_roads(fwl_sampler *sampler, const float *before);

/// To the nearest road's edge: 0 on it, and at most FWL_ROAD_REACH.
const float *fwl_block_road_distance(fwl_sampler *sampler, uint32_t unused);

/// Writes how much of each sample a type of road covers, from 0 to 1. A bridge covers nothing.
/// @return false, with nothing written, if no road is near.
bool fwl_block_road_cover(fwl_sampler *sampler, uint32_t road, float *shares);

void fwl_draw_roads(fwl_sampler *sampler, fwl_tiling *tiling);

double fwl_roads_ceiling(fwl_context *context, fwl_region region);

#endif
