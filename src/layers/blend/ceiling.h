// A bound on the blended height over a region.
#ifndef FWL_LAYERS_BLEND_CEILING_H
#define FWL_LAYERS_BLEND_CEILING_H

#include "pipeline/region_bounds.h"

double fwl_blend_ceiling(fwl_context *context, fwl_region region);

#endif
