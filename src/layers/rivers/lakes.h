// Lakes in the landforms' valleys.
#ifndef FWL_LAYERS_RIVERS_LAKES_H
#define FWL_LAYERS_RIVERS_LAKES_H

#include "layers/rivers/window.h"

/// Floods the bottom of a closed basin, which is the window's middle.
void fwl_flood_basin(const fwl_stream_window *window, fwl_node bottom);

/// May put a lake on one of the patch's rivers. It lies wholly within the patch.
void fwl_flood_valley(const fwl_stream_window *window);

#endif
