// One settlement as it is laid out. Positions count from its site's anchor.
#ifndef FWL_LAYERS_SETTLEMENTS_TOWN_H
#define FWL_LAYERS_SETTLEMENTS_TOWN_H

#include "base/vector.h"
#include "layers/settlements/plan.h"
#include "layers/structures/site.h"

enum { FWL_MOST_LANE_POINTS = 800, FWL_WALL_SIDES = 12 };

/// Lanes are a tree, whose root is point 0, in the middle of the square. Each other point ends a
/// straight stretch from an earlier one. A lane that meets another ends on a copy of its point.
typedef struct fwl_lane_point {
    float x, y, height;
    float half_width; ///< Of the stretch; 0 if nothing needs it.
    uint16_t parent;
    bool is_gate;
} fwl_lane_point;

/// A turned rectangle. Its front faces south before it is turned.
typedef struct fwl_plot {
    float x, y, cosine, sine, half_width, half_depth;
} fwl_plot;

typedef struct fwl_building {
    fwl_plot plot; ///< Its middle is that of a tile.
    float height, turns, scale;
    float path_x, path_y; ///< Where the path from its door joins a lane.
    uint16_t type, variant;
} fwl_building;

typedef struct fwl_farm_field {
    fwl_plot plot;
    float crop;
} fwl_farm_field;

/// The line of one side of a town's wall, by its outward normal.
typedef struct fwl_wall_side {
    float x, y, distance;
} fwl_wall_side;

typedef struct fwl_town {
    uint32_t point_count, building_count, field_count, side_count;
    float square_radius;
    fwl_lane_point points[FWL_MOST_LANE_POINTS];
    fwl_building buildings[FWL_MOST_BUILDINGS];
    fwl_farm_field fields[FWL_MOST_FIELDS];
    fwl_wall_side sides[FWL_WALL_SIDES];
} fwl_town;

_Static_assert(sizeof(fwl_town) <= FWL_PAGE_BYTES, "A town is one patch of the cache.");

/// The point so far to the right of a plot's middle, seen from its front, and so far behind it.
static inline fwl_vector fwl_spot_on_plot(const fwl_plot *plot, double right, double back) {
    double offset[2] = {right, back};
    fwl_rotate(offset, plot->cosine, plot->sine);
    return (fwl_vector){plot->x + offset[0], plot->y + offset[1]};
}

/// Negative inside.
static inline double fwl_plot_distance(const fwl_plot *plot, double x, double y) {
    double offset[2] = {x - plot->x, y - plot->y};
    fwl_rotate(offset, plot->cosine, -plot->sine);
    const double u = fabs(offset[0]) - plot->half_width;
    const double v = fabs(offset[1]) - plot->half_depth;
    return u > 0 && v > 0 ? fwl_length_of(u, v) : fwl_max(u, v);
}

/// How far a plot reaches from its middle along a unit vector.
static inline double fwl_plot_reach(const fwl_plot *plot, double x, double y) {
    double along[2] = {x, y};
    fwl_rotate(along, plot->cosine, -plot->sine);
    return fabs(along[0]) * plot->half_width + fabs(along[1]) * plot->half_depth;
}

/// The world's tiles that hold a plot, and all within `reach` of it.
static inline fwl_region fwl_plot_tiles(const fwl_site *site, const fwl_plot *plot, double reach) {
    const double x = fwl_plot_reach(plot, 1, 0) + reach;
    const double y = fwl_plot_reach(plot, 0, 1) + reach;
    return (fwl_region){
        site->x + (int64_t)floor(plot->x - x), site->y + (int64_t)floor(plot->y - y),
        site->x + (int64_t)floor(plot->x + x) + 1, site->y + (int64_t)floor(plot->y + y) + 1};
}

/// The middle of the doorway, within the wall.
static inline fwl_vector fwl_door_of(const fwl_building *building) {
    return fwl_spot_on_plot(&building->plot, 0, 0.5 - building->plot.half_depth);
}

#endif
