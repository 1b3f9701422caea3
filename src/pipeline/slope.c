// The slope and the normal, from the height one unit to each side, whatever the step.
#include "base/maths.h"
#include "pipeline/sampler.h"

static const float *height_beside(fwl_sampler *sampler, const fwl_samples *samples, int64_t east,
                                  int64_t north) {
    fwl_samples moved = *samples;
    moved.x.base += east * FWL_UNIT;
    moved.y.base += north * FWL_UNIT;
    fwl_open_block(sampler, &moved);
    return fwl_block_height(sampler);
}

static void rise_between(const float *ahead, const float *behind, size_t count, float *rises) {
    for (size_t i = 0; i < count; i++) {
        rises[i] = (ahead[i] - behind[i]) * 0.5F;
    }
}

static void rise_along(fwl_sampler *sampler, const fwl_samples *samples, int64_t east,
                       int64_t north, float *rises) {
    const size_t count = fwl_value_count(samples);
    float *behind = sampler->planes->orientation[0].values;
    memcpy(behind, height_beside(sampler, samples, -east, -north), count * sizeof *behind);
    rise_between(height_beside(sampler, samples, east, north), behind, count, rises);
}

void fwl_open_sloped_block(fwl_sampler *sampler, const fwl_samples *samples, bool has_margin) {
    FWL_ASSERT(!has_margin || (samples->is_grid && samples->columns > 2 && samples->rows > 2));
    fwl_planes *planes = sampler->planes;
    float *east = planes->east.values;
    float *north = planes->north.values;
    size_t first = 0;
    uint32_t count = fwl_value_count(samples);
    if (has_margin) {
        first = samples->stride;
        count -= 2 * samples->stride;
        fwl_open_block(sampler, samples);
        const float *heights = fwl_block_height(sampler) + first;
        rise_between(heights + 1, heights - 1, count, east);
        rise_between(heights + first, heights - first, count, north);
        // Rules run over the margin too.
        for (size_t n = 0; n < FWL_COUNT(planes->orientation); n++) {
            memset(planes->orientation[n].values, 0, first * sizeof(float));
            memset(planes->orientation[n].values + first + count, 0, first * sizeof(float));
        }
        sampler->margin = 1;
    } else {
        rise_along(sampler, samples, 1, 0, east);
        rise_along(sampler, samples, 0, 1, north);
        fwl_open_block(sampler, samples);
    }
    sampler->is_sloped = true;
    fwl_plane *results = planes->orientation;
    sampler->world->kernels->orient(
        east, north, count,
        (float *[]){results[0].values + first, results[1].values + first, results[2].values + first,
                    results[3].values + first});
}
