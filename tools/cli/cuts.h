// Checks and frames level slices and cross-sections.
#ifndef FARWOLD_CLI_CUTS_H
#define FARWOLD_CLI_CUTS_H

#include "cli/picture.h"

/// Rejects the options that make no sense with --z or --section.
bool check_cut_options(const options *given);

/// Rejects a cut through a ring, and a channel that the world lacks or that needs a cut. `channel`
/// may be NULL. `cut_options` are those that the command has, for the message.
bool check_channel(const options *given, const fwl_world *world, const char *channel,
                   const char *cut_options);

/// `line` is the x and y of one end, then of the other.
bool frame_section(const options *given, const loaded_world *loaded, const double line[4],
                   picture *wanted);

#endif
