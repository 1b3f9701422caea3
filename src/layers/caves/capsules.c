// Capsules: their bounds, and carving one from a slice.
#include "layers/caves/capsules.h"

/// A sample that shares a vector with those of a capsule may be anywhere. It counts as this far
/// away.
#define FURTHEST (INT64_C(4096) * FWL_UNIT)

double fwl_outer_radius(double radius) {
    return radius + fwl_min(radius * FWL_ROUGH_SHARE, FWL_ROUGHEST);
}

fwl_cave_box fwl_capsule_box(const fwl_capsule *capsule, double reach) {
    const double rounding = 0.125 + fabs((double)capsule->start[2]) * 0x1p-20;
    const double radius =
        fwl_outer_radius(capsule->radius + fwl_max(capsule->widening, 0)) + reach + rounding;
    double low[3];
    double high[3];
    for (size_t axis = 0; axis < 3; axis++) {
        low[axis] = capsule->start[axis] + fwl_min(capsule->way[axis], 0) - radius;
        high[axis] = capsule->start[axis] + fwl_max(capsule->way[axis], 0) + radius;
    }
    return (fwl_cave_box){{(int64_t)floor(low[0]), (int64_t)floor(low[1]),
                           (int64_t)floor(high[0]) + 1, (int64_t)floor(high[1]) + 1},
                          (float)low[2],
                          (float)high[2]};
}

fwl_cave_box fwl_join_boxes(fwl_cave_box a, fwl_cave_box b) {
    return (fwl_cave_box){
        {fwl_min_i64(a.region.west, b.region.west), fwl_min_i64(a.region.south, b.region.south),
         fwl_max_i64(a.region.east, b.region.east), fwl_max_i64(a.region.north, b.region.north)},
        (float)fwl_min(a.low, b.low),
        (float)fwl_max(a.high, b.high)};
}

bool fwl_meets_box(const fwl_samples *samples, const int64_t origin[2], fwl_cave_box box,
                   fwl_interval z, fwl_rectangle *part) {
    return z.high >= box.low && z.low <= box.high &&
           fwl_narrow_samples(
               samples, fwl_region_to_fixed(fwl_move_region(box.region, origin[0], origin[1])),
               part);
}

/// Exact, so that it does not matter which block asks.
static float offset_of(int64_t position, int64_t origin) {
    return (float)fwl_min_i64(fwl_max_i64(position - origin * FWL_UNIT, -FURTHEST), FURTHEST) /
           FWL_UNIT;
}

void fwl_carve_capsule(const fwl_sampler *sampler, const int64_t origin[2], fwl_rectangle part,
                       fwl_capsule_job job) {
    const fwl_samples *samples = &sampler->frame.samples;
    const uint32_t lanes = sampler->world->kernels->lanes;
    const uint32_t first = part.column & ~(lanes - 1);
    float x[FWL_PADDED_SIDE];
    float y[FWL_PADDED_SIDE];
    job.columns = fwl_round_up(part.column + part.columns, lanes) - first;
    job.rows = part.rows;
    job.stride = samples->stride;
    for (uint32_t i = 0; i < job.columns; i++) {
        // Other points of the vector have another y.
        const bool is_own = samples->is_grid || first + i - part.column < part.columns;
        x[i] = offset_of(is_own ? fwl_position(&samples->x, first + i)
                                : origin[0] * FWL_UNIT - FURTHEST,
                         origin[0]);
    }
    for (uint32_t j = 0; j < job.rows; j++) {
        y[j] = offset_of(fwl_y_at(samples, part.column, part.row + j), origin[1]);
    }
    const size_t at = (size_t)part.row * samples->stride + first;
    job.x = x;
    job.y = y;
    job.z = fwl_slice_z(sampler);
    job.roughness += at;
    job.dripstone += at;
    job.depths += at;
    job.distances += at;
    sampler->world->kernels->carve_capsule(&job);
}
