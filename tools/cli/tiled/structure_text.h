// Writes a building into a recipe's text, as a structure's template.
#ifndef FARWOLD_CLI_TILED_STRUCTURE_TEXT_H
#define FARWOLD_CLI_TILED_STRUCTURE_TEXT_H

#include "cli/tiled/building.h"
#include "prompt/text.h"

/// Sets the template and the containers of the structure of that name, or adds the structure.
/// Every other byte of `recipe`, which is UTF-8, stays.
/// @return false, having said why, unless the result is a valid recipe.
bool structure_write(building *drawn, const char *name, const loaded_world *loaded, text *recipe);

#endif
