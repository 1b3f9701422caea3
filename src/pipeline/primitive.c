// Sampling and bounding a circle, a polygon or a path that the recipe places.
#include "base/hash.h"
#include "pipeline/frame.h"

static double primitive_value(const fwl_primitive *primitive, bool is_along, double x, double y) {
    const fwl_vector point = {x - primitive->origin.x, y - primitive->origin.y};
    if (is_along) {
        return fwl_share_along_polyline(&primitive->line, point);
    }
    double distance = 0;
    if (primitive->line.count == 0) {
        distance = fwl_vector_length(point);
    } else {
        const fwl_polyline_place nearest = fwl_nearest_on_polyline(&primitive->line, point);
        distance = primitive->is_closed && nearest.is_inside ? -nearest.distance : nearest.distance;
    }
    // Adding 0 turns -0 into 0.
    return fwl_clamp(distance - primitive->radius, -primitive->depth, FWL_FURTHEST_PRIMITIVE) + 0;
}

void fwl_sample_primitive(const fwl_frame *frame, const fwl_source *source, float *values) {
    const fwl_primitive *primitive = source->primitive;
    fwl_samples samples = frame->samples;
    if (primitive->warp_amount > 0) {
        const fwl_noise_tools tools = fwl_tools_of(frame);
        samples = fwl_warp_samples(&tools, &primitive->warp, primitive->warp_amount,
                                   fwl_hash(frame->world->stream, source->stream), &frame->samples,
                                   values);
    }
    for (uint32_t i = 0; i < frame->count; i++) {
        // Padding repeats the last position of its row.
        values[i] = i % frame->samples.stride >= frame->samples.columns
                        ? values[i - 1]
                        : (float)primitive_value(primitive, source->kind == FWL_FROM_ALONG,
                                                 (double)fwl_sample_x(&samples, i) / FWL_UNIT,
                                                 (double)fwl_sample_y(&samples, i) / FWL_UNIT);
    }
}

/// A distance changes by no more than the point moves.
fwl_interval fwl_bound_primitive(const fwl_primitive *primitive, fwl_region region) {
    const double across = (double)(region.east - 1 - region.west) / 2;
    const double up = (double)(region.north - 1 - region.south) / 2;
    const double middle =
        primitive_value(primitive, false, (double)region.west + across, (double)region.south + up);
    const double push = (double)primitive->warp_amount / FWL_UNIT;
    const double moved = fwl_length_of(across + push, up + push);
    const double rounding = (fabs(middle) + moved) * 0x1p-22 + primitive->size * 0x1p-44 + 0x1p-6;
    return (fwl_interval){middle - moved - rounding, middle + moved + rounding};
}
