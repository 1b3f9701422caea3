// Frames pictures of a ring planet.
#ifndef FARWOLD_CLI_RING_PICTURE_H
#define FARWOLD_CLI_RING_PICTURE_H

#include "cli/picture.h"

/// Frames what `map` is asked for. For the globe, it also fills the picture's `biome_counts`.
/// In `given`, any --zoom has been turned into a step.
bool frame_ring(const options *given, const loaded_world *loaded, fwl_context *context,
                picture *wanted);

/// Frames a segment or a resource from the side, at `zoom` pixels a tile, or with 0 to fit.
bool frame_ring_feature(const fwl_world *world, fwl_context *context, const fwl_feature *feature,
                        uint32_t zoom, region *area);

#endif
