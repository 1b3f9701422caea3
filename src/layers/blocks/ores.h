// Ore bodies.
#ifndef FWL_LAYERS_BLOCKS_ORES_H
#define FWL_LAYERS_BLOCKS_ORES_H

#include "layers/blocks/plan.h"

/// The side of the smallest cube that holds any body of that radius.
double fwl_ore_side(double radius);

/// Draws the ore over the open slice's blocks, in rock and air alike.
void fwl_draw_ore(fwl_sampler *sampler, const fwl_rock *ore, fwl_block_slice *slice);

#endif
