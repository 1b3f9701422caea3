// The values that rules read on a ring.
#include "layers/ring/rules.h"

#include "pipeline/channels.h"

void fwl_read_ring_lines(fwl_surface *surface, const fwl_ring_samples *samples, bool for_rules) {
    const fwl_kernels *kernels = surface->world->kernels;
    fwl_ring_heights(surface, samples, surface->heights.values);
    fwl_ring_channel(surface, samples, &fwl_pipeline_channels[FWL_CHANNEL_BIOME],
                     surface->biome_line.values);
    if (for_rules) {
        kernels->flood(surface->heights.values, (float)surface->world->recipe->info.sea_level,
                       fwl_round_up(samples->count, kernels->lanes), surface->water.values);
        fwl_ring_channel(surface, samples, &fwl_pipeline_channels[FWL_CHANNEL_SLOPE],
                         surface->slopes.values);
    }
}

void fwl_open_ruled_run(const fwl_run_walk *walk) {
    fwl_surface *surface = walk->surface;
    const float **channels = surface->frame->channels;
    fwl_open_run(surface, &walk->along);
    channels[FWL_CHANNEL_HEIGHT] = surface->heights.values + walk->first;
    channels[FWL_CHANNEL_WATER] = surface->water.values + walk->first;
    channels[FWL_CHANNEL_SLOPE] = surface->slopes.values + walk->first;
    channels[FWL_CHANNEL_BASE_BIOME] = surface->biome_line.values + walk->first;
}

const float *fwl_run_ring_rule(fwl_surface *surface, const fwl_tape *rule) {
    fwl_run_tape(surface->frame, rule, surface->rule.values);
    return surface->rule.values;
}

float fwl_mean_of_skyline(const float *skyline) {
    enum { PEAK = FWL_SKYLINE_REACH + 1 };
    double sum = 0;
    for (int n = -FWL_SKYLINE_REACH; n <= FWL_SKYLINE_REACH; n++) {
        sum += (double)skyline[n] * (PEAK - (n < 0 ? -n : n));
    }
    return (float)(sum / (PEAK * PEAK));
}

void fwl_depths_under_skyline(const float *skyline, const int64_t *rows, uint32_t count,
                              float *depths) {
    double altitudes[FWL_BLOCK_SIDE];
    double squares[FWL_BLOCK_SIDE];
    double lowest = DBL_MAX;
    FWL_ASSERT(count <= FWL_BLOCK_SIDE);
    for (size_t j = 0; j < count; j++) {
        altitudes[j] = (double)rows[j];
        squares[j] = DBL_MAX;
    }
    for (int away = 0; away <= FWL_SKYLINE_REACH; away++) {
        // Only a column that is lower than all nearer ones can give a shorter way.
        const double height = fwl_min(skyline[-away], skyline[away]);
        for (size_t j = 0, end = height < lowest ? count : 0; j < end; j++) {
            const double rise = fwl_max(height - altitudes[j], 0);
            squares[j] = fwl_min(squares[j], rise * rise + away * away);
        }
        lowest = fwl_min(lowest, height);
    }
    for (size_t j = 0; j < count; j++) {
        depths[j] = (float)(altitudes[j] < *skyline ? sqrt(squares[j]) : *skyline - altitudes[j]);
    }
}
