// Where the landforms' streams meet the sea. Each function takes the middle of its window.
#ifndef FWL_LAYERS_RIVERS_MOUTHS_H
#define FWL_LAYERS_RIVERS_MOUTHS_H

#include "layers/rivers/window.h"

/// The landforms know the coast only roughly, so this reads the base height too.
bool fwl_is_under_sea(const fwl_stream_window *window, fwl_node node);

/// Takes a stream that ends on land on to the sea. @return false if that is too far.
bool fwl_cut_to_sea(const fwl_stream_window *window, fwl_node end);

/// Whether a river that ends at a node is large enough for a delta.
bool fwl_may_have_delta(const fwl_stream_window *window, fwl_node mouth);

/// Gives the river distributaries, if the coast is low. It spoils the window's areas.
void fwl_lay_delta(fwl_stream_window *window, fwl_node mouth);

#endif
