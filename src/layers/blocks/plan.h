// The layer that says what a volume holds.
#ifndef FWL_LAYERS_BLOCKS_PLAN_H
#define FWL_LAYERS_BLOCKS_PLAN_H

#include "pipeline/sampler.h"

typedef struct fwl_rock {
    uint16_t tile;
    fwl_tape rule; ///< Empty if it holds everywhere.
    // For an ore.
    uint64_t stream;
    uint32_t spacing;
    double chance;
    fwl_interval radius, length; ///< The second is 0 but for a vein.
} fwl_rock;

typedef struct fwl_block_plan {
    uint16_t air, water;
    uint32_t stratum_count, ore_count;
    fwl_rock *strata, *ores;
} fwl_block_plan;

typedef struct fwl_block_slice {
    fwl_plane densities, blocks, ore_distances, zeros;
    fwl_plane fills; ///< The tile that the last edit put there, or -1.
    bool is_edited;  ///< Without it, `fills` is stale.
    uint64_t slice;  ///< Of the densities.
} fwl_block_slice;

extern const fwl_layer fwl_blocks_layer;

/// For both, `own` is a fwl_block_plan. On a ring, it may have no strata.
void fwl_read_rock(fwl_builder *builder, const fwl_json *caves, void *own);
void fwl_price_rock(struct fwl_pricing *pricing, const void *own);

#endif
