// The tables of keys as a JSON Schema.
#ifndef FWL_RECIPE_SCHEMA_H
#define FWL_RECIPE_SCHEMA_H

#include "base/text.h"
#include "recipe/keys.h"

/// Writes the members of the schema, without the braces round them.
void fwl_write_schema(fwl_writer *writer, const fwl_grammar *grammar);

#endif
