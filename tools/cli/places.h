// Finds the places that the command line names.
#ifndef FARWOLD_CLI_PLACES_H
#define FARWOLD_CLI_PLACES_H

#include "cli/load.h"

#include <stddef.h>

/// Sets `xy` to the place's coordinates, or says why the world has no spawn.
bool resolve_place(const loaded_world *loaded, const place *where, double xy[2]);

/// Looks `name` up among the kinds, or says which name is nearest.
/// `wanted` describes them, as in "structure or resource".
bool find_named(const fwl_world *world, const char *name, const fwl_kind *kinds, size_t kind_count,
                const char *wanted, fwl_kind *kind, uint32_t *index);

/// Finds the nearest of the command's subject, by --from, --within and --level, or says why not.
bool locate_subject(const options *given, const loaded_world *loaded, fwl_feature *found,
                    double *distance);

#endif
