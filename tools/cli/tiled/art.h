// Loads the tilesets that --tileset or the recipe names.
#ifndef FARWOLD_CLI_TILED_ART_H
#define FARWOLD_CLI_TILED_ART_H

#include "cli/load.h"
#include "render/tileset/tileset.h"

typedef struct loaded_art {
    tileset *set; ///< With no files, it has only placeholders.
    uint32_t count;
    char *paths[TILESET_MOST_FILES];
    gap_listener gaps;
} loaded_art;

/// Checks that the images are there, and if it `draws`, decodes them.
/// @return false, having said why. Unload the result either way.
bool art_load(const options *given, const loaded_world *loaded, bool draws, loaded_art *art);

void art_unload(loaded_art *art);

#endif
