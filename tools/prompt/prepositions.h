// Locations, as the terms of a request give them.
#ifndef FARWOLD_PROMPT_PREPOSITIONS_H
#define FARWOLD_PROMPT_PREPOSITIONS_H

#include "prompt/terms.h"

/// Moves each into the term of its thing, and drops its own terms. One that has no thing becomes an
/// unknown word.
void attach_locations(term *terms, bool is_edit);

#endif
