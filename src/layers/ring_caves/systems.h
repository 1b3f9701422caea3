// The systems of a ring's caves, each planned when it is first wanted.
#ifndef FWL_LAYERS_RING_CAVES_SYSTEMS_H
#define FWL_LAYERS_RING_CAVES_SYSTEMS_H

#include "layers/ring_caves/plan.h"

void *fwl_ring_systems_create(fwl_context *context, const void *own);

/// `stretch` is of the first lap. It uses the surface, so no walk may be under way.
/// @return The system, valid until the next call.
const fwl_ring_system *fwl_ring_system_of(fwl_context *context, int64_t stretch);

typedef struct fwl_column_caves {
    int64_t south; ///< The row that the spans count from.
    const fwl_cave_span *spans, *end;
} fwl_column_caves;

/// The same for one column, in a recipe with or without caves.
fwl_column_caves fwl_caves_of_column(fwl_context *context, int64_t column);

#endif
