// A world's entries, ids and numbers as text and JSON, for the exporters and the commands alike.
//
// Out of memory shows as a NULL value. The functions that take a value own it and accept NULL.
#ifndef FARWOLD_EXPORT_VALUES_H
#define FARWOLD_EXPORT_VALUES_H

#include "render/world.h"

#include <jansson.h>

enum { ID_DIGITS = 32 };

typedef struct id_text {
    char digits[ID_DIGITS + 1];
} id_text;

id_text id_to_text(fwl_id id);

/// A string of any bytes: those that are not UTF-8 become U+FFFD.
json_t *json_of_text(const char *text);

/// An entry's name.
json_t *json_of_name(const fwl_world *world, fwl_kind kind, uint32_t index);

/// An integer if the value is whole, as the positions of tiles are.
json_t *json_of_number(double value);

/// `[x, y, width, height]`.
json_t *json_of_bounds(const double bounds[4]);

/// @return `array` with `element` at its end.
json_t *json_with_element(json_t *array, json_t *element);

/// @return `object` with the members of `more`.
json_t *json_with_members(json_t *object, json_t *more);

/// An entry's `properties`, as an object.
json_t *json_of_properties(const fwl_world *world, fwl_kind kind, uint32_t index);

/// Writes `value` with these flags of Jansson's. A failed write shows only on the stream.
bool json_write(json_t *value, size_t flags, FILE *output);

#endif
