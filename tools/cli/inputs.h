// The files that the running command reads, none of which it may write over.
#ifndef FARWOLD_CLI_INPUTS_H
#define FARWOLD_CLI_INPUTS_H

#include "cli/options.h"

/// Protects every file that the options name for reading: the recipe, even on standard input, its
/// rasters, its edits and the pieces. Fails if standard output is one of them.
bool protect_inputs(const options *given);

/// Protects one more, if it is a regular file.
bool protect_input(const char *path);

/// @return Whether `path` is a protected file, under any name or link.
bool is_input(const char *path);

/// @return false, having said why, if it is.
bool check_not_input(const char *path);

bool is_same_file(const char *a, const char *b);

void forget_inputs(void);

#endif
