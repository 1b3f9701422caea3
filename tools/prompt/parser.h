// Simple reading: from a request to its intent.
#ifndef FARWOLD_PROMPT_PARSER_H
#define FARWOLD_PROMPT_PARSER_H

#include "prompt/intent.h"

/// For an edit, `biomes` are the recipe's names with bars between. For a new world it is NULL.
void parse_request(const library *pieces, const char *biomes, const char *request, intent *read);

void intent_release(intent *read);

#endif
