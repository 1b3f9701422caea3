// Writes a Tiled map's tile layers, as zlib streams in base64.
#include "export/tiled/tiled.h"

#include <stdlib.h>
#include <zlib.h>

enum { GID_BYTES = 4, COMPRESSION_LEVEL = 3, LEAST_ROOM = 1 << 14 };

/// With a margin of 1, the most rows make one block of samples.
enum { MOST_STRIP_ROWS = 62, LEAST_STRIP_ROWS = 14, WIDE_COLUMNS = 2048 };

/// It follows the tileset's layers here, and lies between their two planes in the map.
enum { WATER_LAYER = TILESET_LAYERS, LAYER_COUNT };

typedef struct layer {
    z_stream stream;
    uint8_t *bytes;
    size_t capacity;
    uint32_t rows; ///< That it has so far.
} layer;

/// Some rows of the map, from the lowest y.
typedef struct strip {
    tile_layers tiles;
    uint32_t rows_above;
    float *water;
    uint8_t *gids; ///< Of one row.
} strip;

static bool compress_row(layer *into, uint8_t *bytes, size_t length, bool is_last) {
    z_stream *stream = &into->stream;
    stream->next_in = bytes;
    stream->avail_in = (uInt)length;
    do {
        if (into->capacity - stream->total_out < LEAST_ROOM) {
            uint8_t *grown = realloc(into->bytes, 2 * into->capacity + LEAST_ROOM);
            if (!grown) {
                return false;
            }
            into->bytes = grown;
            into->capacity = 2 * into->capacity + LEAST_ROOM;
        }
        stream->next_out = into->bytes + stream->total_out;
        stream->avail_out = LEAST_ROOM;
        deflate(stream, is_last ? Z_FINISH : Z_NO_FLUSH);
    } while (stream->avail_out == 0);
    return true;
}

static void write_base64(const uint8_t *bytes, size_t length, FILE *output) {
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    for (size_t at = 0; at < length; at += 3) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++) {
            bits = bits << 8 | (at + i < length ? bytes[at + i] : 0U);
        }
        char group[4];
        for (size_t i = 0; i < 4; i++) {
            group[i] = digits[at + i <= length ? bits >> (18 - 6 * i) & 63 : 64];
        }
        fwrite(group, sizeof group, 1, output);
    }
}

static uint32_t gid_at(const tileset *set, const strip *rows, int id, size_t at) {
    const fwl_grid *grid = &rows->tiles.grid;
    const uint32_t film = set->placeholders[set->placeholder_count - 1].first_picture + 1;
    const uint32_t cell = id == WATER_LAYER
                              ? (rows->water[at] > 0) * film
                              : rows->tiles.cells[(size_t)id * grid->columns * grid->rows + at];
    return cell ? set->pictures[(cell & ~FLIP_BITS) - 1].gid | (cell & FLIP_BITS) : 0;
}

/// On a ring and underground, water is among the tiles.
static bool has_water(const tiled_map *map) {
    return map->plan->info.circumference <= 0 && map->grid->level == 0;
}

/// A layer that only some maps need starts with the first strip that does, after empty rows.
static bool add_strip(const tiled_map *map, const strip *rows, int id, layer *into) {
    const bool is_needed = id == WATER_LAYER
                               ? has_water(map)
                               : id % PLANE_LAYERS == 0 || rows->tiles.is_used[id] || into->rows;
    if (!is_needed) {
        return true;
    }
    const size_t columns = map->grid->columns;
    const uint32_t end = rows->rows_above + rows->tiles.grid.rows;
    bool ok = into->rows > 0 || deflateInit(&into->stream, COMPRESSION_LEVEL) == Z_OK;
    for (; ok && into->rows < end; into->rows++) {
        const size_t start = (end - 1 - into->rows) * columns;
        for (size_t i = 0; i < columns; i++) {
            const uint32_t gid =
                into->rows < rows->rows_above ? 0 : gid_at(map->plan->tileset, rows, id, start + i);
            store_little(rows->gids + i * GID_BYTES, gid, GID_BYTES);
        }
        ok = compress_row(into, rows->gids, columns * GID_BYTES, into->rows + 1 == map->grid->rows);
    }
    return ok;
}

static fwl_status fill_layers(const tiled_map *map, strip *rows, layer *layers, fwl_error *error) {
    const uint32_t most = map->grid->columns > WIDE_COLUMNS ? LEAST_STRIP_ROWS : MOST_STRIP_ROWS;
    fwl_status status = FWL_OK;
    for (; status == FWL_OK && rows->rows_above < map->grid->rows; rows->rows_above += most) {
        const uint32_t left = map->grid->rows - rows->rows_above;
        fwl_grid grid = *map->grid;
        grid.rows = smaller_of(most, left);
        grid.first_row += left - grid.rows;
        rows->tiles = (tile_layers){.grid = grid, .gaps = map->plan->gaps};
        status = tileset_lay(map->plan->tileset, map->context, &rows->tiles, error);
        if (status == FWL_OK && has_water(map)) {
            const fwl_output water = float_output(channel_index(map->plan->world, "water"),
                                                  rows->water, (size_t)grid.columns * grid.rows);
            status = fwl_fill_grid(map->context, &grid, &water, 1, error);
        }
        for (int id = 0; status == FWL_OK && id < LAYER_COUNT; id++) {
            status = add_strip(map, rows, id, &layers[id]) ? FWL_OK : render_out_of_memory(error);
        }
        free(rows->tiles.cells);
    }
    return status;
}

/// The film would tint the game's own water, so then it is hidden.
static void write_layer(tiled_map *map, int id, const layer *own) {
    const char *plane = id == WATER_LAYER ? "water" : id < PLANE_LAYERS ? "ground" : "top";
    export_name name;
    snprintf(name.text, sizeof name.text, id % PLANE_LAYERS ? "%s_%d" : "%s", plane,
             id % PLANE_LAYERS + 1);
    open_layer(map, name.text, "tilelayer", id != WATER_LAYER || !map->plan->tileset->file_count);
    fprintf(map->output,
            ",\"width\":%u,\"height\":%u,\"encoding\":\"base64\",\"compression\":\"zlib\","
            "\"data\":\"",
            map->grid->columns, map->grid->rows);
    write_base64(own->bytes, own->stream.total_out, map->output);
    fputs("\"}", map->output);
}

fwl_status write_tile_layers(tiled_map *map, fwl_error *error) {
    strip rows = {.water = calloc((size_t)map->grid->columns * MOST_STRIP_ROWS, sizeof(float)),
                  .gids = calloc(map->grid->columns, GID_BYTES)};
    layer layers[LAYER_COUNT] = {{.bytes = NULL}};
    const fwl_status status = rows.water && rows.gids ? fill_layers(map, &rows, layers, error)
                                                      : render_out_of_memory(error);
    for (int nth = 0; nth < LAYER_COUNT; nth++) {
        const int id = nth == PLANE_LAYERS ? WATER_LAYER : nth - (nth > PLANE_LAYERS);
        if (status == FWL_OK && layers[id].bytes) {
            write_layer(map, id, &layers[id]);
        }
        deflateEnd(&layers[id].stream);
        free(layers[id].bytes);
    }
    free(rows.water);
    free(rows.gids);
    return status;
}
