// Sampling a raster that the host supplied. A monotone cubic joins the pixels: it has no creases,
// and flat areas stay flat right up to a painted edge.
#include "base/maths.h"
#include "pipeline/frame.h"

/// Looking through more pixels would cost more than their bounds are likely to save.
enum { MOST_BOUNDED_PIXELS = 1 << 14 };

/// Where a position lies along one axis of a raster.
typedef struct raster_place {
    uint32_t pixels[4];
    double t;        ///< From the centre of pixels[1] to that of pixels[2].
    double strength; ///< 1 inside, falling to 0 at the area's edge.
} raster_place;

static raster_place place_along(const fwl_input *input, size_t axis, uint32_t pixel_count,
                                int64_t position) {
    const double length = input->area[axis + 2];
    const double offset = (double)position / FWL_UNIT - input->area[axis];
    const double inset = fwl_min(offset, length - offset);
    raster_place place = {0};
    if (inset <= 0) {
        return place;
    }
    const double pixel_size = length / pixel_count;
    const double fade = fwl_min(inset / fwl_max(input->fade, pixel_size / 2), 1);
    const double along = offset / pixel_size - 0.5;
    const double whole = floor(along);
    for (uint32_t n = 0; n < 4; n++) {
        place.pixels[n] = (uint32_t)fwl_clamp(whole + n - 1, 0, pixel_count - 1);
    }
    place.t = along - whole;
    place.strength = fade * fade * (3 - 2 * fade);
    return place;
}

static double interpolate(const double values[4], double t) {
    const double rise = values[2] - values[1];
    const double first = fwl_monotone_tangent(values[1] - values[0], rise);
    const double last = fwl_monotone_tangent(rise, values[3] - values[2]);
    return (((first + last - 2 * rise) * t + (3 * rise - 2 * first - last)) * t + first) * t +
           values[1];
}

static float value_at(const fwl_input *input, const fwl_pixels *pixels, const raster_place *x,
                      const raster_place *y) {
    const double strength = x->strength * y->strength;
    if (strength == 0) {
        return (float)input->fallback;
    }
    double rows[4];
    for (size_t j = 0; j < 4; j++) {
        const float *row = pixels->values + (size_t)y->pixels[j] * pixels->columns;
        const double across[4] = {row[x->pixels[0]], row[x->pixels[1]], row[x->pixels[2]],
                                  row[x->pixels[3]]};
        rows[j] = interpolate(across, x->t);
    }
    const fwl_interval range = input->range;
    const double scaled = range.low + (range.high - range.low) * interpolate(rows, y->t);
    const double inside = fwl_clamp(scaled, range.low, range.high);
    const double faded = inside + (input->fallback - inside) * (1 - strength);
    return (float)fwl_clamp(faded, fwl_min(inside, input->fallback),
                            fwl_max(inside, input->fallback));
}

void fwl_sample_input(const fwl_frame *frame, uint32_t input, float *values) {
    const fwl_input *definition = fwl_entry_of(frame->world->recipe, FWL_KIND_INPUT, input)->data;
    const fwl_pixels *pixels = &frame->world->rasters[input];
    if (!pixels->values) {
        frame->world->kernels->fill((float)definition->fallback, frame->count, values);
        return;
    }
    for (uint32_t i = 0; i < frame->count; i++) {
        const raster_place x =
            place_along(definition, 0, pixels->columns, fwl_sample_x(&frame->samples, i));
        const raster_place y =
            place_along(definition, 1, pixels->rows, fwl_sample_y(&frame->samples, i));
        values[i] = value_at(definition, pixels, &x, &y);
    }
}

/// The pixels that the positions from `first` to `last` read along one axis.
/// @return Whether any of them may be faded.
static bool find_pixels(const fwl_input *input, size_t axis, uint32_t pixel_count, int64_t first,
                        int64_t last, uint32_t ends[2]) {
    const raster_place from = place_along(input, axis, pixel_count, first * FWL_UNIT);
    const raster_place to = place_along(input, axis, pixel_count, last * FWL_UNIT);
    const bool is_outside = (double)last < input->area[axis] ||
                            (double)first > input->area[axis] + input->area[axis + 2] + 1;
    ends[0] = from.pixels[1];
    ends[1] = is_outside ? 0 : to.strength > 0 ? to.pixels[2] + 1 : pixel_count;
    return from.strength < 1 || to.strength < 1;
}

fwl_interval fwl_bound_input(const fwl_world *world, uint32_t input, fwl_region region) {
    const fwl_input *definition = fwl_entry_of(world->recipe, FWL_KIND_INPUT, input)->data;
    const fwl_pixels *pixels = &world->rasters[input];
    const double fallback = fwl_round_to_float(definition->fallback);
    fwl_interval all = {fallback, fallback};
    if (!pixels->values) {
        return all;
    }
    uint32_t x[2];
    uint32_t y[2];
    bool is_faded = find_pixels(definition, 0, pixels->columns, region.west, region.east - 1, x);
    is_faded |= find_pixels(definition, 1, pixels->rows, region.south, region.north - 1, y);
    if ((uint64_t)(x[1] - x[0]) * (y[1] - y[0]) > MOST_BOUNDED_PIXELS) {
        return FWL_ANYTHING;
    }
    const fwl_interval range = definition->range;
    const double rounding = (fabs(range.low) + fabs(range.high) + fabs(fallback)) * 0x1p-22;
    all = is_faded ? all : FWL_NOTHING;
    for (size_t row = y[0]; row < y[1]; row++) {
        for (size_t column = x[0]; column < x[1]; column++) {
            const double share = pixels->values[row * pixels->columns + column];
            const double value =
                fwl_clamp(range.low + (range.high - range.low) * share, range.low, range.high);
            all = fwl_hull(all, (fwl_interval){value - rounding, value + rounding});
        }
    }
    return all;
}
