// What the parts that read a building share.
#ifndef FARWOLD_CLI_TILED_MAP_READER_H
#define FARWOLD_CLI_TILED_MAP_READER_H

#include "cli/load.h"
#include "cli/tiled/cells.h"

enum { MOST_MAP_TILESETS = 256 };

typedef struct map_reader {
    const char *path;
    const loaded_world *loaded;
    building *building;
    double cell[2]; ///< In pixels.
    tileset *set;
    uint32_t file_count;
    struct map_tileset {
        char *path;       ///< NULL for one that the map holds itself.
        json_t *document; ///< Its own reference.
        uint32_t first_gid;
    } files[MOST_MAP_TILESETS];
    json_t *known; ///< The world's tile, by file and id.
    uint32_t unknown_count;
    uint32_t laid_count;
} map_reader;

/// A tile of one of the map's tilesets.
typedef struct file_tile_id {
    uint32_t file;
    uint32_t id;
} file_tile_id;

/// Where something is drawn, for messages.
typedef struct map_place {
    const char *layer;
    double x; ///< In cells.
    double y;
} map_place;

// Each of these returns false, having said why, if the reading cannot go on.

/// Adds a tileset as a map or an object template lists it, unless the map has that file already.
bool reader_add_tileset(map_reader *reader, const char *owner, json_t *entry, uint32_t *file);

/// Once every tileset is added, relates their tiles to the world's.
bool reader_bind(map_reader *reader);

/// The flip bits are ignored.
bool reader_find_gid(const map_reader *reader, uint32_t gid, map_place at, file_tile_id *found);

/// Finds the world's tile. If there is none, it counts and names that, once for each.
uint32_t reader_tile_of(map_reader *reader, file_tile_id drawn, map_place at);

/// Lays a tile over what is there. TILESET_NO_TILE lays nothing.
bool reader_put(map_reader *reader, uint32_t tile, map_place at);

/// `loot` may be NULL.
bool reader_add_container(map_reader *reader, uint32_t tile, const char *loot, map_place at);

void reader_release(map_reader *reader);

// ---- objects.c ----------------------------------------------------------------------------------

/// Gives each object of a layer what its template has. Call it before reader_bind.
bool objects_resolve(map_reader *reader, const json_t *layer);

/// `origin` is the layer's, with its offset.
bool objects_put(map_reader *reader, const json_t *layer, map_place origin);

#endif
