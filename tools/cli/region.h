// The grid of samples that --area, --step and --size describe.
#ifndef FARWOLD_CLI_REGION_H
#define FARWOLD_CLI_REGION_H

#include "cli/options.h"

/// Sample (i, j) lies at x + i * step, y + j * step.
typedef struct region {
    double x;
    double y;
    double width;
    double height;
    double step;
    uint64_t columns;
    uint64_t rows;
    uint32_t grid_flags;
    uint32_t level;
} region;

/// Without --area, this is an overview of the world around the origin.
bool region_or_overview(const options *given, const fwl_world_info *info, region *area);

/// As region_or_overview without --area, but around the tile at `middle`.
bool region_around(const options *given, const fwl_world_info *info, const double middle[2],
                   region *area);

/// Without --area, this is the square from the origin to (`side`, `side`).
bool region_or_square(const options *given, double side, region *area);

/// One row along a ring: over --area's x, or else once round, by default in at most 2^20 samples.
bool region_along_ring(const options *given, const fwl_world_info *info, region *area);

static inline double region_share(const region *area, uint64_t samples) {
    return (double)samples / (double)(area->columns * area->rows);
}

/// @return false, having said why, if X,Y,W,H at step 1 would leave the world.
bool region_check_bounds(const double bounds[4]);

#endif
