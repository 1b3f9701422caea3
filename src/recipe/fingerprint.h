// A hash of what a recipe says, not of how it is laid out.
#ifndef FWL_RECIPE_FINGERPRINT_H
#define FWL_RECIPE_FINGERPRINT_H

#include "recipe/keys.h"

/// `document` is valid.
uint64_t fwl_fingerprint_document(const fwl_grammar *grammar, const fwl_json *document);

#endif
