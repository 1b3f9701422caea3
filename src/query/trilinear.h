// Where a line enters the rock in a cell whose density is trilinear.
#ifndef FWL_QUERY_TRILINEAR_H
#define FWL_QUERY_TRILINEAR_H

#include <farwold/farwold.h>

#include <stdbool.h>

/// Corner `n` is at 1 along each axis whose bit `n` has. `way` is a unit vector.
/// @return Whether it does within `length`. If so, sets the hit's distance and normal.
bool fwl_meet_trilinear(const float corners[8], const double start[3], const double way[3],
                        double length, fwl_ray_hit *hit);

#endif
