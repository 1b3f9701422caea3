// What rays and meshes share, so that they leave the height map at the same samples.
#ifndef FWL_BASE_DENSITY_H
#define FWL_BASE_DENSITY_H

#include <stdbool.h>

/// Whether a cave or an edit has moved the surface near a sample, which lies `depth` under the
/// ground. The ground's own density has the sign of that, and is no larger.
static inline bool fwl_is_reshaped(float density, float depth) {
    const float excess = density > 0 ? density - depth : depth - density;
    return ((density > 0) != (depth > 0)) | (excess > 0.125F);
}

#endif
