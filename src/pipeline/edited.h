// A sampler's open block as edits leave it. Layers and rules see the generated planes alone, so
// that nothing moves: these are for what goes to the caller. Where there are no edits, they are the
// same.
#ifndef FWL_PIPELINE_EDITED_H
#define FWL_PIPELINE_EDITED_H

#include "pipeline/sampler.h"

/// `x` and `y` are the sample's place from the record's middle, in fixed point.
typedef void fwl_edit_visitor(void *user, const fwl_record *record, uint32_t index, int64_t x,
                              int64_t y);

/// Visits each sample of the open slice with each record of those types that reaches it, in order.
void fwl_visit_edits(const fwl_sampler *sampler, uint32_t types, fwl_edit_visitor *visit,
                     void *user);

/// @return false if no record of those types is within `margin` units of the samples.
bool fwl_may_be_edited(const fwl_sampler *sampler, const fwl_samples *samples, uint32_t types,
                       int64_t margin);

const float *fwl_edited_height(fwl_sampler *sampler);

const float *fwl_edited_water(fwl_sampler *sampler);

/// @return The slope, and then the normal's three parts. The block is sloped.
static inline const fwl_plane *fwl_edited_orientation(const fwl_sampler *sampler) {
    return sampler->is_slope_edited ? sampler->edited->slopes.orientation
                                    : sampler->planes->slopes.orientation;
}

/// The same for a channel's `read`, which shows edits only to the caller.
static inline const fwl_plane *fwl_shown_orientation(const fwl_sampler *sampler) {
    FWL_ASSERT(sampler->is_sloped && sampler->end == sampler->layer_count);
    return sampler->shows_edits ? fwl_edited_orientation(sampler)
                                : sampler->planes->slopes.orientation;
}

/// @return The values, valid until the next call.
const float *fwl_edited_tiles(fwl_sampler *sampler, bool is_ground);

/// @return The FWL_MAY_HOLD_ bits that digging and filling add to the block between two values of
/// z.
uint32_t fwl_classify_edits(const fwl_sampler *sampler, int64_t low, int64_t high);

#endif
