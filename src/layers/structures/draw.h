// Drawing the structures' layouts into a block's tiles.
#ifndef FWL_LAYERS_STRUCTURES_DRAW_H
#define FWL_LAYERS_STRUCTURES_DRAW_H

#include "pipeline/sampler.h"

void fwl_draw_structures(fwl_sampler *sampler, fwl_tiling *tiling);

#endif
