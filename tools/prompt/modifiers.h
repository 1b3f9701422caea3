// Counts and colours, which belong to one thing and not to its clause.
#ifndef FARWOLD_PROMPT_MODIFIERS_H
#define FARWOLD_PROMPT_MODIFIERS_H

#include "prompt/terms.h"

/// Moves each into the term of its thing, and drops its own terms.
void attach_modifiers(term *terms, bool is_edit);

#endif
