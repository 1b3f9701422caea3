// The plane and the ring.
#include "topology/topology.h"

#include <farwold/farwold.h>

const fwl_topology *const fwl_topologies[] = {
    &(const fwl_topology){FWL_PLANE, "plane", .default_within = FWL_DEFAULT_WITHIN},
    &(const fwl_topology){FWL_RING, "ring", true, .default_within = FWL_DEFAULT_RING_WITHIN}, NULL};

fwl_stretches fwl_cut_ring(const fwl_topology *topology, int64_t least) {
    const int64_t columns = topology->circumference / FWL_UNIT;
    const int64_t count = fwl_max_i64(columns / least, 1);
    return (fwl_stretches){count, columns / count, columns % count};
}

int64_t fwl_unwrapped_stretch(const fwl_topology *topology, fwl_stretches all, int64_t x) {
    return fwl_floor_divide(x, topology->circumference) * all.count +
           fwl_stretch_of(all, fwl_wrap(x, topology->circumference) / FWL_UNIT);
}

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
