// The table of layers.
#ifndef FWL_LAYERS_TABLE_H
#define FWL_LAYERS_TABLE_H

#include "pipeline/layer.h"

/// In their order, ending with NULL.
extern const fwl_layer *const fwl_layers[];

#endif
