// Finds what a map marks: the structures in its region, and the spawn.
#ifndef FARWOLD_CLI_LANDMARKS_H
#define FARWOLD_CLI_LANDMARKS_H

#include "cli/region.h"

#include <stddef.h>

typedef struct landmarks {
    fwl_feature *features; ///< To be freed, even after a failure.
    size_t count;
} landmarks;

/// Where structures would take too long to list, it leaves them out and says so.
bool find_landmarks(const fwl_world *world, fwl_context *context, const region *area, bool is_globe,
                    uint32_t threads, landmarks *found);

#endif
