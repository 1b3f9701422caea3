// What several commands need to know of a ring planet.
#ifndef FARWOLD_CLI_RING_H
#define FARWOLD_CLI_RING_H

#include "cli/load.h"

static inline bool is_ring(const fwl_world_info *info) {
    return info->circumference > 0;
}

/// @return 0 for a plane.
double circumference_of(const fwl_world *world);

/// The area that holds each of a ring's features once, at every altitude.
fwl_area whole_ring(const fwl_world *world, fwl_kind kind);

/// Finds the segment that holds `x`, or says why not.
bool segment_at(fwl_context *context, double x, fwl_feature *segment);

/// Sets `length` to the mean of a few segments', or says why not.
bool typical_segment_length(const fwl_world *world, double *length);

#endif
