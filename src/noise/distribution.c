// How a noise's values are distributed.
#include "noise/distribution.h"

#include "base/hash.h"
#include "base/maths.h"
#include "noise/tables.h"

enum { BLOCKS = FWL_MEASURED_SAMPLES / (FWL_BLOCK_SIDE * FWL_BLOCK_SIDE) };

/// Samples lie several cells apart in every octave, so that they are independent.
#define MEASURING_STEP 1000003
#define MEASURING_SCALE 331.7
#define SCALE_INCREMENT 23.39

static void count_block(const float *values, uint32_t *counts) {
    for (size_t i = 0; i < (size_t)FWL_BLOCK_SIDE * FWL_BLOCK_SIDE; i++) {
        const double place = ((double)values[i] + 1) * (FWL_HISTOGRAM_BINS / 2.0);
        counts[(uint32_t)fwl_clamp(place, 0, FWL_HISTOGRAM_BINS - 1)]++;
    }
}

void fwl_measure_distribution(const fwl_kernels *kernels, const fwl_noise *noise,
                              fwl_distribution *distribution) {
    fwl_noise plain = *noise;
    plain.warp = NULL;
    plain.bent_octaves = 0;
    for (uint32_t octave = 0; octave < plain.octave_count; octave++) {
        fwl_tune_octave(&plain, octave, MEASURING_SCALE + octave * SCALE_INCREMENT);
    }
    fwl_noise_tables tables;
    fwl_shuffle_tables(FWL_GOLDEN, &tables);
    const fwl_noise_tools tools = {kernels, &tables, &distribution->noise_scratch};
    fwl_grid_store store;
    const fwl_samples samples = fwl_even_grid_samples(kernels, &store, 0, 0, MEASURING_STEP,
                                                      FWL_BLOCK_SIDE, FWL_BLOCK_SIDE);

    uint32_t *below = distribution->below;
    memset(below, 0, sizeof distribution->below);
    for (uint32_t block = 0; block < BLOCKS; block++) {
        fwl_sum_noise(&tools, &plain, fwl_hash(0, block), &samples, distribution->values);
        count_block(distribution->values, below + 1);
    }
    for (uint32_t bin = 1; bin <= FWL_HISTOGRAM_BINS; bin++) {
        below[bin] += below[bin - 1];
    }
}

static double value_at_edge(double edge) {
    return edge * (2.0 / FWL_HISTOGRAM_BINS) - 1;
}

/// From -1 to 1.
static double rank_at_edge(const fwl_distribution *distribution, double edge) {
    const uint32_t *below = distribution->below;
    const uint32_t bin = (uint32_t)edge;
    const double count = below[bin] + (edge - bin) * (below[bin + 1] - below[bin]);
    return 2 * count / below[FWL_HISTOGRAM_BINS] - 1;
}

static uint32_t first_used_edge(const uint32_t *below) {
    uint32_t edge = 0;
    while (below[edge + 1] == 0) {
        edge++;
    }
    return edge;
}

void fwl_fit_spread(const fwl_distribution *distribution, fwl_spread *spread) {
    const uint32_t *below = distribution->below;
    const uint32_t first = first_used_edge(below);
    uint32_t last = FWL_HISTOGRAM_BINS;
    while (below[last - 1] == below[FWL_HISTOGRAM_BINS]) {
        last--;
    }
    const double bins_per_segment = (double)(last - first) / FWL_SPREAD_SEGMENTS;
    spread->low = (float)value_at_edge(first);
    spread->segments_per_unit = (float)(FWL_HISTOGRAM_BINS / 2.0 / bins_per_segment);
    float *knots = spread->knots;
    for (uint32_t n = 0; n < FWL_SPREAD_SEGMENTS; n++) {
        knots[n + 1] = (float)rank_at_edge(distribution, first + (n + 0.5) * bins_per_segment);
    }
    // Mirrored knots put the ends at exactly -1 and 1.
    knots[0] = -2 - knots[1];
    knots[FWL_SPREAD_SEGMENTS + 1] = 2 - knots[FWL_SPREAD_SEGMENTS];
    knots[FWL_SPREAD_SEGMENTS + 2] = knots[FWL_SPREAD_SEGMENTS + 1];
    knots[FWL_SPREAD_SEGMENTS + 3] = 0;
}

void fwl_find_quantiles(const fwl_distribution *distribution, fwl_quantiles *quantiles) {
    const uint32_t *below = distribution->below;
    uint32_t bin = first_used_edge(below);
    for (uint32_t n = 0; n <= FWL_QUANTILES; n++) {
        const double count = (double)below[FWL_HISTOGRAM_BINS] * n / FWL_QUANTILES;
        while (below[bin + 1] < count) {
            bin++;
        }
        const double within = (count - below[bin]) / (below[bin + 1] - below[bin]);
        quantiles->values[n] = (float)value_at_edge(bin + within);
    }
}

float fwl_quantile(const fwl_quantiles *quantiles, double share) {
    if (!quantiles) {
        return (float)(2 * share - 1);
    }
    const double place = share * FWL_QUANTILES;
    const uint32_t n = fwl_min_u32((uint32_t)place, FWL_QUANTILES - 1);
    const double low = quantiles->values[n];
    return (float)(low + (place - n) * (quantiles->values[n + 1] - low));
}
