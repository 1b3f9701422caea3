// A chain of straight segments, and the nearest place on it to any point.
#ifndef FWL_NOISE_POLYLINE_H
#define FWL_NOISE_POLYLINE_H

#include "base/vector.h"

typedef struct fwl_polyline_vertex {
    fwl_vector at;
    fwl_vector tangent; ///< Midway between its segments' directions; 0 where they are opposed.
    double along;       ///< The length of the chain up to it.
    double deviation;   ///< How far the part of the chain that it halves lies from its chord.
} fwl_polyline_vertex;

typedef struct fwl_polyline {
    fwl_polyline_vertex *vertices;
    uint32_t count;
} fwl_polyline;

typedef struct fwl_polyline_place {
    double distance;
    uint32_t segment;
    bool is_inside; ///< By the even-odd rule, if the chain ends where it starts.
} fwl_polyline_place;

/// How many segments fwl_add_curve makes between two points.
uint32_t fwl_curve_segments(fwl_vector from, fwl_vector to);

/// Adds the vertices after `points[1]`, up to `points[2]`, of a centripetal Catmull-Rom spline.
/// No point equals the next.
void fwl_add_curve(fwl_polyline *line, const fwl_vector points[4]);

/// Works out the rest of each vertex from the positions, of which there are at least two.
void fwl_finish_polyline(fwl_polyline *line);

fwl_polyline_place fwl_nearest_on_polyline(const fwl_polyline *line, fwl_vector point);

/// @return From 0 at the start to 1 at the end. It has no step where two segments meet.
double fwl_share_along_polyline(const fwl_polyline *line, fwl_vector point);

#endif
