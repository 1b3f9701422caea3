// Asking a model for the parts that simple reading could not find.
#ifndef FARWOLD_PROMPT_READING_H
#define FARWOLD_PROMPT_READING_H

#include "prompt/intent.h"
#include "prompt/job.h"

/// `phrases` is a list of the words that a part may stand for.
json_t *parts_schema(const library *pieces, const json_t *phrases);

/// Adds the parts that the model finds in what was not understood, which it takes off that list.
/// @return false, having said why, if the model fails.
bool ask_for_parts(prompt_job *job, intent *asked);

#endif
