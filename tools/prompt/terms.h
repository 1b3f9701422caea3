// A request as terms: its words and phrases, each with its part in the grammar.
#ifndef FARWOLD_PROMPT_TERMS_H
#define FARWOLD_PROMPT_TERMS_H

#include "prompt/vocabulary.h"

static inline bool is_any(role one, role_set roles) {
    return (roles >> one) & 1;
}

/// `biomes` are the names in a recipe that is edited, with bars between; otherwise NULL.
/// @return The terms, to be freed, without fillers. The last is a ROLE_STOP with no `start`.
term *read_terms(const library *pieces, const char *biomes, const char *request);

/// The degree that is furthest from 0.
double main_degree(const degrees *said);

degrees scaled(degrees said, double by);

#endif
