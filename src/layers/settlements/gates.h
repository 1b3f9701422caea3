// Where a road can join a structure.
#ifndef FWL_LAYERS_SETTLEMENTS_GATES_H
#define FWL_LAYERS_SETTLEMENTS_GATES_H

#include "layers/settlements/plan.h"
#include "layers/structures/site.h"

/// A point on the edge of a footprint, in world coordinates.
typedef struct fwl_gate {
    double x, y, height;
} fwl_gate;

enum { FWL_MOST_GATES = 8 };

/// For a site that stands: the outer ends of a settlement's main lanes, or else the middles of the
/// footprint's sides. It may open blocks of the structures' stage sampler.
/// @return How many there are, which is at least 1.
uint32_t fwl_site_gates(fwl_context *context, const fwl_site *site, fwl_gate gates[FWL_MOST_GATES]);

#endif
