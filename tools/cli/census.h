// Counts the tiles of a region, so that a legend can list just those that its map shows.
#ifndef FARWOLD_CLI_CENSUS_H
#define FARWOLD_CLI_CENSUS_H

#include "cli/region.h"

/// Adds to `counts`, which has an entry per tile. Below a step of 1, each tile counts once.
bool count_tiles(const fwl_world *world, const region *area, const char *channel, uint32_t threads,
                 uint64_t *counts);

#endif
