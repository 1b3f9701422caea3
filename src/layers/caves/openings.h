// Entrances, overhangs and arches: the only parts that break the surface.
#ifndef FWL_LAYERS_CAVES_OPENINGS_H
#define FWL_LAYERS_CAVES_OPENINGS_H

#include "layers/caves/planning.h"

void fwl_plan_openings(fwl_cave_planning *job);

#endif
