// The slope and the normal, from the height one unit to each side, whatever the step. Near edits
// there are two sets: of the generated ground, and of the edited ground.
#include "base/maths.h"
#include "pipeline/edited.h"

static void open_beside(fwl_sampler *sampler, const fwl_samples *samples, int64_t east,
                        int64_t north) {
    fwl_samples moved = *samples;
    moved.x.base += east * FWL_UNIT;
    moved.y.base += north * FWL_UNIT;
    fwl_open_block(sampler, &moved);
}

static fwl_slopes *slopes_of_set(const fwl_sampler *sampler, size_t set) {
    return set ? &sampler->edited->slopes : &sampler->planes->slopes;
}

static const float *heights_of_set(fwl_sampler *sampler, size_t set) {
    return set ? fwl_edited_height(sampler) : fwl_block_height(sampler);
}

static void rise_between(const float *ahead, const float *behind, size_t count, float *rises) {
    for (size_t i = 0; i < count; i++) {
        rises[i] = (ahead[i] - behind[i]) * 0.5F;
    }
}

static void rise_along(fwl_sampler *sampler, const fwl_samples *samples, int64_t east,
                       int64_t north, size_t sets) {
    const size_t count = fwl_value_count(samples);
    open_beside(sampler, samples, -east, -north);
    for (size_t set = 0; set < sets; set++) {
        memcpy(slopes_of_set(sampler, set)->orientation[0].values, heights_of_set(sampler, set),
               count * sizeof(float));
    }
    open_beside(sampler, samples, east, north);
    for (size_t set = 0; set < sets; set++) {
        fwl_slopes *slopes = slopes_of_set(sampler, set);
        rise_between(heights_of_set(sampler, set), slopes->orientation[0].values, count,
                     east ? slopes->east.values : slopes->north.values);
    }
}

static void orient_set(fwl_sampler *sampler, size_t set) {
    fwl_slopes *slopes = slopes_of_set(sampler, set);
    fwl_plane *results = slopes->orientation;
    const size_t first = (size_t)sampler->margin * sampler->frame.samples.stride;
    const uint32_t count = sampler->frame.count - 2 * (uint32_t)first;
    if (sampler->margin > 0) {
        const float *heights = heights_of_set(sampler, set) + first;
        rise_between(heights + 1, heights - 1, count, slopes->east.values);
        rise_between(heights + first, heights - first, count, slopes->north.values);
        // Rules run over the margin too.
        for (size_t n = 0; n < FWL_COUNT(slopes->orientation); n++) {
            memset(results[n].values, 0, first * sizeof(float));
            memset(results[n].values + first + count, 0, first * sizeof(float));
        }
    }
    sampler->world->kernels->orient(
        slopes->east.values, slopes->north.values, count,
        (float *[]){results[0].values + first, results[1].values + first, results[2].values + first,
                    results[3].values + first});
}

void fwl_open_sloped_block(fwl_sampler *sampler, const fwl_samples *samples, bool has_margin) {
    FWL_ASSERT(!has_margin || (samples->is_grid && samples->columns > 2 && samples->rows > 2));
    const size_t sets = fwl_may_be_edited(sampler, samples, FWL_GROUND_EDITS, !has_margin) ? 2 : 1;
    if (!has_margin) {
        rise_along(sampler, samples, 1, 0, sets);
        rise_along(sampler, samples, 0, 1, sets);
    }
    fwl_open_block(sampler, samples);
    if (has_margin) {
        // Before the margin is set, so that layers take its samples as any others.
        fwl_block_height(sampler);
    }
    sampler->margin = has_margin;
    sampler->is_sloped = true;
    sampler->is_slope_edited = sets > 1;
    for (size_t set = 0; set < sets; set++) {
        orient_set(sampler, set);
    }
}
