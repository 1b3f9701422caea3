// Finding biomes on a plane.
#ifndef FWL_LAYERS_BIOMES_FEATURES_H
#define FWL_LAYERS_BIOMES_FEATURES_H

#include "pipeline/layer.h"

extern const fwl_feature_type fwl_biome_features[];

#endif
