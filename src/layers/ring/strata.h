// Reading the tiles of a ring's side view: air, water, strata and snow.
#ifndef FWL_LAYERS_RING_STRATA_H
#define FWL_LAYERS_RING_STRATA_H

#include "layers/ring/plan.h"

extern const fwl_section fwl_stratum_section, fwl_snow_section;

/// `object` is the ring's, and `section` its keys.
void fwl_read_strata(fwl_builder *builder, const fwl_section *section, const fwl_json *object,
                     fwl_ring *ring);

#endif
