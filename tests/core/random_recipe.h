// Random recipes that reach every section. It needs only libc, so fuzzers can take seeds from it.
#ifndef TESTS_RANDOM_RECIPE_H
#define TESTS_RANDOM_RECIPE_H

#include <stdint.h>

/// @return A valid recipe, the same for the same seed, which the caller frees.
char *random_recipe(uint64_t seed);

/// The same, for land with rivers, overlays, structures and solid trees, all of ordinary sizes.
char *random_place(uint64_t seed);

#endif
