// What the parts of a Tiled map share.
#ifndef FARWOLD_EXPORT_TILED_TILED_H
#define FARWOLD_EXPORT_TILED_TILED_H

#include "export/target.h"

json_t *describe_tilesets(const export_plan *plan);

/// Writes one of all the placeholders' pictures, which are counted in order.
fwl_status write_placeholder(const tileset *set, uint32_t nth, FILE *output, fwl_error *error);

/// A map as it is being written.
typedef struct tiled_map {
    const export_plan *plan;
    fwl_context *context;
    const fwl_grid *grid;
    const int *cell; ///< The pixels across and down a tile.
    FILE *output;
    int layer_count;
    int object_count;
} tiled_map;

/// Writes a layer's common keys, and leaves it open.
void open_layer(tiled_map *map, const char *name, const char *type, bool is_visible);

fwl_status write_tile_layers(tiled_map *map, fwl_error *error);

fwl_status write_object_layers(tiled_map *map, fwl_error *error);

/// Turns an object into Tiled's list of typed properties. It owns `values`.
json_t *tiled_properties(json_t *values);

#endif
