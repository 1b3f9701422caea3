// Turns a world's entries, ids and numbers into text and JSON.
#include "export/values.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

id_text id_to_text(fwl_id id) {
    id_text text;
    snprintf(text.digits, sizeof text.digits, "%016" PRIx64 "%016" PRIx64, id.high, id.low);
    return text;
}

json_t *json_of_text(const char *text) {
    static const char replacement[] = "\xEF\xBF\xBD";
    const size_t replacement_bytes = sizeof replacement - 1;
    char *clean = malloc(strlen(text) * replacement_bytes + 1);
    if (!clean) {
        return NULL;
    }
    size_t length = 0;
    while (*text) {
        const char *start = text;
        bool is_valid = fwl_next_character(&text) != 0xFFFD;
        size_t bytes = is_valid ? (size_t)(text - start) : replacement_bytes;
        memcpy(clean + length, is_valid ? start : replacement, bytes);
        length += bytes;
    }
    clean[length] = '\0';
    json_t *string = json_string(clean);
    free(clean);
    return string;
}

json_t *json_of_name(const fwl_world *world, fwl_kind kind, uint32_t index) {
    return json_of_text(entry_name(world, kind, index));
}

json_t *json_of_number(double value) {
    const double largest_exact = 9e15;
    bool is_whole = value == floor(value) && fabs(value) < largest_exact;
    return is_whole ? json_integer((json_int_t)value) : json_real(value);
}

json_t *json_of_bounds(const double bounds[4]) {
    return json_pack("[oooo]", json_of_number(bounds[0]), json_of_number(bounds[1]),
                     json_of_number(bounds[2]), json_of_number(bounds[3]));
}

json_t *json_with_members(json_t *object, json_t *more) {
    if (json_object_update_new(object, more) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

json_t *json_with_element(json_t *array, json_t *element) {
    if (json_array_append_new(array, element) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

json_t *json_of_properties(const fwl_world *world, fwl_kind kind, uint32_t index) {
    json_t *all = json_object();
    uint32_t count = world_entry(world, kind, index).property_count;
    for (uint32_t i = 0; i < count; i++) {
        fwl_property one = {.size = sizeof one};
        fwl_world_get_property(world, kind, index, i, &one, NULL);
        json_t *value = one.text ? json_of_text(one.text) : json_of_number(one.number);
        all = json_with_members(all, json_pack("{so}", one.name, value));
    }
    return all;
}

bool json_write(json_t *value, size_t flags, FILE *output) {
    char *text = value ? json_dumps(value, flags) : NULL;
    bool ok = text != NULL;
    fputs(ok ? text : "", output);
    free(text);
    json_decref(value);
    return ok;
}
