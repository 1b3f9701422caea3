// Finds the name that a misspelt word most likely meant.
#ifndef FARWOLD_CLI_SPELLING_H
#define FARWOLD_CLI_SPELLING_H

#include <stddef.h>

/// Set `word` and zero the rest, then offer each candidate.
typedef struct speller {
    const char *word;
    const char *best; ///< NULL while no candidate is close.
    size_t distance;
    char hint[96];
} speller;

void speller_offer(speller *search, const char *candidate);

/// @return `; did you mean "NAME"?` to end a message with, or an empty string.
const char *speller_hint(speller *search);

#endif
