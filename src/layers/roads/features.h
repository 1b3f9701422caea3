// Roads as features.
#ifndef FWL_LAYERS_ROADS_FEATURES_H
#define FWL_LAYERS_ROADS_FEATURES_H

#include "pipeline/features.h"

extern const fwl_feature_type fwl_road_features[];

#endif
