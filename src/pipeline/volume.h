// Filling and classifying volumes. The arguments have been checked.
#ifndef FWL_PIPELINE_VOLUME_H
#define FWL_PIPELINE_VOLUME_H

#include "pipeline/context.h"
#include "pipeline/outputs.h"

void fwl_fill_slices(fwl_context *context, const fwl_volume *volume, const fwl_outputs *outputs);

/// @return FWL_MAY_HOLD_ bits.
uint32_t fwl_contents_of(fwl_context *context, const fwl_volume *volume);

/// Narrows a volume of one block's columns to the slices from the lowest that may hold caves to the
/// highest.
/// @return false if none may.
bool fwl_narrow_to_caves(fwl_context *context, fwl_volume *volume);

#endif
