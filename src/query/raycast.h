// Finding where a ray first goes under the ground or the water.
#ifndef FWL_QUERY_RAYCAST_H
#define FWL_QUERY_RAYCAST_H

#include "pipeline/context.h"

/// The ray has been checked, and the context prepared for heights.
fwl_ray_hit fwl_cast_ray(fwl_context *context, const fwl_ray *ray);

#endif
