// Edits have the same saved bytes, and give the same world, everywhere.
#ifndef TESTS_PINNED_EDITS_H
#define TESTS_PINNED_EDITS_H

#include <farwold/farwold.h>

#include <stdbool.h>

/// If not, it prints the hashes that it found.
bool are_edits_as_pinned(fwl_isa isa);

#endif
