// The layer of a ring: its segments, and the strata and snow of its ground.
#ifndef FWL_LAYERS_RING_PLAN_H
#define FWL_LAYERS_RING_PLAN_H

#include "pipeline/layer.h"

enum { FWL_MAX_STRATA = 16 };

typedef struct fwl_stratum {
    fwl_tape depth; ///< Empty for the last.
    uint16_t tile;
} fwl_stratum;

/// What one biome is made of.
typedef struct fwl_strata {
    uint32_t count;
    fwl_stratum *strata;
    uint16_t water_tile;
} fwl_strata;

typedef struct fwl_snow {
    fwl_tape line;
    double waver, scale, depth;
    fwl_noise noise; ///< By which the line strays.
    uint16_t tile;
} fwl_snow;

typedef struct fwl_ring {
    double circumference;
    fwl_interval segment_length;
    fwl_ring_plan segments; ///< The same, in fixed point.
    uint16_t air_tile, water_tile;
    fwl_snow snow;
    fwl_strata *biomes;
} fwl_ring;

extern const fwl_layer fwl_ring_layer;

#endif
