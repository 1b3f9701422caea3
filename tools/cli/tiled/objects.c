// Turns a map's objects into tiles: containers, doors, and whatever else stands for a tile.
#include "cli/paths.h"
#include "cli/tiled/document.h"
#include "cli/tiled/map_reader.h"
#include "prompt/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/// Set on an object whose gid is its template's, and so counts from the start of this tileset.
#define FILE_KEY "farwold:file"

// ---- Templates ----------------------------------------------------------------------------------

static json_t *first_of(const json_t *document, const char *key, const char *list) {
    json_t *own = json_object_get(document, key);
    return own ? own : json_array_get(json_object_get(document, list), 0);
}

static bool inherit(map_reader *reader, json_t *object, const char *path, const json_t *document) {
    json_t *model = first_of(document, "object", "objects");
    json_t *entry = first_of(document, "tileset", "tilesets");
    if (!json_is_object(model)) {
        return fail("%s is not an object template", path);
    }
    uint32_t file = 0;
    if (entry && json_object_get(model, "gid") && !json_object_get(object, "gid")) {
        if (!reader_add_tileset(reader, path, entry, &file)) {
            return false;
        }
        json_object_set_new(object, FILE_KEY, json_integer(file));
    }
    // The first of a name counts, so the object's own come first.
    json_array_extend(json_object_get(object, "properties"), json_object_get(model, "properties"));
    json_object_update_missing(object, model);
    return true;
}

bool objects_resolve(map_reader *reader, const json_t *layer) {
    const json_t *objects = json_object_get(layer, "objects");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(objects); i++) {
        json_t *object = json_array_get(objects, i);
        const char *source = text_in(object, "template");
        if (source) {
            char *path = path_named_by(reader->path, source);
            json_t *document = document_read(path ? path : source, reader->path);
            ok = document && inherit(reader, object, path ? path : source, document);
            json_decref(document);
            free(path);
        }
    }
    return ok;
}

// ---- What an object is --------------------------------------------------------------------------

typedef struct object_view {
    const json_t *node;
    bool has_picture;
    file_tile_id drawn;
    const char *kind; ///< Its class.
    map_place at;     ///< In its cell, or for a shape, in its middle one.
    double reach[2];  ///< From there to the sides of a rectangle, in cells.
} object_view;

static const json_t *property_of(const json_t *owner, const char *name) {
    const json_t *all = json_object_get(owner, "properties");
    for (size_t i = 0; i < json_array_size(all); i++) {
        const char *own = text_in(json_array_get(all, i), "name");
        if (own && strcasecmp(own, name) == 0) {
            return json_array_get(all, i);
        }
    }
    return NULL;
}

/// Where a tile object's position lies on it, as shares of its width and height from the top left.
static void anchor_of(const map_reader *reader, const object_view *object, double anchor[2]) {
    const char *name = text_in(reader->files[object->drawn.file].document, "objectalignment");
    name = name && strcmp(name, "unspecified") != 0 ? name : "bottomleft";
    anchor[0] = strstr(name, "left") ? 0 : strstr(name, "right") ? 1 : 0.5;
    anchor[1] = strstr(name, "top") ? 0 : strstr(name, "bottom") ? 1 : 0.5;
}

/// A tall picture stands in the cell at its foot.
static void find_place(const map_reader *reader, map_place origin, object_view *object) {
    const double size[2] = {
        number_in(object->node, "width", object->has_picture * reader->cell[0]),
        number_in(object->node, "height", object->has_picture * reader->cell[1])};
    double anchor[2] = {0, 0};
    if (object->has_picture) {
        anchor_of(reader, object, anchor);
    }
    const double below = object->has_picture ? fmax(size[1] - reader->cell[1], 0) / 2 : 0;
    const double right = (0.5 - anchor[0]) * size[0];
    const double down = (0.5 - anchor[1]) * size[1] + below;
    const double turn = number_in(object->node, "rotation", 0) * M_PI / 180;
    object->at = origin;
    object->at.x +=
        (number_in(object->node, "x", 0) + right * cos(turn) - down * sin(turn)) / reader->cell[0];
    object->at.y +=
        (number_in(object->node, "y", 0) + right * sin(turn) + down * cos(turn)) / reader->cell[1];
    for (int axis = 0; !object->has_picture && axis < 2; axis++) {
        const double side = fabs(size[axis] * cos(turn)) + fabs(size[1 - axis] * sin(turn));
        object->reach[axis] = side / 2 / reader->cell[axis];
    }
}

static bool view_object(const map_reader *reader, map_place origin, object_view *object) {
    const double gid = number_in(object->node, "gid", 0);
    const json_t *file = json_object_get(object->node, FILE_KEY);
    if (!(gid >= 0 && gid <= UINT32_MAX) ||
        (json_int_t)reader->file_count <= (file ? llabs(json_integer_value(file)) : -1)) {
        return fail("%s: an object of layer \"%s\" has a gid that is no tile's", reader->path,
                    origin.layer);
    }
    object->has_picture = gid > 0;
    if (file) {
        object->drawn =
            (file_tile_id){(uint32_t)json_integer_value(file), ((uint32_t)gid & ~FLIP_BITS) - 1};
    } else if (gid > 0 && !reader_find_gid(reader, (uint32_t)gid, origin, &object->drawn)) {
        return false;
    }
    const char *type = text_in(object->node, "type");
    object->kind = type ? type : text_in(object->node, "class");
    find_place(reader, origin, object);
    return true;
}

static bool is_of_class(const object_view *object, const char *name) {
    return object->kind && strcasecmp(object->kind, name) == 0;
}

static uint32_t tile_named(const fwl_world *world, const char *name) {
    uint32_t tile = 0;
    return name && fwl_world_find(world, FWL_KIND_TILE, name, &tile, NULL) == FWL_OK
               ? tile
               : TILESET_NO_TILE;
}

static uint32_t tile_beneath(const map_reader *reader, map_place at) {
    building *own = reader->building;
    const bool is_inside = at.x >= own->left && at.x < own->left + own->columns &&
                           at.y >= own->top && at.y < own->top + own->rows;
    return is_inside ? building_at(own, (int)floor(at.x), (int)floor(at.y))->tile : TILESET_NO_TILE;
}

/// @return `tile` if it is a door that is locked as asked, or else the recipe's first that is.
static uint32_t door_tile(const fwl_world *world, uint32_t tile, bool is_locked) {
    uint32_t first = TILESET_NO_TILE;
    for (uint32_t i = fwl_world_count(world, FWL_KIND_TILE); i-- > 0;) {
        const fwl_entry entry = world_entry(world, FWL_KIND_TILE, i);
        const bool is_door = strcmp(entry.text, "door") == 0 || strcmp(entry.name, "door") == 0;
        if (entry.flags & FWL_ENTRY_LOCKED ? is_locked : is_door && !is_locked) {
            first = first == tile && tile != TILESET_NO_TILE ? tile : i;
        }
    }
    return first;
}

static bool is_locked(const object_view *object) {
    const json_t *value = json_object_get(property_of(object->node, "locked"), "value");
    return json_is_true(value) ||
           (json_is_string(value) && strcmp(json_string_value(value), "true") == 0);
}

static bool fail_object(const map_reader *reader, const object_view *object, const char *cause) {
    return fail("%s: the object at %.0f,%.0f of layer \"%s\": %s", reader->path,
                floor(object->at.x), floor(object->at.y), object->at.layer, cause);
}

/// By its property `tile`, its picture, its name or its class.
static bool find_own_tile(map_reader *reader, const object_view *object, uint32_t *tile) {
    const fwl_world *world = reader->loaded->world;
    const char *given = text_in(property_of(object->node, "tile"), "value");
    fwl_error error;
    if (given) {
        return fwl_world_find(world, FWL_KIND_TILE, given, tile, &error) == FWL_OK ||
               fail_object(reader, object, error.cause);
    }
    const uint32_t by_class = tile_named(world, object->kind);
    const uint32_t by_name = object->kind && by_class == TILESET_NO_TILE &&
                                     !is_of_class(object, "door") &&
                                     !is_of_class(object, "container")
                                 ? TILESET_NO_TILE
                                 : tile_named(world, text_in(object->node, "name"));
    *tile = by_name != TILESET_NO_TILE ? by_name : by_class;
    if (object->has_picture) {
        const uint32_t drawn =
            *tile == TILESET_NO_TILE
                ? reader_tile_of(reader, object->drawn, object->at)
                : tileset_tile_of(reader->set, object->drawn.file, object->drawn.id);
        *tile = drawn != TILESET_NO_TILE ? drawn : *tile;
    }
    return true;
}

// ---- Laying -------------------------------------------------------------------------------------

/// A rectangle takes each cell whose middle it holds, and at least one.
static bool put_object(map_reader *reader, const object_view *object, uint32_t tile) {
    const double middle[2] = {object->at.x, object->at.y};
    double first[2];
    int count[2];
    for (int axis = 0; axis < 2; axis++) {
        first[axis] = round(middle[axis] - object->reach[axis]);
        count[axis] = (int)fmin(fmax(round(middle[axis] + object->reach[axis]) - first[axis], 0),
                                BUILDING_SIDE + 1);
        first[axis] = count[axis] > 1 ? first[axis] : middle[axis];
        count[axis] += count[axis] == 0;
    }
    bool ok = true;
    for (int row = 0; ok && row < count[1]; row++) {
        for (int column = 0; ok && column < count[0]; column++) {
            ok = reader_put(reader, tile,
                            (map_place){object->at.layer, first[0] + column, first[1] + row});
        }
    }
    return ok;
}

static bool put_door(map_reader *reader, const object_view *object, uint32_t tile) {
    const fwl_world *world = reader->loaded->world;
    const bool locks = is_locked(object);
    if (tile == TILESET_NO_TILE || locks) {
        tile = door_tile(world, tile != TILESET_NO_TILE ? tile : tile_beneath(reader, object->at),
                         locks);
    }
    if (tile == TILESET_NO_TILE) {
        return fail_object(
            reader, object,
            locks ? "it is locked, and the recipe has no tile that is \"locked\""
                  : "the recipe has no tile with the sprite \"door\"; give it a property \"tile\"");
    }
    return put_object(reader, object, tile);
}

static bool put_container(map_reader *reader, const object_view *object, uint32_t tile,
                          const char *loot) {
    if (tile != TILESET_NO_TILE) {
        return put_object(reader, object, tile) &&
               reader_add_container(reader, tile, loot, object->at);
    }
    // A mark on a tile that is drawn already. A bare floor would make a container of every floor.
    tile = tile_beneath(reader, object->at);
    const bool is_floor =
        tile != TILESET_NO_TILE &&
        building_at(reader->building, (int)floor(object->at.x), (int)floor(object->at.y))->under ==
            TILESET_NO_TILE &&
        !(world_entry(reader->loaded->world, FWL_KIND_TILE, tile).flags & FWL_ENTRY_SOLID);
    return tile == TILESET_NO_TILE || is_floor
               ? fail_object(
                     reader, object,
                     "a container needs a tile; draw one under it, or give it a property \"tile\"")
               : reader_add_container(reader, tile, loot, object->at);
}

static bool put_any(map_reader *reader, const object_view *object, uint32_t *ignored) {
    const uint32_t unknown_before = reader->unknown_count;
    uint32_t tile = TILESET_NO_TILE;
    if (!find_own_tile(reader, object, &tile)) {
        return false;
    }
    if (tile == TILESET_NO_TILE && (object->has_picture || unknown_before > 0)) {
        return true;
    }
    const char *loot = text_in(property_of(object->node, "loot"), "value");
    if (!loot && object->has_picture) {
        loot = tileset_property(reader->set, object->drawn.file, object->drawn.id, "loot");
    }
    if (loot || is_of_class(object, "container")) {
        return put_container(reader, object, tile, loot);
    }
    if (is_of_class(object, "door") || (tile != TILESET_NO_TILE && is_locked(object))) {
        return put_door(reader, object, tile);
    }
    *ignored += tile == TILESET_NO_TILE;
    return put_object(reader, object, tile);
}

bool objects_put(map_reader *reader, const json_t *layer, map_place origin) {
    const json_t *objects = json_object_get(layer, "objects");
    uint32_t ignored = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(objects); i++) {
        object_view object = {.node = json_array_get(objects, i)};
        ok = number_in(object.node, "visible", 1) == 0 ||
             (view_object(reader, origin, &object) && put_any(reader, &object, &ignored));
    }
    if (ok && ignored > 0) {
        print_line(
            stderr,
            "note: layer \"%s\" has objects that are no tile, container or door; left out: %u",
            origin.layer, ignored);
    }
    return ok;
}
