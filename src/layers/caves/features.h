// Openings as features.
#ifndef FWL_LAYERS_CAVES_FEATURES_H
#define FWL_LAYERS_CAVES_FEATURES_H

#include "pipeline/features.h"

extern const fwl_feature_type fwl_cave_features[];

#endif
