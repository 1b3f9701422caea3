// Finding the name that a misspelling meant.
#ifndef FWL_BASE_SPELLING_H
#define FWL_BASE_SPELLING_H

#include <stddef.h>

/// Start with {.typed = text}, offer each known name, then ask for the hint.
typedef struct fwl_speller {
    const char *typed;
    const char *nearest; ///< NULL while nothing offered is near enough.
    size_t distance;
    char hint[128];
} fwl_speller;

void fwl_speller_offer(fwl_speller *speller, const char *name);

/// @return `; did you mean "name"?`, or "" if no name is near.
const char *fwl_speller_hint(fwl_speller *speller);

#endif
