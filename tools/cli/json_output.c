// Builds and prints the JSON that several commands share.
#include "cli/json_output.h"

#include "cli/message.h"
#include "render/utf8.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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
        bool is_valid = utf8_next(&text) != UTF8_REPLACEMENT;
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
    return json_of_text(item_name(world, kind, index));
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

json_t *json_with_item(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

json_t *json_of_shares(const fwl_world *world, const uint64_t *counts) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < fwl_world_count(world, FWL_KIND_BIOME); i++) {
        total += counts[i];
    }
    json_t *shares = json_array();
    for (uint32_t i = 0; i < fwl_world_count(world, FWL_KIND_BIOME); i++) {
        json_t *name = json_of_name(world, FWL_KIND_BIOME, i);
        double share = (double)counts[i] / (double)total;
        shares = json_with_item(shares, json_pack("{so sf}", "name", name, "share", share));
    }
    return shares;
}

// The seed is a string because many JSON readers keep only 53 bits of a number.
json_t *json_with_region(json_t *object, const loaded_world *loaded, const region *area) {
    json_t *more = json_pack("{ss s[ffff] sf sI sI}", "seed", loaded->seed_digits, "area", area->x,
                             area->y, area->width, area->height, "step", area->step, "columns",
                             (json_int_t)area->columns, "rows", (json_int_t)area->rows);
    return json_with_members(object, more);
}

bool json_print(json_t *value) {
    char *text = value ? json_dumps(value, JSON_INDENT(2) | JSON_ENSURE_ASCII) : NULL;
    json_decref(value);
    if (!text) {
        return fail_out_of_memory();
    }
    puts(text);
    free(text);
    return true;
}
