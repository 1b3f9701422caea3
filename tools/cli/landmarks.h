// Finds what a map marks: the structures in its region, and the spawn.
#ifndef FARWOLD_CLI_LANDMARKS_H
#define FARWOLD_CLI_LANDMARKS_H

#include "cli/load.h"
#include "cli/region.h"

typedef struct landmarks {
    fwl_feature *features; ///< To be freed, even after a failure.
    size_t count;
} landmarks;

/// Where structures would take too long to list, it leaves them out and says so.
bool find_landmarks(const loaded_world *loaded, const region *area, bool is_globe, uint32_t threads,
                    landmarks *found);

#endif
