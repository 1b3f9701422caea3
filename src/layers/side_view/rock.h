// What a ring's caves add to its ground: strata by rule, ores, and the depth that both can use.
#ifndef FWL_LAYERS_SIDE_VIEW_ROCK_H
#define FWL_LAYERS_SIDE_VIEW_ROCK_H

#include "layers/side_view/columns.h"

/// Fills the block's `depths` and `means`.
void fwl_measure_side_block(fwl_side_view *view);

/// Draws over the block's ground.
void fwl_draw_ring_rock(fwl_side_view *view);

#endif
