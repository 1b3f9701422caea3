// The nearest biome, structure or resource.
#ifndef FWL_FINDING_NEAREST_H
#define FWL_FINDING_NEAREST_H

#include "finding/features.h"
#include "finding/spawn.h"

#define FWL_LONGEST_REACH 1e9

/// Something that a name stands for.
typedef struct fwl_target {
    fwl_kind kind;
    uint32_t index;
} fwl_target;

/// @return false if the recipe has no such biome, structure or resource, having offered its names.
bool fwl_find_target(const fwl_recipe *recipe, const char *name, fwl_speller *speller,
                     fwl_target *target);

typedef struct fwl_hunt {
    fwl_context *context;
    fwl_watch *watch;
    fwl_target target;
    double x, y, reach;
    uint32_t first_level, last_level;
    const fwl_site *except; ///< May be NULL.
    // Set by fwl_hunt_nearest.
    bool is_found;
    double square; ///< Of the distance.
    fwl_feature found;
    uint32_t level;
} fwl_hunt;

/// @return Whether there is one within reach.
bool fwl_hunt_nearest(fwl_hunt *hunt);

/// @return false if the world has none, or the search was cancelled.
bool fwl_locate_spawn(fwl_context *context, fwl_watch *watch, fwl_feature *found);

#endif
