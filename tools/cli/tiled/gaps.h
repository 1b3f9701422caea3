// Gathers what the tilesets lack, from any thread, and names it.
#ifndef FARWOLD_CLI_TILED_GAPS_H
#define FARWOLD_CLI_TILED_GAPS_H

#include "render/tileset/tileset.h"

/// Free its `user`.
gap_listener gaps_create(void);

/// Prints a note for the tiles, and one for each group of terrains.
void gaps_print(const gap_listener *listener, const tileset *set);

#endif
