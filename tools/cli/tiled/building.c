// Goes over a map's layers, through its groups, and lays what they hold.
#include "cli/tiled/building.h"

#include "cli/tiled/document.h"
#include "cli/tiled/layer_data.h"
#include "cli/tiled/map_reader.h"
#include "prompt/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS = 1 << 22 }; ///< In all the tile layers together.

/// Objects come after tiles, so that one may mark a tile of a higher layer.
typedef enum pass { RESOLVING, LAYING_TILES, LAYING_OBJECTS } pass;

typedef struct walk {
    map_reader *reader;
    pass pass;
    bool is_infinite;
    double cells; ///< Read so far.
} walk;

static bool put_gid(map_reader *reader, uint32_t gid, map_place at) {
    file_tile_id drawn = {0, 0};
    if (!reader_find_gid(reader, gid, at, &drawn)) {
        return false;
    }
    const uint32_t tile = reader_tile_of(reader, drawn, at);
    const char *loot = tileset_property(reader->set, drawn.file, drawn.id, "loot");
    return reader_put(reader, tile, at) && (!loot || reader_add_container(reader, tile, loot, at));
}

static bool put_chunk(walk *job, const json_t *layer, const json_t *chunk, map_place origin) {
    const char *path = job->reader->path;
    const double width = number_in(chunk, "width", NAN);
    const double height = number_in(chunk, "height", NAN);
    if (!(width >= 1 && height >= 1 && width == floor(width) && height == floor(height))) {
        return fail("%s: layer \"%s\" needs a whole width and height", path, origin.layer);
    }
    job->cells += width * height;
    if (job->cells > MOST_CELLS) {
        return fail("%s: its layers have over %d cells; crop the map to the building", path,
                    MOST_CELLS);
    }
    const size_t columns = (size_t)width;
    const size_t count = columns * (size_t)height;
    uint32_t *gids = check_alloc(calloc(count, sizeof *gids));
    const char *fault = layer_data_read(layer, chunk, gids, count);
    bool ok = !fault || fail("%s: layer \"%s\": %s", path, origin.layer, fault);
    const double left = origin.x + number_in(chunk, "x", 0) + 0.5;
    const double top = origin.y + number_in(chunk, "y", 0) + 0.5;
    for (size_t i = 0; ok && i < count; i++) {
        const size_t row = i / columns;
        const map_place at = {origin.layer, left + (double)(i % columns), top + (double)row};
        ok = !(gids[i] & ~FLIP_BITS) || put_gid(job->reader, gids[i], at);
    }
    free(gids);
    return ok;
}

static bool put_tiles(walk *job, const json_t *layer, map_place origin) {
    const json_t *chunks = json_object_get(layer, "chunks");
    bool ok = job->is_infinite || chunks || put_chunk(job, layer, layer, origin);
    for (size_t i = 0; ok && i < json_array_size(chunks); i++) {
        ok = put_chunk(job, layer, json_array_get(chunks, i), origin);
    }
    return ok;
}

static bool is_layer_type(const char *type) {
    return type && (strcmp(type, "tilelayer") == 0 || strcmp(type, "objectgroup") == 0 ||
                    strcmp(type, "imagelayer") == 0 || strcmp(type, "group") == 0);
}

// NOLINTNEXTLINE(misc-no-recursion): the parsers limit the depth.
static bool walk_layers(walk *job, const json_t *group, map_place origin) {
    const json_t *layers = json_object_get(group, "layers");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(layers); i++) {
        const json_t *layer = json_array_get(layers, i);
        const char *type = text_in(layer, "type");
        const char *name = text_in(layer, "name");
        const map_place own = {name ? name : "",
                               origin.x + number_in(layer, "offsetx", 0) / job->reader->cell[0],
                               origin.y + number_in(layer, "offsety", 0) / job->reader->cell[1]};
        if (!is_layer_type(type)) {
            ok = fail(
                "%s: the type of layer \"%s\" is not tilelayer, objectgroup, imagelayer or group",
                job->reader->path, own.layer);
        } else if (number_in(layer, "visible", 1) == 0) {
            if (job->pass == RESOLVING) {
                print_line(stderr, "note: layer \"%s\" is hidden, and left out", own.layer);
            }
        } else if (job->pass == LAYING_TILES && strcmp(type, "tilelayer") == 0) {
            ok = put_tiles(job, layer, own);
        } else {
            ok = (job->pass != RESOLVING || objects_resolve(job->reader, layer)) &&
                 (job->pass != LAYING_OBJECTS || objects_put(job->reader, layer, own)) &&
                 walk_layers(job, layer, own);
        }
    }
    return ok;
}

static bool read_heading(map_reader *reader, const json_t *map) {
    const char *orientation = text_in(map, "orientation");
    if (!orientation) {
        return fail("%s is not a Tiled map: it has no \"orientation\"", reader->path);
    }
    if (strcmp(orientation, "orthogonal") != 0) {
        return fail("%s is %s, and a building must be an orthogonal map", reader->path,
                    orientation);
    }
    reader->cell[0] = number_in(map, "tilewidth", NAN);
    reader->cell[1] = number_in(map, "tileheight", NAN);
    if (!(reader->cell[0] >= 1 && reader->cell[1] >= 1)) {
        return fail("%s needs a \"tilewidth\" and a \"tileheight\" of at least 1", reader->path);
    }
    const json_t *entries = json_object_get(map, "tilesets");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const double first = number_in(json_array_get(entries, i), "firstgid", NAN);
        uint32_t file = 0;
        if (!(first >= 1 && first <= ~FLIP_BITS)) {
            return fail("%s: a tileset needs a \"firstgid\" of at least 1", reader->path);
        }
        if (!reader_add_tileset(reader, reader->path, json_array_get(entries, i), &file)) {
            return false;
        }
        reader->files[file].first_gid = (uint32_t)first;
    }
    return true;
}

static bool read_map(map_reader *reader, const json_t *map) {
    walk job = {.reader = reader, .is_infinite = number_in(map, "infinite", 0) == 1};
    const map_place origin = {"", 0, 0};
    bool ok = read_heading(reader, map) && walk_layers(&job, map, origin) && reader_bind(reader);
    for (job.pass = LAYING_TILES; ok && job.pass <= LAYING_OBJECTS; job.pass++) {
        ok = walk_layers(&job, map, origin);
    }
    if (ok && reader->unknown_count > 0) {
        return fail("give each such tile the class of one of the recipe's tiles, or map it in the "
                    "recipe's tileset.tiles, or hide its layer");
    }
    return ok &&
           (reader->building->columns > 0 || fail("%s has no tiles to build with", reader->path));
}

building *building_read(const char *path, json_t *map, const loaded_world *loaded) {
    building *own = check_alloc(calloc(1, sizeof *own));
    own->containers = check_alloc(json_object());
    memset(own->cells, UINT8_MAX, sizeof own->cells);
    map_reader reader = {.path = path, .loaded = loaded, .building = own};
    const bool ok = read_map(&reader, map);
    reader_release(&reader);
    if (!ok) {
        building_destroy(own);
    }
    return ok ? own : NULL;
}

void building_destroy(building *own) {
    if (own) {
        json_decref(own->containers);
    }
    free(own);
}
