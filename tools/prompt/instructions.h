// What a model is told.
#ifndef FARWOLD_PROMPT_INSTRUCTIONS_H
#define FARWOLD_PROMPT_INSTRUCTIONS_H

#include "prompt/brief.h"
#include "prompt/job.h"

/// Starts a conversation for a brief, with the pieces that fit the request if the job shows them.
bool start_conversation(prompt_job *job, const intent *asked, conversation *chat);

#endif
