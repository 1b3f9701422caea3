// The gids of a Tiled layer or chunk, in any of its encodings.
#ifndef FARWOLD_CLI_TILED_LAYER_DATA_H
#define FARWOLD_CLI_TILED_LAYER_DATA_H

#include <jansson.h>

#include <stdint.h>

/// Fills `count` gids from `chunk`, which in a finite map is the layer itself.
/// @return NULL, or what is wrong with the data.
const char *layer_data_read(const json_t *layer, const json_t *chunk, uint32_t *gids, size_t count);

#endif
