// The plane and the ring.
#include "topology/topology.h"

#include <farwold/farwold.h>

const fwl_topology *const fwl_topologies[] = {
    &(const fwl_topology){FWL_PLANE, "plane", .default_within = FWL_DEFAULT_WITHIN},
    &(const fwl_topology){FWL_RING, "ring", true, .default_within = FWL_DEFAULT_RING_WITHIN}, NULL};

double fwl_offset_x(const fwl_topology *topology, double from, double to) {
    const double lap = (double)topology->circumference / FWL_UNIT;
    const double offset = to - from;
    return lap > 0 && fwl_max(offset, -offset) > lap / 2 ? offset - lap * floor(offset / lap + 0.5)
                                                         : offset;
}

double fwl_tiles_within(const fwl_topology *topology, double radius) {
    return topology->y_is_altitude
               ? fwl_min(2 * floor(radius) + 1, (double)topology->circumference / FWL_UNIT)
               : FWL_PI * radius * radius;
}
