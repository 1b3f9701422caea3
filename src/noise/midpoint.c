// Midpoint displacement over the segments of a ring.
#include "noise/midpoint.h"

#include "base/hash.h"

/// Within these, a float misplaces a sample by less than one point.
enum { LONGEST_SHORT = 1 << 22, MOST_SHORT_SUBDIVISIONS = 16 };

/// A join lies within this share of the displacement from the base.
#define JOIN_SHARE 0.5

uint32_t fwl_subdivisions_in(const fwl_midpoint *midpoint, const fwl_segment *segment) {
    if (midpoint->subdivisions >= 0) {
        return (uint32_t)midpoint->subdivisions;
    }
    uint32_t subdivisions = 0;
    while ((int64_t)FWL_UNIT << (subdivisions + 1) <= segment->length) {
        subdivisions++;
    }
    return subdivisions;
}

float fwl_join_height(const fwl_midpoint *before, const fwl_midpoint *after, uint64_t stream,
                      int64_t index) {
    const double total = before->displacement + after->displacement;
    const double base = before->base + (after->base - before->base) *
                                           (total > 0 ? before->displacement / total : 0.5);
    const double range = JOIN_SHARE * fwl_min(before->displacement, after->displacement);
    const double height =
        base + range * (2 * fwl_unit_from_hash(fwl_hash(~stream, (uint64_t)index)) - 1);
    const double lowest = fwl_max(before->stays_above ? before->base : -FWL_LIMIT,
                                  after->stays_above ? after->base : -FWL_LIMIT);
    return (float)(height < lowest ? lowest + fwl_min(lowest - height,
                                                      range * fwl_unit_from_hash(fwl_hash(
                                                                  stream + 1, (uint64_t)index)))
                                   : height);
}

fwl_profile fwl_profile_between(const fwl_midpoint *midpoint, uint64_t stream,
                                const fwl_segment *segment, float start, float end) {
    const uint32_t subdivisions = fwl_subdivisions_in(midpoint, segment);
    const bool is_short = subdivisions <= MOST_SHORT_SUBDIVISIONS &&
                          segment->length <= LONGEST_SHORT &&
                          segment->length << subdivisions < INT32_MAX;
    return (fwl_profile){.key = (uint32_t)(fwl_hash(stream, (uint64_t)segment->index) >> 32),
                         .subdivisions = subdivisions,
                         .ranges = midpoint->ranges,
                         .stays_above = midpoint->stays_above,
                         .start = start,
                         .rise = end - start,
                         .points_per_step = (double)(1 << subdivisions) / (double)segment->length,
                         .short_length = is_short ? (uint32_t)segment->length : 0};
}

fwl_profile fwl_free_profile(const fwl_midpoint *midpoint, uint64_t stream,
                             const fwl_segment *segment) {
    return fwl_profile_between(midpoint, stream, segment,
                               fwl_join_height(midpoint, midpoint, stream, segment->index),
                               fwl_join_height(midpoint, midpoint, stream, segment->next_index));
}
