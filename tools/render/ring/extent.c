// Measures how high and low a ring's ground goes, and how far its sky reaches.
#include "render/ring/ring.h"

enum { ROW_BATCH = 256, EXTREME_SAMPLES = 16384 };

fwl_status ring_read_row(fwl_context *context, double circumference, uint32_t channel, double x,
                         double spacing, uint32_t count, float *values, fwl_error *error) {
    double xy[ROW_BATCH][2] = {{0}};
    fwl_status status = FWL_OK;
    for (uint32_t first = 0; status == FWL_OK && first < count; first += ROW_BATCH) {
        fwl_points points = {.size = sizeof points,
                             .count = count - first < ROW_BATCH ? count - first : ROW_BATCH,
                             .xy = &xy[0][0]};
        for (uint32_t i = 0; i < points.count; i++) {
            xy[i][0] = render_wrap(x + (first + i) * spacing, circumference);
        }
        fwl_output output = float_output(channel, values + first, points.count);
        status = fwl_fill_points(context, &points, &output, 1, error);
    }
    return status;
}

fwl_status render_ring_extremes(const fwl_world *world, fwl_context *context, const char *channel,
                                double x, double length, double extremes[2], fwl_error *error) {
    fwl_world_info info = world_info(world);
    uint32_t index = 0;
    fwl_status status = fwl_world_find(world, FWL_KIND_CHANNEL, channel, &index, error);
    double spacing = fmin(length, info.circumference) / EXTREME_SAMPLES;
    extremes[0] = INFINITY;
    extremes[1] = -INFINITY;
    for (uint32_t first = 0; status == FWL_OK && first < EXTREME_SAMPLES; first += ROW_BATCH) {
        float values[ROW_BATCH];
        status = ring_read_row(context, info.circumference, index, x + first * spacing, spacing,
                               ROW_BATCH, values, error);
        for (uint32_t i = 0; status == FWL_OK && i < ROW_BATCH; i++) {
            extremes[0] = fmin(extremes[0], values[i]);
            extremes[1] = fmax(extremes[1], values[i]);
        }
    }
    return status;
}

double ring_sky_height(const fwl_world_info *info, double highest) {
    const double per_peak = 1.1;
    const double per_radius = 0.13;
    return per_peak * fmax(highest, 0) + per_radius * info->circumference / RING_FULL_TURN;
}

fwl_status render_globe_reach(const fwl_world *world, fwl_context *context, double *reach,
                              fwl_error *error) {
    const double margin = 1.02;
    fwl_world_info info = world_info(world);
    double extremes[2] = {0, 0};
    fwl_status status =
        render_ring_extremes(world, context, "height", 0, info.circumference, extremes, error);
    double sky_floor = ring_sky_floor(&info, extremes);
    *reach = margin * (info.circumference / RING_FULL_TURN + sky_floor +
                       ring_sky_height(&info, extremes[1] - sky_floor));
    return status;
}
