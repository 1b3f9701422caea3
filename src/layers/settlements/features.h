// Buildings as features, after the structures themselves.
#ifndef FWL_LAYERS_SETTLEMENTS_FEATURES_H
#define FWL_LAYERS_SETTLEMENTS_FEATURES_H

#include "pipeline/features.h"

extern const fwl_feature_type fwl_settlement_features[];

/// As fwl_count_structures, for any entry of that kind.
double fwl_count_built(const fwl_circle *circle, uint32_t entry, double *items);

/// @return The entry itself, or for a building, its settlement's.
uint32_t fwl_sited_structure(const fwl_recipe *recipe, uint32_t entry);

#endif
