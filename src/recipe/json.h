// Parsing JSON with comments and trailing commas.
#ifndef FWL_RECIPE_JSON_H
#define FWL_RECIPE_JSON_H

#include "recipe/diagnostics.h"

/// `text` is from fwl_decode_text. A key given twice in one object is an error.
/// @return The document, in the reader's scratch, or NULL after an error.
const fwl_json *fwl_parse_json(fwl_reader *reader, const char *text);

/// @return Where byte `offset` of a string's value stands in the recipe's text.
fwl_place fwl_place_in_string(const fwl_json *string, size_t offset);

#endif
