// Places and ways in the plane, in units.
#ifndef FWL_BASE_VECTOR_H
#define FWL_BASE_VECTOR_H

#include "base/maths.h"

typedef struct fwl_vector {
    double x, y;
} fwl_vector;

static inline fwl_vector fwl_add_scaled(fwl_vector a, fwl_vector b, double scale) {
    return (fwl_vector){a.x + b.x * scale, a.y + b.y * scale};
}

static inline bool fwl_is_same_vector(fwl_vector a, fwl_vector b) {
    return a.x == b.x && a.y == b.y;
}

static inline double fwl_dot(fwl_vector a, fwl_vector b) {
    return a.x * b.x + a.y * b.y;
}

static inline double fwl_cross(fwl_vector a, fwl_vector b) {
    return a.x * b.y - a.y * b.x;
}

static inline double fwl_vector_length(fwl_vector a) {
    return fwl_length_of(a.x, a.y);
}

/// Zero stays zero.
static inline fwl_vector fwl_unit_vector(fwl_vector a) {
    const double length = fwl_vector_length(a);
    return length > 0 ? (fwl_vector){a.x / length, a.y / length} : a;
}

static inline fwl_vector fwl_left_of(fwl_vector a) {
    return (fwl_vector){-a.y, a.x};
}

#endif
