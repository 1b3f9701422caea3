// The patterns of scatter.h along a ring's columns. A whole number of cells goes round, so spacing
// holds across the wrap.
#ifndef FWL_NOISE_RING_SCATTER_H
#define FWL_NOISE_RING_SCATTER_H

#include "noise/scatter.h"

/// As fwl_plan_pattern.
bool fwl_plan_ring_pattern(fwl_pattern *pattern, double density, int64_t columns);

/// @return The roll of the hit in a column, or 2 if it has none.
float fwl_ring_roll(const fwl_pattern *pattern, uint64_t stream, int64_t columns, int64_t column);

#endif
