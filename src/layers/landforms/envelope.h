// The envelope: the blended height that valleys are carved into, and the rock that it is made of.
#ifndef FWL_LAYERS_LANDFORMS_ENVELOPE_H
#define FWL_LAYERS_LANDFORMS_ENVELOPE_H

#include "layers/landforms/plan.h"
#include "noise/cells.h"
#include "pipeline/frame.h"

enum { FWL_ENVELOPE_SIDE = 48 };

/// Rows lie FWL_ENVELOPE_SIDE apart.
typedef struct fwl_envelope {
    float heights[FWL_ENVELOPE_SIDE * FWL_ENVELOPE_SIDE]; ///< Above the sea.
    float rock[FWL_ROCK_PARAMETERS][FWL_ENVELOPE_SIDE * FWL_ENVELOPE_SIDE];
    fwl_plane ruled[FWL_ROCK_PARAMETERS]; ///< Scratch.
} fwl_envelope;

/// Samples some columns and rows of a grid through the origin, with the detail that its step shows.
void fwl_sample_envelope(fwl_context *context, fwl_region indices, double step,
                         fwl_envelope *envelope);

#endif
