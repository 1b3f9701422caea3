// Giving each sample of a frame its biome.
#ifndef FWL_LAYERS_BIOMES_CLASSIFIER_H
#define FWL_LAYERS_BIOMES_CLASSIFIER_H

#include "layers/biomes/plan.h"
#include "pipeline/frame.h"

/// The layer's state in a sampler.
typedef struct fwl_classifier {
    const fwl_biomes_plan *plan;
    const fwl_bands *bands;
    /// The biomes whose rules can match somewhere in the region `x`, `y`.
    uint16_t *shortlist;
    uint32_t shortlist_length;
    fwl_interval x, y;
    fwl_plane *scratch, *block;
} fwl_classifier;

void fwl_classifier_create(fwl_classifier *classifier, fwl_sampler *sampler,
                           const fwl_biomes_plan *plan);

/// Writes each sample's biome index.
void fwl_classify(fwl_classifier *classifier, fwl_frame *frame, float *biomes);

#endif
