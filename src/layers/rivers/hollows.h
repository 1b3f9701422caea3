// The second step of drainage: each node with no way down cuts one, or floods the nodes around it.
// It reads the nodes within FWL_OVERFLOW_REACH rows and columns.
#ifndef FWL_LAYERS_RIVERS_HOLLOWS_H
#define FWL_LAYERS_RIVERS_HOLLOWS_H

#include "layers/rivers/nodes.h"

/// Less than a patch, so that a patch and its rim are cut only by the hollows of its neighbourhood.
enum { FWL_OVERFLOW_REACH = FWL_PATCH_SIDE - 1 };

/// The elevations to which one patch's hollows lower its neighbourhood; UINT32_MAX where they leave
/// it.
typedef struct fwl_cuts {
    fwl_elevation elevations[FWL_NEIGHBOURHOOD_NODES];
} fwl_cuts;

typedef struct fwl_hollows {
    fwl_nodes *nodes;
    fwl_patch_cache cache;
    struct fwl_overflow *search;
} fwl_hollows;

void fwl_hollows_create(fwl_hollows *hollows, fwl_arena *arena, fwl_nodes *nodes);

/// @return Valid until the next call.
const fwl_cuts *fwl_cuts_from(fwl_hollows *hollows, int64_t column, int64_t row);

#endif
