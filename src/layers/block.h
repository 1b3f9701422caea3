// The channels of one block of samples. Each is computed when it is first wanted, and its values
// are laid out as the block's samples are.
#ifndef FWL_LAYERS_BLOCK_H
#define FWL_LAYERS_BLOCK_H

#include "layers/context.h"

/// The blend has been prepared for these samples, and their store outlives the block.
void fwl_open_block(fwl_context *context, const fwl_samples *samples);

/// Opens a block whose slope and normal are wanted too. With `has_margin`, the samples are a grid
/// of step 1 whose outermost are there only to give the others their slopes.
void fwl_open_sloped_block(fwl_context *context, const fwl_samples *samples, bool has_margin);

/// @return The values, valid until the next call.
const float *fwl_block_channel(fwl_context *context, uint32_t channel);

const float *fwl_block_biomes(fwl_context *context);

fwl_blend *fwl_block_blend(fwl_context *context);

const float *fwl_block_height(fwl_context *context);

/// Fills the splat planes.
void fwl_rank_block(fwl_context *context);

const float *fwl_block_weight(fwl_context *context, uint32_t biome);

#endif
