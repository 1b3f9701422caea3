// Simple reading: from a request to its intent.
#ifndef FARWOLD_PROMPT_PARSER_H
#define FARWOLD_PROMPT_PARSER_H

#include "prompt/intent.h"

/// For an edit, `biomes` are the recipe's names with bars between. For a new world it is NULL.
void parse_request(const library *pieces, const char *biomes, const char *request, intent *read);

/// Adds the parts of `meaning`, which is in the grammar, but for things that are mentioned already.
/// `words` are those of the request that they stand for.
/// @return How many it added.
size_t add_implied(const library *pieces, const char *meaning, const char *words, intent *asked);

/// The same for an edit too, with `names` as for parse_request.
size_t add_meaning(const library *pieces, const char *names, const char *meaning, const char *words,
                   intent *asked);

/// @return The first mention of the phrase, or NULL.
const mention *find_mention(const intent *asked, const char *phrase);

void intent_release(intent *read);

#endif
