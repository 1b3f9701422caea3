// Looks for each of a recipe's biomes in many of its worlds.
#ifndef FARWOLD_CLI_BIOME_COVERAGE_H
#define FARWOLD_CLI_BIOME_COVERAGE_H

#include "cli/load.h"

typedef struct biome_coverage {
    bool *is_seen; ///< Per biome. To be freed, even after a failure.
    uint32_t unseen_count;
    uint32_t worlds;
    uint64_t samples;
    /// On a ring, the lowest ground that was seen, its biome, and the seed that has it.
    float lowest;
    uint32_t lowest_biome;
    uint64_t lowest_seed;
} biome_coverage;

/// On a plane, it stops as soon as every biome has appeared. A ring has few segments, so there a
/// biome counts as seen once it has any weight. Pinned traits and rasters hold in every world.
/// `area` is NULL, or x, y, width and height of one more place to look.
bool measure_biome_coverage(const loaded_world *loaded, const double *area, biome_coverage *found);

/// How many seeds a check can try, since each world copies the rasters.
uint32_t affordable_worlds(const fwl_world_options *settings);

#endif
