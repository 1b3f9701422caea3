// A ring in the plane: places on it, and a line along its surface for collision.
#ifndef FWL_LAYERS_RING_OUTLINE_H
#define FWL_LAYERS_RING_OUTLINE_H

#include "base/monitor.h"
#include "layers/ring/surface.h"

#define FWL_FINEST_TOLERANCE 0.0625

/// `x` is from 0 up to the circumference, in units, and is not rounded.
fwl_pose fwl_pose_at(fwl_surface *surface, double x, double altitude);

/// `stretch` is valid, and has its defaults.
void fwl_trace_outline(fwl_surface *surface, const fwl_stretch *stretch, fwl_monitor *monitor,
                       fwl_list *vertices);

#endif
