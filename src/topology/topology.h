// The shape of a world: whether x wraps, how distance is measured, and what y means.
#ifndef FWL_TOPOLOGY_TOPOLOGY_H
#define FWL_TOPOLOGY_TOPOLOGY_H

#include "base/maths.h"

/// Bits, so that a layer or a key can work on several.
enum { FWL_PLANE = 1, FWL_RING = 2 };

#define FWL_FROM_ABOVE "it is laid out from above, and a ring is seen from the side"

typedef struct fwl_topology {
    uint32_t kind;
    const char *name;      ///< A recipe that has a key of this name is of this kind.
    bool y_is_altitude;    ///< Then the surface runs along x alone. Otherwise y is north.
    double default_within; ///< How far a search for the nearest looks.
    int64_t circumference; ///< After which x wraps, in fixed point; 0 if it never does.
} fwl_topology;

/// The plane first, and ending with NULL. A ring's circumference is left to its recipe.
extern const fwl_topology *const fwl_topologies[];

/// In fixed point, from 0 up to the circumference, which is positive.
static inline int64_t fwl_wrap(int64_t x, int64_t circumference) {
    FWL_ASSERT(circumference > 0);
    return (uint64_t)x < (uint64_t)circumference
               ? x
               : x - fwl_floor_divide(x, circumference) * circumference;
}

/// A ring's whole columns, cut into stretches. The first `wider` have one more than `width`.
typedef struct fwl_stretches {
    int64_t count, width, wider;
} fwl_stretches;

/// Each is at least `least` wide, if the ring is, and under twice that.
fwl_stretches fwl_cut_ring(const fwl_topology *topology, int64_t least);

static inline int64_t fwl_stretch_start(fwl_stretches all, int64_t stretch) {
    return stretch * all.width + fwl_min_i64(stretch, all.wider);
}

/// `column` is of the first lap. A narrow last column counts with the last stretch.
static inline int64_t fwl_stretch_of(fwl_stretches all, int64_t column) {
    return column < all.wider * (all.width + 1)
               ? column / (all.width + 1)
               : fwl_min_i64((column - all.wider) / all.width, all.count - 1);
}

/// The same for any x in fixed point, with the stretches of other laps numbered on.
int64_t fwl_unwrapped_stretch(const fwl_topology *topology, fwl_stretches all, int64_t x);

/// From one x to another by the shorter way, in units.
double fwl_offset_x(const fwl_topology *topology, double from, double to);

/// About how many tiles of the surface lie within a radius.
double fwl_tiles_within(const fwl_topology *topology, double radius);

#endif
