// The layer of the underground: levels of caves and tunnels below each entrance.
#ifndef FWL_LAYERS_MINES_LAYER_H
#define FWL_LAYERS_MINES_LAYER_H

#include "pipeline/features.h"

extern const fwl_layer fwl_mines_layer;

/// @return The item that is needed to take anything down there, or FWL_NOT_FOUND.
uint32_t fwl_mining_tool(const fwl_recipe *recipe);

/// Whether any mine reaches into a region.
bool fwl_meets_mine(const fwl_context *context, fwl_region region);

#endif
