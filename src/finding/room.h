// How much land can be walked to from a place.
#ifndef FWL_FINDING_ROOM_H
#define FWL_FINDING_ROOM_H

#include "finding/calls.h"
#include "layers/context.h"

/// Counts the tiles that can be walked to from one, within FWL_SPAWN_WINDOW, until it has the
/// recipe's `room`. With `is_bare`, it sees the ground before structures and resources, and takes
/// no slope for too steep.
uint32_t fwl_count_room(fwl_context *context, fwl_watch *watch, int64_t x, int64_t y, bool is_bare);

#endif
