// The layer of erosion: gullies down the slopes, and crests on the ridges.
#ifndef FWL_LAYERS_EROSION_PLAN_H
#define FWL_LAYERS_EROSION_PLAN_H

#include "pipeline/layer.h"

enum { FWL_MAX_EROSION_OCTAVES = 10 };

typedef struct fwl_erosion_octave {
    double scale; ///< From one gully to the next.
    fwl_frequency lines[2];
    fwl_gully_octave cut; ///< Without its axes.
} fwl_erosion_octave;

typedef struct fwl_erosion_plan {
    double scale, gain, depth;
    uint32_t octave_count;
    float *strengths; ///< By biome.
    fwl_erosion_octave octaves[FWL_MAX_EROSION_OCTAVES];
    fwl_noise wander; ///< Pushes the samples, so that gullies and spurs are crooked.
    float wander_amount;
    int64_t spacing;        ///< Of the lattice on which the relief is measured, in fixed point.
    double depth_per_slope; ///< In units.
    fwl_interval onset;     ///< The slopes between which erosion sets in.
    double sharpness;
    float depth_per_height; ///< Keeps all the octaves together from reaching halfway to the sea.
} fwl_erosion_plan;

extern const fwl_layer fwl_erosion_layer;

#endif
