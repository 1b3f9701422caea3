// The layer of landforms: valleys that drain, carved into the blended height. Lengths are in units.
#ifndef FWL_LAYERS_LANDFORMS_PLAN_H
#define FWL_LAYERS_LANDFORMS_PLAN_H

#include "pipeline/layer.h"

enum { FWL_MAX_LANDFORM_OCTAVES = 8 };

/// What a designer sets from place to place.
enum { FWL_HARDNESS, FWL_TALUS, FWL_ROUNDING, FWL_STRATA, FWL_ROCK_PARAMETERS };

typedef struct fwl_landform_plan {
    uint32_t scale; ///< The spacing of the coarsest lattice. Each octave halves it.
    uint32_t octave_count;
    double floors, stratum, deposits, waves;
    fwl_tape rules[FWL_ROCK_PARAMETERS];
    fwl_interval bounds[FWL_ROCK_PARAMETERS];
    float (*of_biomes)[FWL_ROCK_PARAMETERS]; ///< Negative where the biome follows the rule.
} fwl_landform_plan;

static inline int64_t fwl_octave_spacing(const fwl_landform_plan *plan, uint32_t octave) {
    return plan->scale >> octave;
}

extern const fwl_layer fwl_landforms_layer;

#endif
