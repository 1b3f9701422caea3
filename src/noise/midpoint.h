// Midpoint displacement over the segments of a ring.
#ifndef FWL_NOISE_MIDPOINT_H
#define FWL_NOISE_MIDPOINT_H

#include "kernels/kernels.h"
#include "noise/segments.h"

typedef struct fwl_midpoint {
    double displacement, gain, base;
    int32_t subdivisions; ///< -1 to follow each segment's length.
    bool stays_above;
    float ranges[FWL_MAX_MIDPOINT_SUBDIVISIONS];
} fwl_midpoint;

/// Samples that lie in one segment.
typedef struct fwl_segment_run {
    fwl_segment segment;
    fwl_places run;
} fwl_segment_run;

/// In fixed point, from 0 up to the circumference. Past the run's end, its last.
static inline int64_t fwl_run_position(const fwl_segment_run *along, uint32_t index) {
    const fwl_places *run = &along->run;
    index = fwl_min_u32(index, run->count - 1);
    return along->segment.start +
           (int64_t)(run->offsets ? run->offsets[index] : run->first + run->step * index);
}

uint32_t fwl_subdivisions_in(const fwl_midpoint *midpoint, const fwl_segment *segment);

/// The height at which two midpoint profiles meet, where segment `index` starts. It varies by as
/// much as the gentler one does, and lies nearer to that one's base.
float fwl_join_height(const fwl_midpoint *before, const fwl_midpoint *after, uint64_t stream,
                      int64_t index);

/// A profile between given ends.
fwl_profile fwl_profile_between(const fwl_midpoint *midpoint, uint64_t stream,
                                const fwl_segment *segment, float start, float end);

/// A profile that joins itself in the neighbouring segments, for a field.
fwl_profile fwl_free_profile(const fwl_midpoint *midpoint, uint64_t stream,
                             const fwl_segment *segment);

#endif
