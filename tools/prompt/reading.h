// Asking a model for the parts that simple reading could not find.
#ifndef FARWOLD_PROMPT_READING_H
#define FARWOLD_PROMPT_READING_H

#include "prompt/intent.h"
#include "prompt/job.h"

// For an edit, `names` are those of the recipe, each before a bar. For a new world it is NULL.

/// `phrases` is a list of the words that a part may stand for. There are at `least` so many parts.
json_t *parts_schema(const library *pieces, const char *names, const json_t *phrases, int least);

/// Adds the parts that the model finds in what was not understood, which it takes off that list.
/// @return false, having said why, if the model fails.
bool ask_for_parts(prompt_job *job, const char *names, intent *asked);

#endif
