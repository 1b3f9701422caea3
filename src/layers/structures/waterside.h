// Sites in water and on shores. They leave the ground as it is, so that no water moves.
#ifndef FWL_LAYERS_STRUCTURES_WATERSIDE_H
#define FWL_LAYERS_STRUCTURES_WATERSIDE_H

#include "layers/structures/plan.h"
#include "pipeline/sweep.h"

/// fwl_ground_suits, for a structure whose habitat is not land. It sets those members of a pad.
bool fwl_waterside_suits(fwl_sampler *sampler, const fwl_structure *type, fwl_region footprint,
                         float *height, uint8_t *facing);

#endif
