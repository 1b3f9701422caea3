// Checking a document against the table of keys: names, types, bounds and choices.
#ifndef FWL_RECIPE_VALIDATE_H
#define FWL_RECIPE_VALIDATE_H

#include "recipe/diagnostics.h"
#include "recipe/keys.h"

/// Reports every fault that it finds. Later steps can then trust each value's type.
bool fwl_validate(fwl_reader *reader, const fwl_grammar *grammar, const fwl_topology *topology,
                  const fwl_json *document);

#endif
