// The pieces of JSON that several commands print.
//
// Out of memory shows as a NULL value. The functions that take a value own it and accept NULL.
#ifndef FARWOLD_CLI_JSON_OUTPUT_H
#define FARWOLD_CLI_JSON_OUTPUT_H

#include "cli/load.h"
#include "cli/region.h"

#include <jansson.h>

/// A string of any bytes: those that are not UTF-8 become U+FFFD.
json_t *json_of_text(const char *text);

/// An item's name.
json_t *json_of_name(const fwl_world *world, fwl_kind kind, uint32_t index);

/// An integer if the value is whole, as the positions of tiles are.
json_t *json_of_number(double value);

/// `[x, y, width, height]`.
json_t *json_of_bounds(const double bounds[4]);

/// `[{"name", "share"}]`, from each biome's count of samples, or its length.
json_t *json_of_shares(const fwl_world *world, const uint64_t *counts);

/// Adds to `object` what was sampled: seed, area, step, columns and rows.
json_t *json_with_region(json_t *object, const loaded_world *loaded, const region *area);

/// @return `array` with `item` at its end.
json_t *json_with_item(json_t *array, json_t *item);

/// @return `object` with the members of `more`.
json_t *json_with_members(json_t *object, json_t *more);

/// Prints on standard output, in ASCII.
bool json_print(json_t *value);

#endif
