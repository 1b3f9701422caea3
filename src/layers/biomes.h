// The second layer: biomes, by ordered rules and then by weighted clusters. Its reach is 0.
#ifndef FWL_LAYERS_BIOMES_H
#define FWL_LAYERS_BIOMES_H

#include "layers/fields/frame.h"

typedef struct fwl_classifier {
    /// The biomes whose rules can match somewhere in the region `x`, `y`.
    uint16_t *shortlist;
    uint32_t shortlist_length;
    fwl_interval x, y;
    fwl_plane *scratch;
} fwl_classifier;

void fwl_classifier_create(fwl_classifier *classifier, fwl_arena *arena, const fwl_world *world);

/// Writes each sample's biome index.
void fwl_classify(fwl_classifier *classifier, fwl_frame *frame, float *biomes);

#endif
