// Prints a world's history.
#ifndef FARWOLD_CLI_INSPECT_HISTORY_H
#define FARWOLD_CLI_INSPECT_HISTORY_H

#include "cli/load.h"

/// @return false, having said why, if the recipe has none.
bool print_history(const loaded_world *loaded, bool as_json);

#endif
