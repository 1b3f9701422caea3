// Along a line, a trilinear density is a cubic. From the open, it enters the rock once before its
// peak or once after, and bisection finds where.
#include "query/trilinear.h"

#include "base/maths.h"

enum { BISECTIONS = 30 };

/// From the constant term up.
typedef struct line_cubic {
    double terms[4];
} line_cubic;

static line_cubic mix_along(line_cubic a, line_cubic b, double start, double way) {
    line_cubic mixed = a;
    for (size_t n = 0; n < 3; n++) {
        mixed.terms[n] += (b.terms[n] - a.terms[n]) * start;
        mixed.terms[n + 1] += (b.terms[n] - a.terms[n]) * way;
    }
    return mixed;
}

static line_cubic cubic_along(const float corners[8], const double start[3], const double way[3]) {
    line_cubic parts[8];
    for (size_t n = 0; n < 8; n++) {
        parts[n] = (line_cubic){{corners[n]}};
    }
    for (size_t axis = 0; axis < 3; axis++) {
        for (size_t n = 0; n < 4U >> axis; n++) {
            parts[n] = mix_along(parts[2 * n], parts[2 * n + 1], start[axis], way[axis]);
        }
    }
    return parts[0];
}

static bool is_rock_at(const line_cubic *density, double distance) {
    const double *t = density->terms;
    return t[0] + distance * (t[1] + distance * (t[2] + distance * t[3])) > 0;
}

/// Where the cubic has its local maximum, or 0.
static double peak_of(const line_cubic *density) {
    const double *t = density->terms;
    const double square = t[2] * t[2] - 3 * t[3] * t[1];
    if (square <= 0) {
        return 0;
    }
    // Of the two forms of that root, the one that does not cancel.
    return t[2] <= 0   ? t[1] / (sqrt(square) - t[2])
           : t[3] != 0 ? -(sqrt(square) + t[2]) / (3 * t[3])
                       : 0;
}

static void find_outward(const float corners[8], const double place[3], double normal[3]) {
    double square = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        double along[3] = {0};
        along[axis] = -1;
        normal[axis] = cubic_along(corners, place, along).terms[1];
        square += normal[axis] * normal[axis];
    }
    for (size_t axis = 0; axis < 3; axis++) {
        normal[axis] = square > 0 ? normal[axis] / sqrt(square) : (double)(axis == 2);
    }
}

bool fwl_meet_trilinear(const float corners[8], const double start[3], const double way[3],
                        double length, fwl_ray_hit *hit) {
    const line_cubic density = cubic_along(corners, start, way);
    const double peak = fwl_clamp(peak_of(&density), 0, length);
    double open = 0;
    double rock = is_rock_at(&density, 0) ? 0 : is_rock_at(&density, peak) ? peak : length;
    if (!is_rock_at(&density, rock)) {
        return false;
    }
    for (size_t n = 0; n < BISECTIONS; n++) {
        const double middle = (open + rock) / 2;
        *(is_rock_at(&density, middle) ? &rock : &open) = middle;
    }
    hit->distance = open;
    find_outward(corners,
                 (const double[]){start[0] + way[0] * open, start[1] + way[1] * open,
                                  start[2] + way[2] * open},
                 hit->normal);
    return true;
}
