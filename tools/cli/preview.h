// The picture of `prompt --preview`.
#ifndef FARWOLD_CLI_PREVIEW_H
#define FARWOLD_CLI_PREVIEW_H

#include "cli/load.h"
#include "prompt/job.h"

/// Draws the job's area of the recipe, with a view from the ground beside it; or a whole ring.
bool draw_preview(const char *recipe, const char *output, const char *seed, const prompt_job *job);

#endif
