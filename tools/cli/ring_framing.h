// Frames pictures of a ring planet.
#ifndef FARWOLD_CLI_RING_FRAMING_H
#define FARWOLD_CLI_RING_FRAMING_H

#include "cli/picture.h"

/// Finds the lowest and highest ground along a stretch, or says why not.
bool ring_heights(const loaded_world *loaded, double x, double length, double extremes[2]);

/// Frames what `map` is asked for. For the globe, it also fills the picture's `biome_counts`.
bool frame_ring(const options *given, const loaded_world *loaded, picture *wanted);

/// Frames a segment or a resource from the side, at --zoom or else to fit.
bool frame_ring_feature(const options *given, const loaded_world *loaded,
                        const fwl_feature *feature, region *area);

#endif
