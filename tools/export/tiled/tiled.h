// What the parts of a Tiled map share.
#ifndef FARWOLD_EXPORT_TILED_TILED_H
#define FARWOLD_EXPORT_TILED_TILED_H

#include "export/target.h"
#include "render/sprites/sprite.h"

#define TILESET_FILE "tileset.png"

enum { TILE_PIXELS = 32 };

/// Which of a tile's neighbours are blocks.
enum { JOIN_NORTH = 1, JOIN_EAST = 2, JOIN_SOUTH = 4, JOIN_WEST = 8, JOIN_CASES = 16 };

typedef struct tile_kind {
    uint32_t joined; ///< Where its pictures for joins 1 to 15 start; 0 if it has none.
    bool is_block;
    bool is_empty;
} tile_kind;

/// The pictures: the world's tiles in order, a film of water, then blocks and doors as they join.
typedef struct tileset {
    const fwl_world *world;
    uint32_t kind_count; ///< Also the number of the film of water.
    uint32_t picture_count;
    tile_kind *kinds; ///< To be freed. NULL if memory ran out.
} tileset;

tileset tileset_of(const fwl_world *world);

static inline uint32_t tileset_picture(const tileset *set, uint32_t kind, unsigned joins) {
    return joins && set->kinds[kind].joined ? set->kinds[kind].joined + joins - 1 : kind;
}

json_t *tileset_describe(const tileset *set);

fwl_status tileset_write_png(const tileset *set, FILE *output, fwl_error *error);

/// A map as it is being written.
typedef struct tiled_map {
    const export_plan *plan;
    fwl_context *context;
    const fwl_grid *grid;
    const tileset *set;
    FILE *output;
    int layer_count;
    int object_count;
} tiled_map;

/// Writes a layer's common keys, and leaves it open.
void open_layer(tiled_map *map, const char *name, const char *type);

fwl_status write_tile_layers(tiled_map *map, fwl_error *error);

fwl_status write_object_layers(tiled_map *map, fwl_error *error);

/// Turns an object into Tiled's list of typed properties. It owns `values`.
json_t *tiled_properties(json_t *values);

#endif
