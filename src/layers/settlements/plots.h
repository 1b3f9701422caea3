// Placing a settlement's buildings, its wall and its fields.
#ifndef FWL_LAYERS_SETTLEMENTS_PLOTS_H
#define FWL_LAYERS_SETTLEMENTS_PLOTS_H

#include "layers/settlements/planning.h"

/// As many as fit, up to `count`, as near to the middle as they can be.
void fwl_place_buildings(fwl_planning *job, uint32_t type, int32_t count);

/// Round all the buildings.
void fwl_place_wall(fwl_planning *job);

void fwl_place_fields(fwl_planning *job);

#endif
