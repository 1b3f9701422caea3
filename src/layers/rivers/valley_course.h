// A node's course in a recipe with landforms.
#ifndef FWL_LAYERS_RIVERS_VALLEY_COURSE_H
#define FWL_LAYERS_RIVERS_VALLEY_COURSE_H

#include "layers/rivers/course.h"

/// The course has its node, that node's place, and its outflow. The node has a river or a lake.
void fwl_draw_valley_course(fwl_courses *courses, fwl_course *course);

#endif
