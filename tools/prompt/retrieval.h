// Finding the pieces that fit a request.
#ifndef FARWOLD_PROMPT_RETRIEVAL_H
#define FARWOLD_PROMPT_RETRIEVAL_H

#include "prompt/endpoint.h"
#include "prompt/library.h"

/// @return Each piece's BM25 score for the query, to be freed.
double *score_by_words(const library *pieces, const char *query);

/// Merges the ranking by embeddings into `scores`, by reciprocal ranks.
bool add_embedding_scores(const endpoint *server, const library *pieces, const char *query,
                          double *scores);

/// @return The piece with the highest score above 0, whose score it then clears; or NULL.
const piece *take_best(const library *pieces, double *scores);

#endif
