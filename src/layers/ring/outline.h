// A ring in the plane: places on it, and a line along its surface for collision.
#ifndef FWL_LAYERS_RING_OUTLINE_H
#define FWL_LAYERS_RING_OUTLINE_H

#include "base/monitor.h"
#include "layers/ring/surface.h"

#define FWL_FINEST_TOLERANCE 0.0625

/// `x` is from 0 up to the circumference, in units, and is not rounded.
fwl_pose fwl_pose_at(fwl_surface *surface, double x, double altitude);

enum { FWL_OUTLINE_BATCH = 512 };

/// Lines on their way to a list. Places are in fixed point, and do not wrap.
typedef struct fwl_tracing {
    fwl_surface *surface;
    const fwl_stretch *stretch;
    fwl_monitor *monitor;
    fwl_list *vertices;
    int64_t first, last; ///< Of the stretch.
    double progress;
    int64_t widest_gap;
    uint32_t line;
    uint32_t count;     ///< Of the places that wait to be thinned.
    bool is_first_kept; ///< The first of them is not yet in the list.
    bool is_on_surface; ///< The line ends there, at `target`, which it has yet to reach.
    int64_t target;
    int64_t places[FWL_OUTLINE_BATCH];
    double altitudes[FWL_OUTLINE_BATCH];
    double points[FWL_OUTLINE_BATCH][2];
    bool is_kept[FWL_OUTLINE_BATCH];
    float heights[FWL_OUTLINE_BATCH + FWL_MAX_LANES];
} fwl_tracing;

/// `stretch` is valid, and has its defaults.
void fwl_start_outline(fwl_tracing *trace, fwl_surface *surface, const fwl_stretch *stretch,
                       fwl_monitor *monitor, fwl_list *vertices);

/// Takes the line straight to a place that is near its end, or starts one there.
void fwl_add_to_outline(fwl_tracing *trace, int64_t x, double altitude);

/// The same for a place on the surface, but a line that ends on the surface follows it there.
void fwl_follow_surface(fwl_tracing *trace, int64_t x);

void fwl_end_outline(fwl_tracing *trace);

static inline void fwl_note_outline_progress(fwl_tracing *trace, int64_t x) {
    trace->progress =
        fwl_max(trace->progress,
                fwl_min((double)(x - trace->first) / (double)(trace->last - trace->first), 1));
}

#endif
