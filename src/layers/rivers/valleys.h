// With landforms, the rivers' nodes are those of one of their octaves, so water runs in their
// valleys.
#ifndef FWL_LAYERS_RIVERS_VALLEYS_H
#define FWL_LAYERS_RIVERS_VALLEYS_H

#include "layers/rivers/nodes.h"

/// Fills the drains of one patch.
void fwl_follow_valleys(fwl_nodes *nodes, int64_t column, int64_t row, fwl_drain *drains);

#endif
