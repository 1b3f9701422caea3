// Asking a world for everything, and holding the answers to the engine's rules.
#ifndef TESTS_FUZZ_EXERCISE_H
#define TESTS_FUZZ_EXERCISE_H

#include <farwold/farwold.h>

#include <stddef.h>

/// @return NULL if the recipe is refused, which must be with a message.
fwl_recipe *parse_or_refuse(const void *text, size_t count);

/// Fills every channel of a grid. Each value must be finite, and `other`, a context of the same
/// world, must give the same bits for a corner as a point.
void check_channels(const fwl_world *world, fwl_context *context, fwl_context *other,
                    const fwl_grid *grid);

/// Fills the channels that vary with z, from the ground down, in a few columns that end at `x`,
/// `y`. Each value must be finite.
void check_volume(const fwl_world *world, fwl_context *context, double x, double y);

/// Lists the features of an area, and describes them.
void check_features(fwl_context *context, const fwl_area *area);

/// Reads every entry, with its properties and links.
void check_entries(const fwl_world *world);

#endif
