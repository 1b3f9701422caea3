// The fourth step of drainage: the line that water takes from one node, as a curve with a width.
#ifndef FWL_LAYERS_RIVERS_COURSE_H
#define FWL_LAYERS_RIVERS_COURSE_H

#include "layers/rivers/network.h"
#include "noise/cells.h"

enum { FWL_COURSE_POINTS = 17 };

/// In spacings. No water of a course, nor its valley's floor, lies further from the box round its
/// two nodes: without landforms, and with them.
#define FWL_COURSE_BULGE 1.25
#define FWL_VALLEY_BULGE (FWL_FURTHEST_SHIFT + 1.15)

/// In spacings, the furthest that a reach without landforms lies from its link: its room across the
/// longest way between neighbours, and the overshoot of its ends.
#define FWL_COURSE_STRAY 0.62

/// A source's width against the stream's.
#define FWL_SOURCE_TAPER 0.6
/// A lake's depth against the largest river's.
#define FWL_LAKE_DEPTH 2

typedef struct fwl_course_point {
    float x, y;    ///< From the course's place, in whole steps of fixed point, so sums are exact.
    float surface; ///< Above the sea.
    float half_width;
    float bend; ///< As in fwl_piece, for the piece that starts here.
} fwl_course_point;

/// A reach of a river, from a node to the next. For a lake, a line that goes to each neighbouring
/// node of the lake and back; with landforms, its reach if it has one, or else a single point.
typedef struct fwl_course {
    fwl_node node;
    int64_t x, y;   ///< Where it starts, in whole units.
    uint32_t count; ///< Of points.
    uint8_t outflow;
    float flow, depth;
    fwl_course_point points[FWL_COURSE_POINTS];
    /// With landforms, a lake is the ground under a contour, within some way of a line. The line is
    /// the two ends, and their half widths are that way; 0 outside lakes.
    fwl_course_point lake_ends[2];
    float shore; ///< The contour's height above the sea.
} fwl_course;

static inline float fwl_in_fixed_steps(double units) {
    return (float)fwl_to_fixed(units) / FWL_UNIT;
}

typedef struct fwl_courses {
    fwl_network network;
    fwl_patch_cache cache;
    fwl_patch_cache bends; ///< With landforms.
} fwl_courses;

/// Without landforms. The course has its node, that node's place, and its outflow.
void fwl_draw_course(fwl_network *network, fwl_course *course);

/// The columns and rows of the nodes whose courses may come near a region in whole units.
fwl_region fwl_nodes_near(const fwl_river_plan *plan, fwl_region region);

/// The only node that can stand at a place in whole units.
fwl_node fwl_node_at(const fwl_river_plan *plan, int64_t x, int64_t y);

#endif
