// What the kernel of midpoint displacement takes.
#ifndef FWL_KERNELS_MIDPOINT_TYPES_H
#define FWL_KERNELS_MIDPOINT_TYPES_H

#include "kernels/noise_types.h"

enum {
    FWL_MAX_MIDPOINT_SUBDIVISIONS = 30,
    /// The most samples of a ring that are worked on at once.
    FWL_LONGEST_RUN = 2048,
    /// The most points of a profile that are made at once.
    FWL_PROFILE_WINDOW = 2304,
};

/// One segment's profile: a straight line, and offsets from it that are 0 at both ends.
typedef struct fwl_profile {
    uint32_t key;
    uint32_t subdivisions;
    const float *ranges; ///< The largest move at each depth.
    bool stays_above;
    float start, rise;      ///< Of the line.
    double points_per_step; ///< A step is one of fixed point.
    /// The length, if floats hold it and its product with the count of points fits 31 bits; else 0.
    uint32_t short_length;
} fwl_profile;

/// Places in a segment, in steps of fixed point from its start.
typedef struct fwl_places {
    uint32_t count;
    double first, step;
    const double *offsets; ///< NULL if the places are even. The last is repeated for a vector.
    bool is_rising;
} fwl_places;

typedef struct fwl_profile_scratch {
    int32_t points[FWL_LONGEST_RUN + FWL_MAX_LANES];          ///< The one before each sample.
    float shares[FWL_LONGEST_RUN + FWL_MAX_LANES];            ///< Of the way to the next.
    float windows[2][FWL_PROFILE_WINDOW + 4 * FWL_MAX_LANES]; ///< They hold only finite numbers.
} fwl_profile_scratch;

#endif
