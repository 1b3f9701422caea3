// A ring's surface: biomes, heights and fields, all of x alone. Its reach is the neighbouring
// segments. Positions are in fixed point.
#ifndef FWL_LAYERS_RING_SURFACE_H
#define FWL_LAYERS_RING_SURFACE_H

#include "layers/biomes/plan.h"
#include "layers/ring/plan.h"
#include "pipeline/context.h"

/// Room for a value at each of some samples, and for a kernel's last vector.
typedef struct fwl_line {
    float values[FWL_LONGEST_RUN + FWL_MAX_LANES];
} fwl_line;

/// Up to FWL_LONGEST_RUN places along x, in any lap.
typedef struct fwl_ring_samples {
    uint32_t count;
    int64_t first, step;
    const int64_t *list; ///< NULL if they are even; otherwise each is this plus `first`.
} fwl_ring_samples;

static inline int64_t fwl_ring_sample_x(const fwl_ring_samples *samples, uint32_t index) {
    return samples->first + (samples->list ? samples->list[index] : samples->step * index);
}

/// The layer's state in a context.
typedef struct fwl_surface {
    const fwl_world *world;
    const fwl_ring *ring;
    const fwl_biome *biomes;
    const fwl_bands *bands;
    fwl_frame *frame;
    fwl_points_store *circle;
    fwl_segment_finder finder;
    /// The segment whose ends are known, and for each end its height and its biome's own there.
    int64_t joined_index;
    float ends[2], own_ends[2];
    float own_next; ///< The next segment's own height at its start.
    double offsets[FWL_LONGEST_RUN + FWL_MAX_LANES];
    fwl_line spare;
    fwl_line heights, biome_line, water, slopes, rule; ///< See rules.h.
} fwl_surface;

/// It borrows the context's frame and its store of points.
void *fwl_surface_create(fwl_context *context, const void *plan);

static inline fwl_surface *fwl_surface_of(const fwl_context *context) {
    return fwl_context_state(context, &fwl_ring_layer);
}

static inline int64_t fwl_circumference(const fwl_surface *surface) {
    return surface->finder.plan.circumference;
}

/// In units.
static inline double fwl_ring_radius(const fwl_surface *surface) {
    return (double)fwl_circumference(surface) / (2 * FWL_PI * FWL_UNIT);
}

uint32_t fwl_biome_of_segment(const fwl_surface *surface, int64_t index);

/// Goes over samples in runs that each lie in one segment.
typedef struct fwl_run_walk {
    fwl_surface *surface;
    const fwl_ring_samples *samples;
    uint32_t first; ///< The run's first sample.
    fwl_segment_run along;
    uint32_t biome;
} fwl_run_walk;

/// Start with only `surface` and `samples` set. The surface serves one walk at a time.
/// @return false past the last.
bool fwl_next_run(fwl_run_walk *walk);

/// Opens the surface's frame on a run, whose samples then lie on the ring's circle. So any noise
/// wraps.
void fwl_open_run(fwl_surface *surface, const fwl_segment_run *along);

void fwl_ring_heights(fwl_surface *surface, const fwl_ring_samples *samples, float *heights);

/// Half the difference between the heights one unit to each side.
void fwl_ring_rises(fwl_surface *surface, const fwl_ring_samples *samples, float *rises);

float fwl_ring_height_at(fwl_surface *surface, int64_t x);

/// Any channel that does not depend on y. `values` is a fwl_line's.
void fwl_ring_channel(fwl_surface *surface, const fwl_ring_samples *samples,
                      const fwl_channel *channel, float *values);

#endif
