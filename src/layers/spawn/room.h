// How much land can be walked to from a place.
#ifndef FWL_LAYERS_SPAWN_ROOM_H
#define FWL_LAYERS_SPAWN_ROOM_H

#include "layers/spawn/plan.h"

/// Counts the tiles that can be walked to from one, within FWL_SPAWN_WINDOW, until it has the
/// recipe's `room`. With `is_bare`, it sees the ground before structures and resources, and takes
/// no slope for too steep.
uint32_t fwl_count_room(fwl_context *context, fwl_monitor *monitor, int64_t x, int64_t y,
                        bool is_bare);

#endif
