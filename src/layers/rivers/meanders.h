// With landforms, rivers wind over their valleys' floors in bends that may span several reaches.
#ifndef FWL_LAYERS_RIVERS_MEANDERS_H
#define FWL_LAYERS_RIVERS_MEANDERS_H

#include "layers/rivers/course.h"

void fwl_meanders_create(fwl_courses *courses, fwl_cache *cache);

/// Sets the course's place and its points'. Its node must have a river.
void fwl_draw_meanders(fwl_courses *courses, fwl_course *course);

#endif
