// Reading a document with a table of layers, which ends with NULL.
#ifndef FWL_PIPELINE_READ_H
#define FWL_PIPELINE_READ_H

#include "pipeline/layer.h"

/// Fills in `recipe`, which is zeroed and lies in the reader's arena.
bool fwl_read_recipe(fwl_reader *reader, const fwl_layer *const *table, const fwl_json *document,
                     fwl_recipe *recipe);

/// Writes the JSON Schema of recipes, with the table's own rows as `x-layers`.
void fwl_write_table_schema(fwl_writer *writer, const fwl_layer *const *table);

#endif
