// Features on a ring: its segments, resources, biomes and spawn.
#ifndef FWL_LAYERS_SIDE_VIEW_FEATURES_H
#define FWL_LAYERS_SIDE_VIEW_FEATURES_H

#include "pipeline/layer.h"

extern const fwl_feature_type fwl_side_view_features[];

#endif
