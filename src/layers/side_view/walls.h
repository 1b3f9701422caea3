// The outline of a ring that has an inside: the walls of caves, structures and edits.
#ifndef FWL_LAYERS_SIDE_VIEW_WALLS_H
#define FWL_LAYERS_SIDE_VIEW_WALLS_H

#include "layers/ring/outline.h"

/// `stretch` is valid, and has its defaults. A ring with no walls has its surface as one line.
void fwl_trace_ring(fwl_context *context, const fwl_stretch *stretch, fwl_monitor *monitor,
                    fwl_list *vertices);

#endif
