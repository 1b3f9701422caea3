// Patterns that scatter things over tiles. Each hit has a roll, and taking those whose roll is
// under a density gives that density, so the density can vary from tile to tile.
#ifndef FWL_NOISE_SCATTER_H
#define FWL_NOISE_SCATTER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct fwl_pattern {
    uint32_t spacing;      ///< No two hits are nearer.
    uint32_t clump_radius; ///< 0 for an even pattern.
    double clump_fill;
    uint32_t cell;   ///< Each cell of this side holds one hit or one clump.
    double capacity; ///< Hits per tile.
} fwl_pattern;

typedef struct fwl_tile_box {
    int64_t x, y;
    uint32_t columns, rows;
} fwl_tile_box;

typedef struct fwl_hit {
    uint16_t column, row;
    float roll;
} fwl_hit;

/// Chooses the cell and measures the capacity.
/// @return false if the pattern cannot reach `density`; its capacity is then the most that it can.
bool fwl_plan_pattern(fwl_pattern *pattern, double density);

/// Lists the hits in `box` whose roll is under `density`. `hits` has room for every tile.
uint32_t fwl_scatter(const fwl_pattern *pattern, uint64_t stream, fwl_tile_box box, float density,
                     fwl_hit *hits);

#endif
