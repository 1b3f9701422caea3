// Checking a model's plain words against the phrase that they stand for, and taking their parts.
#ifndef FARWOLD_PROMPT_PARAPHRASE_H
#define FARWOLD_PROMPT_PARAPHRASE_H

#include "prompt/intent.h"

/// Without a limit, a model may repeat itself until it is cut off.
enum { LONGEST_PLAIN = 150 };

typedef struct paraphrase {
    const library *pieces;
    const char *names; ///< As for parse_request.
    const char *words; ///< The phrase, as it was typed.
    const char *plain;
    bool is_all_there_is; ///< The grammar read nothing in the request.
} paraphrase;

/// Adds what the plain words ask for, as far as the phrase can bear it.
/// @return Whether that is something, and they leave out nothing of the phrase.
bool add_paraphrase(const paraphrase *given, intent *asked);

#endif
