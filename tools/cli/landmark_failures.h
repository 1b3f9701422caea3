// Tries many seeds of a recipe, for the share that has no room for a landmark.
#ifndef FARWOLD_CLI_LANDMARK_FAILURES_H
#define FARWOLD_CLI_LANDMARK_FAILURES_H

#include "cli/load.h"

typedef struct landmark_failures {
    uint32_t tried, failed;
    // Of the first failure.
    uint64_t seed;
    uint32_t structure;
    fwl_error error;
} landmark_failures;

/// Starts from the loaded world's seed. It tries none if the recipe has no landmarks.
bool count_landmark_failures(const loaded_world *loaded, landmark_failures *found);

#endif
