// An outline is the surface sampled at each corner of its profiles and at least every half unit,
// then thinned by the method of Douglas and Peucker.
#include "layers/ring/outline.h"

enum { WIDEST_GAP = FWL_UNIT / 2 };

/// The share of the tolerance that thinning may use. The rest covers the ring's curve between
/// samples.
#define THINNING_SHARE 0.75

static void to_plane(const fwl_surface *surface, double turns, double altitude, double up[2],
                     double position[2]) {
    fwl_turn(turns, &up[0], &up[1]);
    position[0] = up[0] * (fwl_ring_radius(surface) + altitude);
    position[1] = up[1] * (fwl_ring_radius(surface) + altitude);
}

fwl_pose fwl_pose_at(fwl_surface *surface, double x, double altitude) {
    const fwl_ring_samples sample = {1, fwl_to_fixed(x), 1, NULL};
    fwl_pose pose = {
        .x = x, .altitude = altitude, .height = fwl_ring_height_at(surface, sample.first)};
    to_plane(surface, x * FWL_UNIT / (double)fwl_circumference(surface), altitude, pose.up,
             pose.position);
    float rises[2 * FWL_MAX_LANES];
    fwl_ring_rises(surface, &sample, rises);
    // A unit of x is longer further from the centre.
    const double run = 1 + pose.height / fwl_ring_radius(surface);
    const double length = sqrt(run * run + (double)rises[0] * rises[0]);
    const double upward = length > 0 ? run / length : 1;
    const double forward = length > 0 ? -rises[0] / length : 0;
    memcpy(pose.normal, pose.up, sizeof pose.normal);
    fwl_rotate(pose.normal, upward, -forward);
    return pose;
}

static fwl_vertex vertex_at(const fwl_tracing *trace, uint32_t n) {
    const int64_t circumference = fwl_circumference(trace->surface);
    fwl_vertex vertex = {.size = sizeof vertex,
                         .x = (double)trace->places[n] / FWL_UNIT,
                         .altitude = trace->altitudes[n],
                         .line = trace->line};
    double up[2];
    to_plane(trace->surface,
             (double)fwl_wrap(trace->places[n], circumference) / (double)circumference,
             vertex.altitude, up, vertex.position);
    return vertex;
}

/// @return The next place to sample after `x`.
static int64_t next_place(const fwl_tracing *trace, int64_t x) {
    fwl_surface *surface = trace->surface;
    const int64_t wrapped = fwl_wrap(x, fwl_circumference(surface));
    const fwl_segment segment = fwl_segment_at(&surface->finder, wrapped);
    const fwl_midpoint *midpoint =
        surface->biomes[fwl_biome_of_segment(surface, segment.index)].height.midpoint;
    const double spacing =
        (double)segment.length / (midpoint ? 1 << fwl_subdivisions_in(midpoint, &segment) : 1);
    const int64_t offset = wrapped - segment.start;
    // A corner between two positions needs them both.
    const double corner = (floor((double)offset / spacing) + 1) * spacing;
    return x + fwl_min_i64(fwl_max_i64((int64_t)corner - offset, 1), trace->widest_gap);
}

static double square_from_chord(const double *point, const double *from, const double *to) {
    const double chord[] = {to[0] - from[0], to[1] - from[1]};
    const double offset[] = {point[0] - from[0], point[1] - from[1]};
    const double square = chord[0] * chord[0] + chord[1] * chord[1];
    const double t =
        square > 0 ? fwl_clamp((offset[0] * chord[0] + offset[1] * chord[1]) / square, 0, 1) : 0;
    const double apart[] = {offset[0] - t * chord[0], offset[1] - t * chord[1]};
    return apart[0] * apart[0] + apart[1] * apart[1];
}

static void thin(fwl_tracing *trace) {
    const double limit = trace->stretch->tolerance * THINNING_SHARE;
    memset(trace->is_kept, false, trace->count);
    trace->is_kept[trace->count - 1] = true;
    for (uint32_t from = 0; from + 1 < trace->count;) {
        uint32_t to = from + 1;
        while (!trace->is_kept[to]) {
            to++;
        }
        uint32_t worst = to;
        double worst_square = limit * limit;
        for (uint32_t n = from + 1; n < to; n++) {
            const double square =
                square_from_chord(trace->points[n], trace->points[from], trace->points[to]);
            worst = square > worst_square ? n : worst;
            worst_square = fwl_max(square, worst_square);
        }
        trace->is_kept[worst] = true;
        from = worst == to ? to : from;
    }
}

static void sample_batch(fwl_tracing *trace, int64_t first, int64_t last) {
    trace->places[0] = first;
    for (trace->count = 1;
         trace->count < FWL_OUTLINE_BATCH && trace->places[trace->count - 1] < last;
         trace->count++) {
        trace->places[trace->count] =
            fwl_min_i64(next_place(trace, trace->places[trace->count - 1]), last);
    }
    fwl_ring_heights(trace->surface,
                     &(fwl_ring_samples){.count = trace->count, .list = trace->places},
                     trace->heights);
    for (uint32_t n = 0; n < trace->count; n++) {
        trace->altitudes[n] = trace->heights[n];
    }
}

/// A straight piece of surface is part of a spiral in the plane.
/// @return A bound on how far any strays from the chord between its samples.
static double greatest_bow(const fwl_tracing *trace) {
    const double radians_per_step = 2 * FWL_PI / (double)fwl_circumference(trace->surface);
    double greatest = 0;
    for (uint32_t n = 1; n < trace->count; n++) {
        const double angle = (double)(trace->places[n] - trace->places[n - 1]) * radians_per_step;
        const double low = fwl_min(trace->heights[n - 1], trace->heights[n]);
        const double high = fwl_max(trace->heights[n - 1], trace->heights[n]);
        const double radius = fwl_ring_radius(trace->surface) + fwl_max(high, -low);
        greatest = fwl_max(greatest, angle * (2 * (high - low) + radius * angle) / 8);
    }
    return greatest;
}

/// Small rings and sheer faces need closer samples.
static void sample_closely_enough(fwl_tracing *trace, int64_t first, int64_t last) {
    const bool is_unrolled = trace->stretch->flags & FWL_STRETCH_UNROLLED;
    const double limit = trace->stretch->tolerance * (1 - THINNING_SHARE);
    for (trace->widest_gap = WIDEST_GAP;; trace->widest_gap /= 2) {
        sample_batch(trace, first, last);
        if (is_unrolled || trace->widest_gap == 1 || greatest_bow(trace) <= limit) {
            return;
        }
    }
}

/// Thins the places that wait, and lists them. The last stays, to start the next batch.
static void list_batch(fwl_tracing *trace) {
    const bool is_unrolled = trace->stretch->flags & FWL_STRETCH_UNROLLED;
    if (trace->count < 2) {
        return;
    }
    for (uint32_t n = 0; n < trace->count; n++) {
        const fwl_vertex vertex = vertex_at(trace, n);
        trace->points[n][0] = is_unrolled ? vertex.x : vertex.position[0];
        trace->points[n][1] = is_unrolled ? vertex.altitude : vertex.position[1];
    }
    thin(trace);
    trace->is_kept[0] = trace->is_first_kept;
    for (uint32_t n = 0; n < trace->count; n++) {
        if (trace->is_kept[n]) {
            const fwl_vertex vertex = vertex_at(trace, n);
            fwl_append(trace->vertices, &vertex, sizeof vertex);
        }
    }
    trace->places[0] = trace->places[trace->count - 1];
    trace->altitudes[0] = trace->altitudes[trace->count - 1];
    trace->count = 1;
    trace->is_first_kept = false;
}

static void leave_surface(fwl_tracing *trace) {
    while (trace->is_on_surface && trace->places[trace->count - 1] < trace->target &&
           fwl_poll(trace->monitor, trace->progress)) {
        list_batch(trace);
        sample_closely_enough(trace, trace->places[0], trace->target);
        list_batch(trace);
        fwl_note_outline_progress(trace, trace->places[0]);
    }
    trace->is_on_surface = false;
}

void fwl_start_outline(fwl_tracing *trace, fwl_surface *surface, const fwl_stretch *stretch,
                       fwl_monitor *monitor, fwl_list *vertices) {
    const int64_t first = fwl_to_fixed(stretch->x);
    // A whole lap must close, even if its two ends would round in opposite ways.
    const int64_t last = fwl_to_fixed(stretch->length) >= fwl_circumference(surface)
                             ? first + fwl_circumference(surface)
                             : fwl_max_i64(fwl_to_fixed(stretch->x + stretch->length), first + 1);
    *trace = (fwl_tracing){surface, stretch, monitor, vertices, first, last, .is_first_kept = true};
}

void fwl_add_to_outline(fwl_tracing *trace, int64_t x, double altitude) {
    leave_surface(trace);
    if (trace->count == FWL_OUTLINE_BATCH) {
        list_batch(trace);
    }
    trace->places[trace->count] = x;
    trace->altitudes[trace->count++] = altitude;
}

void fwl_follow_surface(fwl_tracing *trace, int64_t x) {
    if (!trace->is_on_surface) {
        fwl_add_to_outline(trace, x, fwl_ring_height_at(trace->surface, x));
    }
    trace->is_on_surface = true;
    trace->target = x;
}

void fwl_end_outline(fwl_tracing *trace) {
    leave_surface(trace);
    list_batch(trace);
    trace->line += !trace->is_first_kept;
    trace->is_first_kept = true;
    trace->count = 0;
}
