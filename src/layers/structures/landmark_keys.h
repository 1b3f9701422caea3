// Reading the keys of a landmark.
#ifndef FWL_LAYERS_STRUCTURES_LANDMARK_KEYS_H
#define FWL_LAYERS_STRUCTURES_LANDMARK_KEYS_H

#include "layers/structures/plan.h"

/// @return Whether the structure is a landmark, whose keys it then reads and checks.
bool fwl_read_landmark(fwl_builder *builder, const fwl_json *object, fwl_structure *structure);

#endif
