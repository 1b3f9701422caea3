// Writes a Tiled map's objects: structures and their contents, resources, segments, lines, spawn.
#include "export/tiled/tiled.h"

#include "export/features.h"

#include <stdlib.h>

enum { SQUARE_SIDE = 256 };

typedef struct object_layer {
    tiled_map *map;
    int first_object;
} object_layer;

/// `bounds` are in the world. It owns `name` and `values`.
static json_t *start_object(const object_layer *layer, json_t *name, const char *type,
                            const double bounds[4], json_t *values) {
    tiled_map *map = layer->map;
    double top = grid_y(map->grid, map->grid->rows) - bounds[1] - bounds[3];
    fputs(map->object_count > layer->first_object ? ",\n" : "\n", map->output);
    return json_pack(
        "{si so ss so so so so si sb so}", "id", ++map->object_count, "name", name, "type", type,
        "x", json_of_number((bounds[0] - grid_x(map->grid, 0)) * map->cell[0]), "y",
        json_of_number(top * map->cell[1]), "width", json_of_number(bounds[2] * map->cell[0]),
        "height", json_of_number(bounds[3] * map->cell[1]), "rotation", 0, "visible", true,
        "properties", tiled_properties(values));
}

static bool write_object(const object_layer *layer, json_t *name, const char *type,
                         const double bounds[4], json_t *values) {
    return json_write(start_object(layer, name, type, bounds, values), JSON_COMPACT,
                      layer->map->output);
}

/// @return `values` with a container's loot, which follows it in the list.
static json_t *with_loot(const fwl_world *world, json_t *values, const fwl_detail *loot,
                         const fwl_detail *end) {
    for (; values && loot < end && loot->type == FWL_DETAIL_LOOT; loot++) {
        char key[256];
        snprintf(key, sizeof key, "loot:%s", entry_name(world, FWL_KIND_ITEM, loot->index));
        json_int_t count = json_integer_value(json_object_get(values, key)) + loot->count;
        values = json_with_members(values, json_pack("{sI}", key, count));
    }
    return values;
}

static bool write_detail(const object_layer *layer, const fwl_feature *structure,
                         const fwl_detail *detail, const fwl_detail *end) {
    const fwl_world *world = layer->map->plan->world;
    const double tile[4] = {detail->x, detail->y, 1, 1};
    json_t *values = json_pack("{ss}", "fwl_structure", id_to_text(structure->id).digits);
    switch (detail->type) {
    case FWL_DETAIL_CONTAINER:
        return write_object(layer, json_of_name(world, FWL_KIND_TILE, detail->index), "container",
                            tile, with_loot(world, values, detail + 1, end));
    case FWL_DETAIL_FRAGMENT:
        return write_object(
            layer, json_of_name(world, FWL_KIND_EVENT, detail->index), "fragment", tile,
            json_with_members(values, json_pack("{so}", "text", json_of_text(detail->text))));
    case FWL_DETAIL_BEARING:
        return write_object(
            layer, json_of_name(world, FWL_KIND_STRUCTURE, detail->index), "bearing", tile,
            json_with_members(values, json_pack("{so ss si}", "text", json_of_text(detail->text),
                                                "target", id_to_text(detail->target).digits,
                                                "degrees", (int)detail->degrees)));
    case FWL_DETAIL_DOOR:
        return write_object(
            layer, json_of_name(world, FWL_KIND_TILE, detail->index), "door", tile,
            json_with_members(values, json_pack("{si}", "degrees", (int)detail->degrees)));
    case FWL_DETAIL_SHAFT:
        return write_object(
            layer, json_string("shaft"), "shaft", tile,
            json_with_members(values, json_pack("{si}", "from_level", (int)detail->index)));
    default:
        json_decref(values);
        return true;
    }
}

/// To the nearest 1/1024, which is short in decimal and enough for a height, a turn or a scale.
static json_t *json_of_rounded(float value) {
    return json_real(round(value * 1024.0) / 1024);
}

/// It owns `name` and `values`.
static bool write_polyline(const object_layer *layer, json_t *name, const char *type,
                           const fwl_detail *points, size_t count, json_t *values) {
    json_t *line = json_array();
    for (const fwl_detail *point = points; point < points + count; point++) {
        line = json_with_element(
            line,
            json_pack("{so so}", "x", json_of_number((point->x - points->x) * layer->map->cell[0]),
                      "y", json_of_number((points->y - point->y) * layer->map->cell[1])));
    }
    // A tile shows the sample at its south-west corner, so the line runs through the middles.
    const double start[4] = {points->x + 0.5, points->y + 0.5, 0, 0};
    json_t *object = start_object(layer, name, type, start, values);
    return json_write(json_with_members(object, json_pack("{so}", "polyline", line)), JSON_COMPACT,
                      layer->map->output);
}

static bool write_reach(const object_layer *layer, const fwl_feature *feature, reach course) {
    json_t *values =
        json_pack("{ss ss so so so}", "fwl_id", id_to_text(feature->id).digits, "fwl_into",
                  reach_into(course).digits, "fwl_height", json_of_rounded(feature->height),
                  "fwl_width", json_of_rounded((float)reach_width(course)), "fwl_flow",
                  json_of_rounded((float)course.outlet->flow));
    return write_polyline(layer, json_string("river"), "river", course.points,
                          (size_t)(course.outlet - course.points), values);
}

static bool write_road(const object_layer *layer, const fwl_feature *road, const fwl_list *list) {
    const fwl_world *world = layer->map->plan->world;
    const fwl_detail *points = list->elements;
    const fwl_detail *ends = points;
    while (ends->type == FWL_DETAIL_POINT) {
        ends++;
    }
    json_t *values = json_with_members(
        json_of_properties(world, road->kind, road->index),
        json_pack("{ss ss ss so}", "fwl_id", id_to_text(road->id).digits, "fwl_from",
                  id_to_text(ends[0].target).digits, "fwl_to", id_to_text(ends[1].target).digits,
                  "fwl_width", json_of_rounded((float)points->width)));
    bool ok = write_polyline(layer, json_of_name(world, road->kind, road->index), "road", points,
                             (size_t)(ends - points), values);
    for (const fwl_detail *bridge = ends + 2; ok && bridge < points + list->count; bridge++) {
        ok = write_polyline(layer, json_string("bridge"), "bridge", points + bridge->index,
                            (size_t)bridge->count + 1,
                            json_pack("{ss}", "fwl_road", id_to_text(road->id).digits));
    }
    return ok;
}

static fwl_status write_details(const object_layer *layer, const fwl_feature *feature,
                                fwl_error *error) {
    fwl_list list = {.elements = NULL};
    fwl_status status = list_details(layer->map->context, feature->id, NULL, &list, error);
    const fwl_detail *details = list.elements;
    bool ok = true;
    if (status == FWL_OK && feature->kind == FWL_KIND_RIVER) {
        ok = write_reach(layer, feature, reach_of(&list));
    } else if (status == FWL_OK && feature->kind == FWL_KIND_ROAD) {
        ok = write_road(layer, feature, &list);
    } else {
        for (uint64_t i = 0; ok && status == FWL_OK && i < list.count; i++) {
            ok = write_detail(layer, feature, &details[i], details + list.count);
        }
    }
    free(list.elements);
    return ok ? status : render_out_of_memory(error);
}

static fwl_status write_feature(const object_layer *layer, const char *type,
                                const fwl_feature *feature, fwl_error *error) {
    if (feature->kind == FWL_KIND_RIVER) {
        return write_details(layer, feature, error);
    }
    const tiled_map *map = layer->map;
    const fwl_world *world = map->plan->world;
    double bounds[4] = {feature->bounds[0], feature->bounds[1], feature->bounds[2],
                        feature->bounds[3]};
    if (feature->kind == FWL_KIND_SEGMENT) {
        bounds[1] = grid_y(map->grid, 0);
        bounds[3] = map->grid->rows;
    }
    json_t *values =
        json_with_members(json_of_properties(world, feature->kind, feature->index),
                          json_pack("{ss so}", "fwl_id", id_to_text(feature->id).digits,
                                    "fwl_height", json_of_rounded(feature->height)));
    if (feature->kind == FWL_KIND_RESOURCE ||
        world_entry(world, feature->kind, feature->index).flags & FWL_ENTRY_BUILDING) {
        values = json_with_members(
            values,
            json_pack("{so so so si}", "fwl_depth", json_of_rounded(feature->depth), "fwl_rotation",
                      json_of_rounded(feature->rotation), "fwl_scale",
                      json_of_rounded(feature->scale), "fwl_variant", (int)feature->variant));
    }
    if (!write_object(layer, json_of_name(world, feature->kind, feature->index), type, bounds,
                      values)) {
        return render_out_of_memory(error);
    }
    return feature->kind == FWL_KIND_STRUCTURE ? write_details(layer, feature, error) : FWL_OK;
}

static object_layer open_objects(tiled_map *map, const char *name) {
    open_layer(map, name, "objectgroup", true);
    fputs(",\"draworder\":\"topdown\",\"objects\":[", map->output);
    return (object_layer){map, map->object_count};
}

// Squares keep the list short. Segments touch every altitude, so one row of them has them all.
static fwl_status write_features(tiled_map *map, fwl_kind kind, const char *name, const char *type,
                                 fwl_error *error) {
    if (fwl_world_count(map->plan->world, kind) == 0) {
        return FWL_OK;
    }
    object_layer layer = open_objects(map, name);
    fwl_list list = {.elements = NULL};
    fwl_status status = FWL_OK;
    uint32_t rows = kind == FWL_KIND_SEGMENT ? 1 : map->grid->rows;
    for (uint32_t row = 0; row < rows; row += SQUARE_SIDE) {
        for (uint32_t column = 0; status == FWL_OK && column < map->grid->columns;
             column += SQUARE_SIDE) {
            fwl_grid square = *map->grid;
            square.first_column += column;
            square.first_row += row;
            square.columns = smaller_of(SQUARE_SIDE, square.columns - column);
            square.rows = smaller_of(SQUARE_SIDE, rows - row);
            status = list_anchored(map->context, &square, kind, &list, error);
            for (uint64_t i = 0; status == FWL_OK && i < list.count; i++) {
                status = write_feature(&layer, type, (const fwl_feature *)list.elements + i, error);
            }
        }
    }
    free(list.elements);
    fputs("]}", map->output);
    return status;
}

// A road is longer than most maps, so each that it may cross has the whole of it.
static fwl_status write_roads(tiled_map *map, fwl_error *error) {
    if (fwl_world_count(map->plan->world, FWL_KIND_ROAD) == 0 || map->grid->level > 0) {
        return FWL_OK;
    }
    const fwl_area area = {.size = sizeof area,
                           .kind = FWL_KIND_ROAD,
                           .x = grid_x(map->grid, 0),
                           .y = grid_y(map->grid, 0),
                           .width = map->grid->columns,
                           .height = map->grid->rows};
    const object_layer layer = open_objects(map, "roads");
    fwl_list list = {.elements = NULL};
    fwl_status status = list_features(map->context, &area, &list, error);
    for (uint64_t i = 0; status == FWL_OK && i < list.count; i++) {
        status = write_details(&layer, (const fwl_feature *)list.elements + i, error);
    }
    free(list.elements);
    fputs("]}", map->output);
    return status;
}

static fwl_status write_spawn(tiled_map *map, fwl_error *error) {
    const fwl_grid *grid = map->grid;
    const double tile[4] = {map->plan->spawn.x, map->plan->spawn.y, 1, 1};
    if (!map->plan->has_spawn || grid->level > 0 || tile[0] < grid_x(grid, 0) ||
        tile[1] < grid_y(grid, 0) || tile[0] >= grid_x(grid, grid->columns) ||
        tile[1] >= grid_y(grid, grid->rows)) {
        return FWL_OK;
    }
    object_layer layer = open_objects(map, "spawn");
    bool ok = write_object(&layer, json_string("spawn"), "spawn", tile, json_object());
    fputs("]}", map->output);
    return ok ? FWL_OK : render_out_of_memory(error);
}

fwl_status write_object_layers(tiled_map *map, fwl_error *error) {
    fwl_status status = write_features(map, FWL_KIND_SEGMENT, "segments", "segment", error);
    if (status == FWL_OK && map->grid->level == 0) {
        status = write_features(map, FWL_KIND_RIVER, "rivers", "river", error);
    }
    status = status == FWL_OK ? write_roads(map, error) : status;
    if (status == FWL_OK) {
        status = write_features(map, FWL_KIND_RESOURCE, "resources", "resource", error);
    }
    if (status == FWL_OK) {
        status = write_features(map, FWL_KIND_STRUCTURE, "structures", "structure", error);
    }
    return status == FWL_OK ? write_spawn(map, error) : status;
}
