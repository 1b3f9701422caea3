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
    bool is_slice; ///< Of a volume, at `z`.
    double z;
} region;

/// A smaller picture keeps its exact middle, and a larger one starts on a whole unit.
enum { LEAST_SIDE_TO_SNAP = 16 };

/// Rejects options that set the scale twice, or that both `place_it`.
bool check_area_options(const options *given, const char *place_it);

/// The step that --zoom or --step sets, or `otherwise`.
double region_step(const options *given, double otherwise);

/// `bounds` are x, y, width and height. The options give only the level, z and --approximate.
bool region_of(const options *given, const double bounds[4], double step, region *area);

/// The region of --area, which must have been given.
bool region_of_area(const options *given, region *area);

/// Without --area, this is an overview around the tile at `middle`, or with NULL the origin.
bool region_or_overview(const options *given, const fwl_world_info *info, const double *middle,
                        region *area);

/// One row along a ring: over --area's x, or else once round, by default in at most 2^20 samples.
bool region_along_ring(const options *given, const fwl_world_info *info, region *area);

static inline double region_share(const region *area, uint64_t samples) {
    return (double)samples / (double)(area->columns * area->rows);
}

/// For fill_plane.
static inline const double *region_z(const region *area) {
    return area->is_slice ? &area->z : NULL;
}

/// @return false, having said why, if X,Y,W,H at step 1 would leave the world.
bool region_check_bounds(const double bounds[4]);

/// For a summary or a picture: makes a grid approximate, and says so, if its samples are too far
/// apart to show all rivers or landforms and would still take long to find them, unless --exact.
bool approximate_if_slow(const options *given, const fwl_world *world, region *area);

/// For data, which stays exact: says that such a grid will be slow.
void warn_if_slow(const fwl_world *world, const region *area);

#endif
