// What a world holds besides its surface, boiled down to lines of text.
#ifndef TESTS_CONTENTS_H
#define TESTS_CONTENTS_H

#include <farwold/farwold.h>

/// Writes a line "content WHAT HASH" for the history, each kind of structure, each level's
/// resources, the survey and a search. A ring adds its outline and features. A plane with no
/// structures gets none.
void describe_contents(const fwl_recipe *recipe, const fwl_world *world, fwl_context *context,
                       char *text);

#endif
