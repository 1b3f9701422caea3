// What the tests of ring planets share.
#ifndef TESTS_TEST_RING_H
#define TESTS_TEST_RING_H

#include "support.h"

#define TURN 6.283185307179586

/// For json(): the circumference, then the shortest and longest segment.
#define HILLS_AND_SPIRES                                                                           \
    "{'format': 1, 'ring': {'circumference': %.17g, 'segment_length': [%.17g, %.17g]},"            \
    "'biomes': [{'name': 'hills', 'weight': 3,"                                                    \
    "'height': {'noise': 'midpoint', 'displacement': 40, 'gain': 0.35}},"                          \
    "{'name': 'spires', 'weight': 1,"                                                              \
    "'height': {'noise': 'midpoint', 'displacement': 300, 'gain': 0.65}}]}"

/// For json(): the circumference. It has every kind of height, field and resource.
#define EVERY_KIND                                                                                 \
    "{'format': 1, 'amplitude': 1.5, 'sea_level': -4, 'traits': {'lift': [5, 25]},"                \
    "'ring': {'circumference': %.17g, 'segment_length': [60, 300], 'snow': {'line': 40}},"         \
    "'fields': {'soft': {'noise': 'perlin', 'scale': 90, 'octaves': 3},"                           \
    "'bent': {'noise': 'simplex', 'scale': 70, 'warp': 30},"                                       \
    "'lumps': {'noise': 'value', 'scale': 50, 'spread': 'even'},"                                  \
    "'cells': {'noise': 'cellular', 'scale': 40},"                                                 \
    "'jagged': {'noise': 'midpoint', 'displacement': 9}, 'mixed': 'soft * lift + jagged',"         \
    "'along': 'x'},"                                                                               \
    "'biomes': [{'name': 'mesa', 'height': 12}, {'name': 'dunes', 'height': 'lift + mixed'},"      \
    "{'name': 'lake', 'height': {'noise': 'perlin', 'scale': 60, 'range': [-30, 5]}},"             \
    "{'name': 'hills', 'weight': [1, 2], 'height': {'noise': 'midpoint', 'displacement': 20,"      \
    "'above_base': true, 'levels': 9}},"                                                           \
    "{'name': 'spires', 'height': {'noise': 'midpoint', 'displacement': 70, 'gain': 0.65,"         \
    "'base': 30}}],"                                                                               \
    "'tiles': [{'name': 'oak'}, {'name': 'ore', 'solid': true}], 'items': ['wood'],"               \
    "'resources': [{'name': 'tree', 'tile': 'oak', 'density': 0.05, 'spacing': 4,"                 \
    "'where': 'slope < 1', 'yields': {'wood': 4}, 'scale': [1, 2], 'variants': 3},"                \
    "{'name': 'iron', 'tile': 'ore', 'density': {'spires': 0.1}, 'depth': [2, 20],"                \
    "'clump': {'radius': 3}}], 'spawn': {'where': 'biome(hills) and slope < 0.3'}}"

typedef struct ring_features {
    fwl_feature *items;
    size_t count;
} ring_features;

/// All altitudes of a stretch of the surface.
static inline fwl_area ring_area(fwl_kind kind, uint32_t flags, double x, double width) {
    return (fwl_area){.size = sizeof(fwl_area),
                      .flags = flags,
                      .kind = kind,
                      .x = x,
                      .y = -1e6,
                      .width = width,
                      .height = 2e6};
}

/// The caller frees the items.
static inline ring_features ring_list(const scene *opened, fwl_area area) {
    fwl_list list = {.size = sizeof list, .element_size = sizeof(fwl_feature)};
    fwl_error error;
    expect_ok(fwl_list_features(opened->context, &area, &list, &error), &error);
    list.capacity = list.count;
    list.elements = allocate(list.count, sizeof(fwl_feature));
    expect_ok(fwl_list_features(opened->context, &area, &list, &error), &error);
    assert_int_equal(list.count, list.capacity);
    return (ring_features){list.elements, list.count};
}

static inline double circumference_of(const scene *opened) {
    fwl_world_info info = {.size = sizeof info};
    assert_int_equal(fwl_world_get_info(opened->world, &info, NULL), FWL_OK);
    return info.circumference;
}

/// The features of the first lap.
static inline ring_features ring_lap(const scene *opened, fwl_kind kind) {
    return ring_list(opened, ring_area(kind, FWL_AREA_ANCHORED, 0, circumference_of(opened)));
}

/// @return One channel along altitude 0, which the caller frees.
static inline float *ring_row(const scene *opened, const char *channel, double x, double step,
                              size_t count) {
    return sample(opened, channel, grid_of(x, 0, step, (uint32_t)count, 1));
}

static inline void ring_reseed(scene *opened, uint64_t seed) {
    fwl_context_destroy(opened->context);
    fwl_world_destroy(opened->world);
    assert_int_equal(fwl_world_create(opened->recipe, seed, NULL, &opened->world, NULL), FWL_OK);
    assert_int_equal(fwl_context_create(opened->world, NULL, &opened->context, NULL), FWL_OK);
}

/// By the shorter way round.
static inline double ring_distance(double a, double b, double circumference) {
    return fabs(remainder(a - b, circumference));
}

#endif
