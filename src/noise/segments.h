// Cutting a ring into segments with nothing stored: a run of them is split in two, again and again.
// Lengths and places are in fixed point.
#ifndef FWL_NOISE_SEGMENTS_H
#define FWL_NOISE_SEGMENTS_H

#include "base/maths.h"

typedef struct fwl_ring_plan {
    int64_t circumference, shortest, longest;
    int64_t grain; ///< Every length is a multiple: a whole unit, if the three above are.
} fwl_ring_plan;

typedef struct fwl_segment {
    int64_t index;
    int64_t next_index; ///< 0 after the last.
    int64_t start, length;
} fwl_segment;

typedef struct fwl_segment_span {
    int64_t first, count;
    int64_t start, length;
} fwl_segment_span;

/// Keeps its way down to the last segment found, so that the next one costs O(1) on average.
typedef struct fwl_segment_finder {
    fwl_ring_plan plan;
    uint64_t stream;
    uint32_t depth;
    fwl_segment_span path[64];
} fwl_segment_finder;

/// The plan's lengths can add up to its circumference.
void fwl_start_finder(fwl_segment_finder *finder, fwl_ring_plan plan, uint64_t stream);

static inline int64_t fwl_segment_count(const fwl_segment_finder *finder) {
    return finder->path[0].count;
}

/// `x` is from 0 up to the circumference.
fwl_segment fwl_segment_at(fwl_segment_finder *finder, int64_t x);

#endif
