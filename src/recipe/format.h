// Refusing a recipe that was written for a later release.
#ifndef FWL_RECIPE_FORMAT_H
#define FWL_RECIPE_FORMAT_H

#include "recipe/diagnostics.h"

/// `text` is from fwl_decode_text, and need not be valid JSON.
/// @return false, after reporting it, if the recipe names a newer format.
bool fwl_check_format(fwl_reader *reader, const char *text);

#endif
