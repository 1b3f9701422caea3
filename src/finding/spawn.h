// The player's start: safe, walkable land near the origin, with room to roam.
#ifndef FWL_FINDING_SPAWN_H
#define FWL_FINDING_SPAWN_H

#include "finding/calls.h"
#include "layers/context.h"

/// No spawn is further from the origin along either axis.
#define FWL_SPAWN_REACH (1 << 20)

/// Gives a plane's sites their spawn, unless the context has looked for it already. It opens
/// blocks.
/// @return false if that was cancelled.
bool fwl_find_spawn(fwl_context *context, fwl_watch *watch);

/// The same, only where the world has content that depends on the spawn. Call it before anything
/// that reads structures or resources.
bool fwl_prepare_content(fwl_context *context, fwl_watch *watch);

static inline void fwl_note_spawn_stage(fwl_context *context, fwl_spawn_stage stage) {
    fwl_spawn_search *search = &context->spawn_search;
    search->stage = stage > search->stage ? stage : search->stage;
}

/// Says why the search found none.
/// @return FWL_ERROR_NOT_FOUND.
fwl_status fwl_fail_spawn(const fwl_context *context, fwl_error *error);

#endif
