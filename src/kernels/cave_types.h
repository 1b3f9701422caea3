// What the kernel of caves takes.
#ifndef FWL_KERNELS_CAVE_TYPES_H
#define FWL_KERNELS_CAVE_TYPES_H

#include <stdint.h>

/// A roughness of 1 adds this share of a capsule's radius, up to the most.
#define FWL_ROUGH_SHARE 0.55F
#define FWL_ROUGHEST 3.5F

/// A tapered capsule, flattened, and cut off by a floor.
typedef struct fwl_capsule {
    float start[3]; ///< Its x and y are whole in fixed point, and from a nearby origin.
    float way[3];   ///< To its end.
    float radius, widening;
    float flattening; ///< Its width over its height, from 1.
    float floor;      ///< How far under its axis.
    float dripstone;  ///< From 0 to 1: how far stalactites and stalagmites reach into it.
    float cover;      ///< It leaves the rock that is less deep than this.
} fwl_capsule;

/// A rectangle of a level slice. The planes start at its first sample.
typedef struct fwl_capsule_job {
    const fwl_capsule *capsule;
    uint32_t columns, rows, stride;
    const float *x, *y; ///< Of each column and row.
    float z;
    const float *roughness; ///< From -1 to 1.
    const float *dripstone; ///< The same at any z, so that none floats. Only values over 0 count.
    const float *depths;
    float *distances; ///< Each is lowered to that from the capsule's wall, negative inside.
} fwl_capsule_job;

#endif
