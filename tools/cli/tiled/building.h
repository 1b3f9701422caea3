// Reads a Tiled map as a building of a world's tiles.
#ifndef FARWOLD_CLI_TILED_BUILDING_H
#define FARWOLD_CLI_TILED_BUILDING_H

#include "cli/load.h"
#include "cli/tiled/cells.h"

/// @param path Of the map, for messages and for the files that it names.
/// @return The building, or NULL, having said why.
building *building_read(const char *path, json_t *map, const loaded_world *loaded);

/// Accepts NULL.
void building_destroy(building *own);

#endif
