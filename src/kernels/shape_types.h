// What the kernel of shapes takes.
#ifndef FWL_KERNELS_SHAPE_TYPES_H
#define FWL_KERNELS_SHAPE_TYPES_H

#include <stdbool.h>

typedef struct fwl_shape {
    bool is_streak;
    float cosine, sine;
    float half_size;
    float half_width;
    /// A streak's middle line is bends[0] t^2 + bends[1] t^3, with t from -1 to 1. A patch's edge
    /// swells by cos 2θ, cos 3θ and sin 3θ times these. Both are in half sizes.
    float bends[3];
    float radius; ///< Nothing further from the middle is inside.
} fwl_shape;

#endif
