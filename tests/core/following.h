// What the tests of rivers share: following them downstream through the public API.
#ifndef TESTS_FOLLOWING_H
#define TESTS_FOLLOWING_H

#include "exploring.h"

#define CONTINENTS "recipes/continents@1.json"
#define DRAINED "tests/recipes/drained.json"

enum { POINTS = 17, MOST_REACHES = 1 << 15 };

typedef struct reach {
    fwl_id id;
    fwl_detail points[POINTS + 1]; ///< The last is the outlet.
    size_t next;                   ///< SIZE_MAX at the sea or a lake.
    double length, longest_above;
    uint32_t order, inflows_of_order, inflows;
} reach;

/// The reaches that start in an area, and all that are downstream of them.
typedef struct network {
    reach at[MOST_REACHES];
    size_t count;
    uint32_t slots[2 * MOST_REACHES];
} network;

extern network rivers;

/// Fills `rivers` from a square.
void follow_rivers(const scene *opened, double x, double y, double side);

static inline const fwl_detail *outlet_of(const reach *own) {
    return &own->points[POINTS];
}

typedef struct ground {
    float height[POINTS], water[POINTS], base[POINTS], flow[POINTS];
} ground;

ground ground_at(const scene *opened, const double *xy, uint32_t count);

/// The ground to each side of a reach's middle, at some distances from the water's edge.
ground section_of(const scene *opened, const reach *own, const double *distances, uint32_t count);

#endif
