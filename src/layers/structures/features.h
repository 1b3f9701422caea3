// Structures as features, with their containers and loot.
#ifndef FWL_LAYERS_STRUCTURES_FEATURES_H
#define FWL_LAYERS_STRUCTURES_FEATURES_H

#include "pipeline/features.h"

extern const fwl_feature_type fwl_structure_features[];

/// Adds their loot to `items`, unless that is NULL.
/// @return How many of the structure are anchored in the circle.
double fwl_count_structures(const fwl_circle *circle, uint32_t structure, double *items);

/// Finds the sites of every landmark, so that the context has a `failure` if the world lacks one.
void fwl_require_landmarks(fwl_context *context);

#endif
