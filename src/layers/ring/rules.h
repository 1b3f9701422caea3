// Running rules along a ring: what they read of its surface, and of the depth under it.
#ifndef FWL_LAYERS_RING_RULES_H
#define FWL_LAYERS_RING_RULES_H

#include "layers/ring/surface.h"

/// How many columns to each side `depth` and `mean_height` look.
enum { FWL_SKYLINE_REACH = 32, FWL_SKYLINE_WIDTH = 2 * FWL_SKYLINE_REACH + 1 };

/// @return The lowest tile that is not ground, in a column of that height.
static inline int64_t fwl_top_of(float height) {
    return -(int64_t)floor(fwl_clamp(-height, -2 * FWL_MAX_COORDINATE, 2 * FWL_MAX_COORDINATE));
}

/// Fills the surface's `heights` and `biomes`, and with `for_rules` its `water` and `slopes` too.
void fwl_read_ring_lines(fwl_surface *surface, const fwl_ring_samples *samples, bool for_rules);

/// Opens the walk's run for rules. The lines are those of the walk's samples.
void fwl_open_ruled_run(const fwl_run_walk *walk);

/// @return Its values along the open run, valid until the next call.
const float *fwl_run_ring_rule(fwl_surface *surface, const fwl_tape *rule);

/// `skyline` is the height of a column, with those of FWL_SKYLINE_REACH columns on each side.
float fwl_mean_of_skyline(const float *skyline);

/// Gives the shortest way to the sky from each of up to FWL_BLOCK_SIDE rows of that column. So a
/// depth follows the flank of a mountain as it does flat ground.
void fwl_depths_under_skyline(const float *skyline, const int64_t *rows, uint32_t count,
                              float *depths);

#endif
