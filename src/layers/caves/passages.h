// Tunnels, caverns and shafts, under their cover.
#ifndef FWL_LAYERS_CAVES_PASSAGES_H
#define FWL_LAYERS_CAVES_PASSAGES_H

#include "layers/caves/planning.h"

void fwl_plan_passages(fwl_cave_planning *job);

#endif
