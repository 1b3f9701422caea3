// The system of each square, through the cache.
#ifndef FWL_LAYERS_CAVES_SYSTEMS_H
#define FWL_LAYERS_CAVES_SYSTEMS_H

#include "layers/caves/plan.h"

void *fwl_cave_systems_create(fwl_context *context, const void *plan);

/// It is empty while the spawn is sought, so caves never move that.
/// @return Valid until the next call.
const fwl_cave_system *fwl_cave_system_at(const fwl_context *context, int64_t column, int64_t row);

const fwl_cave_system *fwl_empty_cave_system(const fwl_context *context);

#endif
