// Turns the tiles of a map's tilesets into the world's, and lays them in a building.
#include "cli/tiled/map_reader.h"

#include "cli/inputs.h"
#include "cli/paths.h"
#include "cli/tiled/document.h"
#include "prompt/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED = 12, FURTHEST_CELL = 1 << 28, MOST_LAID = 1 << 23 };

bool reader_add_tileset(map_reader *reader, const char *owner, json_t *entry, uint32_t *file) {
    const char *source = text_in(entry, "source");
    char *path = source ? path_named_by(owner, source) : NULL;
    for (*file = 0; *file < reader->file_count; ++*file) {
        if (path && reader->files[*file].path && owner != reader->path &&
            is_same_file(path, reader->files[*file].path)) {
            free(path);
            return true;
        }
    }
    if (reader->file_count == MOST_MAP_TILESETS || (source && !path)) {
        free(path);
        return source && !path ? fail("%s: cannot use \"%s\" as a path", owner, source)
                               : fail("%s: a map may have %d tilesets", owner, MOST_MAP_TILESETS);
    }
    struct map_tileset *own = &reader->files[reader->file_count++];
    *own = (struct map_tileset){.path = path,
                                .document = path ? document_read(path, owner) : json_incref(entry)};
    return own->document != NULL;
}

bool reader_bind(map_reader *reader) {
    tileset_file files[MOST_MAP_TILESETS];
    for (uint32_t i = 0; i < reader->file_count; i++) {
        const struct map_tileset *own = &reader->files[i];
        files[i] =
            (tileset_file){own->path ? own->path : reader->path, tileset_text(own->document)};
    }
    const tileset_options settings = {.world = reader->loaded->world,
                                      .recipe = reader->loaded->text.bytes,
                                      .recipe_bytes = reader->loaded->text.length,
                                      .files = files,
                                      .file_count = reader->file_count,
                                      .is_partial = true};
    fwl_error error;
    const fwl_status status = tileset_create(&settings, &reader->set, &error);
    for (uint32_t i = 0; i < reader->file_count; i++) {
        free((void *)files[i].json);
    }
    reader->known = check_alloc(json_object());
    return status == FWL_OK || fail("%s", error.message);
}

bool reader_find_gid(const map_reader *reader, uint32_t gid, map_place at, file_tile_id *found) {
    gid &= ~FLIP_BITS;
    uint32_t best = 0;
    for (uint32_t i = 0; i < reader->file_count; i++) {
        const uint32_t first = reader->files[i].first_gid;
        if (first > best && first <= gid) {
            best = first;
            *found = (file_tile_id){i, gid - first};
        }
    }
    return best > 0 || fail("%s: layer \"%s\" has the tile %u at %.0f,%.0f, which is in no tileset",
                            reader->path, at.layer, gid, floor(at.x), floor(at.y));
}

static void name_unknown(const map_reader *reader, file_tile_id drawn, map_place at) {
    const char *title = text_in(reader->files[drawn.file].document, "name");
    const char *label = tileset_label(reader->set, drawn.file, drawn.id);
    const char *nearest = NULL;
    const fwl_world *world = reader->loaded->world;
    for (uint32_t i = 0; label && i < fwl_world_count(world, FWL_KIND_TILE); i++) {
        nearest = fwl_nearer_name(label, nearest, entry_name(world, FWL_KIND_TILE, i));
    }
    fail("%s: layer \"%s\" at %.0f,%.0f: %s#%u %s%s%s%s", reader->path, at.layer, floor(at.x),
         floor(at.y), title ? title : "", drawn.id, label ? "is \"" : "has no class",
         label ? label : "", label ? "\", and the recipe has no such tile" : "",
         did_you_mean(nearest).text);
}

uint32_t reader_tile_of(map_reader *reader, file_tile_id drawn, map_place at) {
    char key[32];
    snprintf(key, sizeof key, "%u %u", drawn.file, drawn.id);
    const json_t *known = json_object_get(reader->known, key);
    if (known || reader->unknown_count >= MOST_NAMED) {
        return known ? (uint32_t)json_integer_value(known) : TILESET_NO_TILE;
    }
    const uint32_t tile = tileset_tile_of(reader->set, drawn.file, drawn.id);
    reader->known =
        check_alloc(json_with_members(reader->known, json_pack("{sI}", key, (json_int_t)tile)));
    if (tile == TILESET_NO_TILE) {
        reader->unknown_count++;
        name_unknown(reader, drawn, at);
    }
    return tile;
}

static void widen(int *first, int *count, int at) {
    const int end = *count && *first + *count > at ? *first + *count : at + 1;
    *first = *count && *first < at ? *first : at;
    *count = end - *first;
}

bool reader_put(map_reader *reader, uint32_t tile, map_place at) {
    building *own = reader->building;
    if (tile == TILESET_NO_TILE) {
        return true;
    }
    if (!(fabs(at.x) < FURTHEST_CELL && fabs(at.y) < FURTHEST_CELL)) {
        return fail("%s: layer \"%s\" has a place that is no number, or too far out", reader->path,
                    at.layer);
    }
    if (++reader->laid_count > MOST_LAID) {
        return fail("%s: its tiles and objects cover over %d cells", reader->path, MOST_LAID);
    }
    const int x = (int)floor(at.x);
    const int y = (int)floor(at.y);
    widen(&own->left, &own->columns, x);
    widen(&own->top, &own->rows, y);
    if (own->columns > BUILDING_SIDE || own->rows > BUILDING_SIDE) {
        return fail(
            "%s: with the tile at %d,%d of layer \"%s\", the building is over %d tiles on a side",
            reader->path, x, y, at.layer, BUILDING_SIDE);
    }
    building_cell *cell = building_at(own, x, y);
    cell->under = cell->under == TILESET_NO_TILE && cell->tile != tile ? cell->tile : cell->under;
    cell->tile = tile;
    return true;
}

bool reader_add_container(map_reader *reader, uint32_t tile, const char *loot, map_place at) {
    if (tile == TILESET_NO_TILE) {
        return true;
    }
    json_t **containers = &reader->building->containers;
    const char *name = entry_name(reader->loaded->world, FWL_KIND_TILE, tile);
    const char *before = text_in(*containers, name);
    if (before && loot && strcmp(before, loot) != 0) {
        return fail(
            "%s: the \"%s\" at %.0f,%.0f has the loot \"%s\", and another has \"%s\". A structure "
            "has one loot table for each tile, so draw them with different tiles",
            reader->path, name, floor(at.x), floor(at.y), loot, before);
    }
    if (!before) {
        *containers = check_alloc(json_with_members(*containers, json_pack("{ss?}", name, loot)));
    }
    return true;
}

void reader_release(map_reader *reader) {
    for (uint32_t i = 0; i < reader->file_count; i++) {
        free(reader->files[i].path);
        json_decref(reader->files[i].document);
    }
    tileset_destroy(reader->set);
    json_decref(reader->known);
}
