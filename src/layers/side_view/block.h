// A ring's tiles in a block: any columns, at any rows.
#ifndef FWL_LAYERS_SIDE_VIEW_BLOCK_H
#define FWL_LAYERS_SIDE_VIEW_BLOCK_H

#include "layers/side_view/columns.h"

/// Draws the view's block. Without FWL_WITH_STRATA, only whether a tile is solid is right.
void fwl_draw_side_block(fwl_side_view *view, uint32_t wanted);

#endif
