// The search is over a strip tree: each half of the chain, and each half of those,
// lies within a known distance of its chord. It is in doubles, one point at a time.
#include "noise/polyline.h"

enum { FEWEST_CURVE_SEGMENTS = 4, MOST_CURVE_SEGMENTS = 32, CURVE_SEGMENT_UNITS = 4 };

static fwl_vector vector_between(fwl_vector from, fwl_vector to) {
    return (fwl_vector){to.x - from.x, to.y - from.y};
}

uint32_t fwl_curve_segments(fwl_vector from, fwl_vector to) {
    return (uint32_t)fwl_clamp(fwl_vector_length(vector_between(from, to)) / CURVE_SEGMENT_UNITS,
                               FEWEST_CURVE_SEGMENTS, MOST_CURVE_SEGMENTS);
}

/// One coordinate of the spline, as a Hermite cubic. `knots` are the gaps between the points'.
static double catmull_rom(const double p[4], const double knots[3], double t) {
    const double rise = p[2] - p[1];
    const double first =
        rise + knots[1] * ((p[1] - p[0]) / knots[0] - (p[2] - p[0]) / (knots[0] + knots[1]));
    const double last =
        rise + knots[1] * ((p[3] - p[2]) / knots[2] - (p[3] - p[1]) / (knots[1] + knots[2]));
    return (((first + last - 2 * rise) * t + (3 * rise - 2 * first - last)) * t + first) * t + p[1];
}

void fwl_add_curve(fwl_polyline *line, const fwl_vector points[4]) {
    const double x[] = {points[0].x, points[1].x, points[2].x, points[3].x};
    const double y[] = {points[0].y, points[1].y, points[2].y, points[3].y};
    double knots[3];
    for (size_t n = 0; n < 3; n++) {
        knots[n] = sqrt(fwl_vector_length(vector_between(points[n], points[n + 1])));
        FWL_ASSERT(knots[n] > 0);
    }
    const uint32_t segments = fwl_curve_segments(points[1], points[2]);
    for (uint32_t n = 1; n < segments; n++) {
        const double t = (double)n / segments;
        line->vertices[line->count++].at =
            (fwl_vector){catmull_rom(x, knots, t), catmull_rom(y, knots, t)};
    }
    line->vertices[line->count++].at = points[2];
}

static double distance_to_chord(const fwl_polyline *line, uint32_t first, uint32_t last,
                                fwl_vector point) {
    const fwl_vector chord = vector_between(line->vertices[first].at, line->vertices[last].at);
    const fwl_vector offset = vector_between(line->vertices[first].at, point);
    const double square = fwl_max(fwl_dot(chord, chord), DBL_EPSILON);
    const double t = fwl_clamp(fwl_dot(offset, chord) / square, 0, 1);
    return fwl_vector_length(fwl_add_scaled(offset, chord, -t));
}

static void measure_deviations(fwl_polyline *line, uint32_t first, uint32_t last) {
    if (last - first < 2) {
        return;
    }
    const uint32_t middle = (first + last) / 2;
    double deviation = 0;
    for (uint32_t n = first + 1; n < last; n++) {
        deviation = fwl_max(deviation, distance_to_chord(line, first, last, line->vertices[n].at));
    }
    line->vertices[middle].deviation = deviation;
    measure_deviations(line, first, middle);
    measure_deviations(line, middle, last);
}

static bool is_looped(const fwl_polyline *line) {
    return fwl_is_same_vector(line->vertices[0].at, line->vertices[line->count - 1].at);
}

void fwl_finish_polyline(fwl_polyline *line) {
    FWL_ASSERT(line->count >= 2);
    fwl_vector before = {0, 0};
    double along = 0;
    for (uint32_t n = 0; n < line->count; n++) {
        fwl_polyline_vertex *vertex = &line->vertices[n];
        const fwl_vector step = vector_between(vertex->at, vertex[n + 1 < line->count].at);
        const fwl_vector after = fwl_unit_vector(step);
        vertex->tangent = fwl_unit_vector(fwl_add_scaled(before, after, 1));
        vertex->along = along;
        along += fwl_vector_length(step);
        before = after;
    }
    if (is_looped(line)) {
        fwl_vector *first = &line->vertices[0].tangent;
        fwl_vector *last = &line->vertices[line->count - 1].tangent;
        *first = *last = fwl_unit_vector(fwl_add_scaled(*first, *last, 1));
    }
    measure_deviations(line, 0, line->count - 1);
}

/// The vertices from `first` to `last`, none of whose segments is nearer than `least`.
typedef struct polyline_strip {
    uint32_t first, last;
    double least;
} polyline_strip;

static polyline_strip strip_between(const fwl_polyline *line, uint32_t first, uint32_t last,
                                    fwl_vector point) {
    const double deviation = last - first > 1 ? line->vertices[(first + last) / 2].deviation : 0;
    return (polyline_strip){first, last, distance_to_chord(line, first, last, point) - deviation};
}

static bool crosses_east_of(fwl_vector from, fwl_vector to, fwl_vector point) {
    return (from.y > point.y) != (to.y > point.y) &&
           point.x - from.x < (to.x - from.x) * (point.y - from.y) / (to.y - from.y);
}

static void search_strip(const fwl_polyline *line, polyline_strip strip, fwl_vector point,
                         fwl_polyline_place *nearest) {
    if (strip.least < nearest->distance) {
        if (strip.last - strip.first > 1) {
            const uint32_t middle = (strip.first + strip.last) / 2;
            const polyline_strip early = strip_between(line, strip.first, middle, point);
            const polyline_strip late = strip_between(line, middle, strip.last, point);
            search_strip(line, late.least < early.least ? late : early, point, nearest);
            search_strip(line, late.least < early.least ? early : late, point, nearest);
            return;
        }
        nearest->distance = strip.least;
        nearest->segment = strip.first;
    }
    // A ray from outside a strip crosses its chain as often as its chord, but for pairs.
    nearest->is_inside ^=
        crosses_east_of(line->vertices[strip.first].at, line->vertices[strip.last].at, point);
}

fwl_polyline_place fwl_nearest_on_polyline(const fwl_polyline *line, fwl_vector point) {
    fwl_polyline_place nearest = {DBL_MAX, 0, false};
    search_strip(line, strip_between(line, 0, line->count - 1, point), point, &nearest);
    return nearest;
}

static double ahead_of_vertex(const fwl_polyline_vertex *vertex, fwl_vector point) {
    return fwl_dot(vector_between(vertex->at, point), vertex->tangent);
}

double fwl_share_along_polyline(const fwl_polyline *line, fwl_vector point) {
    // The normals at the vertices part the ground among the segments.
    const uint32_t segments = line->count - 1;
    uint32_t n = fwl_nearest_on_polyline(line, point).segment;
    if ((n > 0 || is_looped(line)) && ahead_of_vertex(&line->vertices[n], point) < 0) {
        n += segments - 1;
    } else if ((n + 1 < segments || is_looped(line)) &&
               ahead_of_vertex(&line->vertices[n + 1], point) > 0) {
        n++;
    }
    const fwl_polyline_vertex *from = &line->vertices[n % segments];
    const fwl_polyline_vertex *end = &line->vertices[segments];
    const double gone = fwl_max(ahead_of_vertex(from, point), 0);
    const double left = fwl_max(-ahead_of_vertex(from + 1, point), 0);
    const double t = gone / fwl_max(gone + left, DBL_EPSILON);
    return fwl_min((from->along + t * (from[1].along - from->along)) / end->along, 1);
}
