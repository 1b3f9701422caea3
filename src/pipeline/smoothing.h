// Removing the terraces of an 8-bit picture.
#ifndef FWL_PIPELINE_SMOOTHING_H
#define FWL_PIPELINE_SMOOTHING_H

#include "base/memory.h"

/// `values` starts as a copy of `painted`, and ends within half a grey level of it.
/// @return false if memory ran out.
bool fwl_smooth_pixels(const fwl_allocator *allocator, const float *painted, uint32_t columns,
                       uint32_t rows, float *values);

#endif
