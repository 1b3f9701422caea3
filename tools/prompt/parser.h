// Simple reading: from a request to its intent.
#ifndef FARWOLD_PROMPT_PARSER_H
#define FARWOLD_PROMPT_PARSER_H

#include "prompt/intent.h"

/// For an edit, `biomes` are the recipe's names with bars between. For a new world it is NULL.
void parse_request(const library *pieces, const char *biomes, const char *request, intent *read);

/// Adds the parts of `more`, but for things that are mentioned already. `words` are those of the
/// request that they stand for.
/// @return Whether it added any.
bool add_parts(const intent *more, const char *words, intent *asked);

/// The same for a `meaning` that is in the grammar.
/// @return The mention of its first thing, or NULL.
const mention *add_implied(const library *pieces, const char *meaning, const char *words,
                           intent *asked);

/// Both phrases are those of mentions.
void rename_anchors(intent *asked, const char *old, const char *new);

/// @return The first mention of the same thing, by whatever name; or NULL.
const mention *find_alike(const intent *asked, const mention *wanted);

/// @return The first mention of the phrase, or NULL.
const mention *find_mention(const intent *asked, const char *phrase);

void intent_release(intent *read);

#endif
