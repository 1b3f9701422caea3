// Looking for the spawn on a plane, and saying why there is none.
#ifndef FWL_LAYERS_SPAWN_SEARCH_H
#define FWL_LAYERS_SPAWN_SEARCH_H

#include "layers/spawn/plan.h"

/// It does nothing if the context has looked already.
/// @return false if it was cancelled.
bool fwl_find_spawn(fwl_context *context, fwl_monitor *monitor);

/// @return FWL_ERROR_NOT_FOUND.
fwl_status fwl_fail_spawn(const fwl_context *context, fwl_error *error);

#endif
