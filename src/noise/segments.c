// Each split is drawn about as it would fall if every length were drawn evenly from its range, but
// within what lets both halves be filled. So the last segment is like any other.
#include "noise/segments.h"

#include "base/hash.h"

/// About a standard normal number, within ±3.
static double bell(uint64_t hash) {
    const uint64_t mask = (1 << 21) - 1;
    return (double)(int64_t)((hash & mask) + (hash >> 21 & mask) + (hash >> 42 & mask)) * 0x1p-20 -
           3;
}

void fwl_start_finder(fwl_segment_finder *finder, fwl_ring_plan plan, uint64_t stream) {
    const double mean = (double)(plan.shortest + plan.longest) / 2;
    const double typical = (double)plan.circumference / mean;
    const double deviation = (double)(plan.longest - plan.shortest) / mean * sqrt(typical / 12);
    const int64_t drawn = (int64_t)floor(typical + deviation * bell(fwl_hash(stream, 0)) + 0.5);
    const int64_t fewest = (plan.circumference + plan.longest - 1) / plan.longest;
    const int64_t count =
        fwl_min_i64(fwl_max_i64(drawn, fewest), plan.circumference / plan.shortest);
    finder->plan = plan;
    finder->stream = stream;
    finder->depth = 0;
    finder->path[0] = (fwl_segment_span){0, count, 0, plan.circumference};
}

/// @return The length of the span's first `left` segments.
static int64_t split(const fwl_segment_finder *finder, const fwl_segment_span *span, int64_t left) {
    const fwl_ring_plan *plan = &finder->plan;
    const int64_t right = span->count - left;
    const int64_t low = fwl_max_i64(left * plan->shortest, span->length - right * plan->longest);
    const int64_t high = fwl_min_i64(left * plan->longest, span->length - right * plan->shortest);
    FWL_ASSERT(low <= high);
    const uint64_t hash = fwl_hash(finder->stream, (uint64_t)(span->first + left));
    double length = (double)low + (double)(high - low) * fwl_unit_from_hash(hash);
    if (span->count > 2) {
        // Lengths vary less where their mean is near an end of their range.
        const double mean = (double)span->length / (double)span->count;
        const double slack = fwl_min(mean - (double)plan->shortest, (double)plan->longest - mean);
        const double spread = sqrt((double)left * (double)right / (double)span->count / 3);
        const double drawn = mean * (double)left + slack * spread * bell(hash);
        length = drawn >= (double)low && drawn <= (double)high ? drawn : length;
    }
    const int64_t grains = (int64_t)(length * (1.0 / (double)plan->grain) + 0.5);
    return fwl_min_i64(fwl_max_i64(grains * plan->grain, low), high);
}

fwl_segment fwl_segment_at(fwl_segment_finder *finder, int64_t x) {
    FWL_ASSERT(x >= 0 && x < finder->plan.circumference);
    const fwl_segment_span *span = &finder->path[finder->depth];
    while (x < span->start || x >= span->start + span->length) {
        span = &finder->path[--finder->depth];
    }
    while (span->count > 1) {
        const int64_t left = span->count / 2;
        const int64_t length = split(finder, span, left);
        FWL_ASSERT(finder->depth + 1 < FWL_COUNT(finder->path));
        finder->path[++finder->depth] =
            x < span->start + length
                ? (fwl_segment_span){span->first, left, span->start, length}
                : (fwl_segment_span){span->first + left, span->count - left, span->start + length,
                                     span->length - length};
        span++;
    }
    const int64_t next = span->first + 1 < fwl_segment_count(finder) ? span->first + 1 : 0;
    return (fwl_segment){span->first, next, span->start, span->length};
}
