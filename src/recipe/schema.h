// The table of keys as a JSON Schema (draft 7).
#ifndef FWL_RECIPE_SCHEMA_H
#define FWL_RECIPE_SCHEMA_H

#include "base/text.h"

void fwl_write_schema(fwl_writer *writer);

#endif
