// Asking a model for the parts that simple reading could not find.
#ifndef FARWOLD_PROMPT_READING_H
#define FARWOLD_PROMPT_READING_H

#include "prompt/intent.h"
#include "prompt/job.h"

// For an edit, `names` are those of the recipe, each before a bar. For a new world it is NULL.

/// Of an answer, which has a part for each of a list of phrases.
json_t *parts_schema(const json_t *phrases);

/// Adds the parts that the model finds in what was not understood, which it takes off that list.
/// @return false, having said why, if the model fails.
bool ask_for_parts(prompt_job *job, const char *names, intent *asked);

#endif
