// Writes the JSON that every part of a Tiled map has.
#include "export/tiled/tiled.h"

// Tiled's int has 32 bits.
static const char *property_type(const json_t *value) {
    if (json_is_number(value)) {
        return json_is_integer(value) && fabs(json_number_value(value)) <= INT32_MAX ? "int"
                                                                                     : "float";
    }
    return json_is_boolean(value) ? "bool" : "string";
}

json_t *tiled_properties(json_t *values) {
    json_t *list = values ? json_array() : NULL;
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(values, name, value) {
        list = json_with_element(list, json_pack("{ss ss sO}", "name", name, "type",
                                                 property_type(value), "value", value));
    }
    json_decref(values);
    return list;
}

void open_layer(tiled_map *map, const char *name, const char *type, bool is_visible) {
    map->layer_count++;
    fprintf(map->output,
            "%s\n{\"id\":%d,\"name\":\"%s\",\"type\":\"%s\",\"x\":0,\"y\":0,\"opacity\":1,"
            "\"visible\":%s",
            map->layer_count > 1 ? "," : "", map->layer_count, name, type,
            is_visible ? "true" : "false");
}
