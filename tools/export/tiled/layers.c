// Writes a Tiled map's tile layers, as zlib streams in base64.
#include "export/tiled/tiled.h"

#include <stdlib.h>
#include <zlib.h>

enum { STRIP_ROWS = 62, GID_BYTES = 4, FIRST_GID = 1, COMPRESSION_LEVEL = 3, LEAST_ROOM = 1 << 14 };

typedef enum layer_id { LAYER_GROUND, LAYER_WATER, LAYER_TOP, LAYER_COUNT } layer_id;

typedef struct layer {
    z_stream stream;
    uint8_t *bytes;
    size_t capacity;
} layer;

/// Some rows of the map and a margin, from the lowest y.
typedef struct strip {
    fwl_grid grid;
    uint16_t *top;
    uint16_t *ground;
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

static uint32_t gid_at(const tileset *set, const strip *rows, layer_id id, size_t at) {
    if (id == LAYER_WATER) {
        return rows->water[at] > 0 ? FIRST_GID + set->kind_count : 0;
    }
    uint32_t kind = id == LAYER_GROUND ? rows->ground[at] : rows->top[at];
    if (set->kinds[kind].is_empty || (id == LAYER_TOP && kind == rows->ground[at])) {
        return 0;
    }
    const size_t around[] = {at + rows->grid.columns, at + 1, at - rows->grid.columns, at - 1};
    unsigned joins = 0;
    for (unsigned side = 0; set->kinds[kind].joined && side < 4; side++) {
        joins |= (unsigned)set->kinds[rows->top[around[side]]].is_block << side;
    }
    return FIRST_GID + tileset_picture(set, kind, joins);
}

/// On a ring and underground, water is among the tiles.
static bool has_layer(const tiled_map *map, layer_id id) {
    return id != LAYER_WATER || (map->plan->info.circumference <= 0 && map->grid->level == 0);
}

static fwl_status sample_strip(const tiled_map *map, const strip *rows, fwl_error *error) {
    const fwl_world *world = map->plan->world;
    size_t count = (size_t)rows->grid.columns * rows->grid.rows;
    const fwl_output outputs[] = {
        index_output(channel_index(world, "tile"), rows->top, count),
        index_output(channel_index(world, "ground_tile"), rows->ground, count),
        float_output(channel_index(world, "water"), rows->water, count)};
    return fwl_fill_grid(map->context, &rows->grid, outputs, 3, error);
}

static fwl_status fill_layers(const tiled_map *map, strip *rows, layer *layers, fwl_error *error) {
    size_t columns = map->grid->columns;
    for (uint32_t left = map->grid->rows; left > 0;) {
        fwl_grid inner = *map->grid;
        inner.rows = smaller_of(STRIP_ROWS, left);
        inner.first_row += left - inner.rows;
        rows->grid = grid_with_margin(inner);
        fwl_status status = sample_strip(map, rows, error);
        if (status != FWL_OK) {
            return status;
        }
        for (size_t row = inner.rows; row > 0; row--, left--) {
            for (layer_id id = 0; id < LAYER_COUNT; id++) {
                for (size_t i = 0; i < columns; i++) {
                    uint32_t gid = gid_at(map->set, rows, id, row * rows->grid.columns + i + 1);
                    store_little(rows->gids + i * GID_BYTES, gid, GID_BYTES);
                }
                if (has_layer(map, id) &&
                    !compress_row(&layers[id], rows->gids, columns * GID_BYTES, left == 1)) {
                    return render_out_of_memory(error);
                }
            }
        }
    }
    return FWL_OK;
}

fwl_status write_tile_layers(tiled_map *map, fwl_error *error) {
    static const char *const names[LAYER_COUNT] = {"ground", "water", "top"};
    size_t count = (size_t)(map->grid->columns + 2) * (STRIP_ROWS + 2);
    strip rows = {.top = calloc(count, sizeof(uint16_t)),
                  .ground = calloc(count, sizeof(uint16_t)),
                  .water = calloc(count, sizeof(float)),
                  .gids = calloc(map->grid->columns, GID_BYTES)};
    layer layers[LAYER_COUNT] = {{.bytes = NULL}};
    bool ok = rows.top && rows.ground && rows.water && rows.gids;
    for (layer_id id = 0; ok && id < LAYER_COUNT; id++) {
        ok = deflateInit(&layers[id].stream, COMPRESSION_LEVEL) == Z_OK;
    }
    fwl_status status = ok ? fill_layers(map, &rows, layers, error) : render_out_of_memory(error);
    for (layer_id id = 0; id < LAYER_COUNT; id++) {
        if (status == FWL_OK && layers[id].bytes) {
            open_layer(map, names[id], "tilelayer");
            fprintf(map->output,
                    ",\"width\":%u,\"height\":%u,\"encoding\":\"base64\",\"compression\":\"zlib\","
                    "\"data\":\"",
                    map->grid->columns, map->grid->rows);
            write_base64(layers[id].bytes, layers[id].stream.total_out, map->output);
            fputs("\"}", map->output);
        }
        deflateEnd(&layers[id].stream);
        free(layers[id].bytes);
    }
    free(rows.top);
    free(rows.ground);
    free(rows.water);
    free(rows.gids);
    return status;
}
