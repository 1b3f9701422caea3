// The layer of biomes: ordered rules, and then weighted clusters.
#ifndef FWL_LAYERS_BIOMES_PLAN_H
#define FWL_LAYERS_BIOMES_PLAN_H

#include "noise/distribution.h"
#include "pipeline/layer.h"

typedef struct fwl_biome {
    fwl_tape rule; ///< Empty if the biome is placed by weight.
    fwl_interval weight;
    uint64_t stream; ///< Of its weight.
    fwl_source height;
} fwl_biome;

typedef struct fwl_biomes_plan {
    fwl_biome *biomes;
    fwl_noise clusters;
    const fwl_quantiles *quantiles; ///< NULL if the noise is even already.
} fwl_biomes_plan;

/// Its state in a world: which biome each value of the clusters' noise gives.
typedef struct fwl_bands {
    uint64_t stream;
    uint32_t count; ///< At least 1: they take the ground that the rules leave.
    fwl_band bands[];
} fwl_bands;

extern const fwl_layer fwl_biomes_layer;

/// @return The last band whose threshold `value` reaches.
static inline uint32_t fwl_band_of(const fwl_bands *bands, double value) {
    uint32_t low = 0;
    for (uint32_t high = bands->count; high - low > 1;) {
        const uint32_t middle = (low + high) / 2;
        *(bands->bands[middle].threshold <= value ? &low : &high) = middle;
    }
    return low;
}

#endif
