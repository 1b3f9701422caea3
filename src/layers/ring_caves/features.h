// The entrances of a ring's caves, as features.
#ifndef FWL_LAYERS_RING_CAVES_FEATURES_H
#define FWL_LAYERS_RING_CAVES_FEATURES_H

#include "pipeline/features.h"

extern const fwl_feature_type fwl_ring_cave_features[];

#endif
