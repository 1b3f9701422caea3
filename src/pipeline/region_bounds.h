// Bounds on fields, rules and heights over a region, for searches that drop whole squares. A region
// is in whole units, and bounds hold at and between its whole coordinates, rounding included.
#ifndef FWL_PIPELINE_REGION_BOUNDS_H
#define FWL_PIPELINE_REGION_BOUNDS_H

#include "pipeline/context.h"
#include "pipeline/spline.h"
#include "recipe/bounds.h"

/// Each field is bounded when it is first wanted.
typedef struct fwl_bounds {
    fwl_sampler *sampler; ///< Lends its scratch and its layers' caches.
    fwl_region region;
    fwl_interval fields[FWL_MAX_ITEMS];
    bool is_known[FWL_MAX_ITEMS];
} fwl_bounds;

/// Not while the context computes a block.
void fwl_open_bounds(fwl_bounds *bounds, fwl_context *context, fwl_region region);

fwl_interval fwl_bound_field(fwl_bounds *bounds, uint32_t field);

fwl_interval fwl_bound_source(fwl_bounds *bounds, const fwl_source *source);

/// It takes the channels to have any value, but for a `height` of at most `ceiling`.
fwl_interval fwl_bound_rule(fwl_bounds *bounds, const fwl_tape *rule, double ceiling);

/// In tiles: how far past its rule an overlay can lie, over a speck that it has cut off.
static inline int64_t fwl_overlay_reach(const fwl_recipe *recipe) {
    return (int64_t)recipe->smallest_patch - 1;
}

/// Computes the rule's fields in the open block, and no channel.
/// @return false if they alone make it 0 at one sample, which lies at `x`, `y`.
bool fwl_fields_allow(fwl_sampler *sampler, const fwl_tape *rule, uint32_t index, int64_t x,
                      int64_t y);

/// Bounds the sum of the spline's parts, each times its factor.
/// @return All values if the region covers too many cells.
fwl_interval fwl_bound_spline(const fwl_spline *spline, fwl_region region,
                              const double factors[FWL_SPLINE_PARTS]);

/// Not while the context computes a block. With no `layer`, it is that of the finished world.
/// @return A height that no ground, river or lake in the region exceeds before the layer's step;
/// FWL_LIMIT if none is known. The sea may lie higher.
double fwl_ceiling_before(fwl_context *context, const fwl_layer *layer, fwl_region region);

#endif
