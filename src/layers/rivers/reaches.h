// Reaches of rivers as features: each runs from one node of the lattice to the next.
#ifndef FWL_LAYERS_RIVERS_REACHES_H
#define FWL_LAYERS_RIVERS_REACHES_H

#include "pipeline/layer.h"

extern const fwl_feature_type fwl_reach_features[];

#endif
