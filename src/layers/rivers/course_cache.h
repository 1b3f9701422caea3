// The courses near a place, with or without landforms.
#ifndef FWL_LAYERS_RIVERS_COURSE_CACHE_H
#define FWL_LAYERS_RIVERS_COURSE_CACHE_H

#include "layers/rivers/course.h"

void fwl_courses_create(fwl_courses *courses, fwl_arena *arena, fwl_sampler *sampler);

/// @return The node's course, valid until the next call; NULL if it has none, or if it cannot come
/// near the region, which is in whole units.
const fwl_course *fwl_course_near(fwl_courses *courses, fwl_node node, fwl_region region);

#endif
