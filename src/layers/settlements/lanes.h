// Growing a settlement's lanes over the ground.
#ifndef FWL_LAYERS_SETTLEMENTS_LANES_H
#define FWL_LAYERS_SETTLEMENTS_LANES_H

#include "layers/settlements/planning.h"

/// The square, the main lanes from it to the edge, and the side lanes off those.
void fwl_grow_lanes(fwl_planning *job);

/// Removes the side lanes, or their ends, that lead to no door.
void fwl_trim_lanes(fwl_planning *job);

#endif
