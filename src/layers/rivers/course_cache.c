// Drawing each course when it is first wanted.
#include "layers/rivers/course_cache.h"

#include "kernels/river_types.h"
#include "layers/rivers/meanders.h"
#include "layers/rivers/valley_course.h"
#include "pipeline/context.h"

enum { FEWEST_COURSES = 256 };

void fwl_courses_create(fwl_courses *courses, fwl_arena *arena, fwl_sampler *sampler) {
    fwl_network_create(&courses->network, arena, sampler);
    fwl_patch_cache_create(&courses->cache, &sampler->context->cache, "river courses",
                           sizeof(fwl_course), FEWEST_COURSES);
    if (courses->network.plan->has_valleys) {
        fwl_meanders_create(courses, &sampler->context->cache);
    }
}

static bool may_come_near(fwl_network *network, fwl_node node, uint32_t outflow,
                          fwl_region region) {
    const fwl_river_plan *plan = network->plan;
    const double bulge = plan->has_valleys ? FWL_VALLEY_BULGE * plan->spacing
                                           : FWL_COURSE_STRAY * plan->spacing +
                                                 FWL_RIVER_FLOOR / 2 * plan->width.high + 1;
    const fwl_vector a = fwl_place_of(network, node);
    const fwl_vector b = fwl_place_of(network, fwl_neighbour(node, outflow));
    return fwl_min(a.x, b.x) - bulge < (double)region.east &&
           fwl_max(a.x, b.x) + bulge >= (double)region.west &&
           fwl_min(a.y, b.y) - bulge < (double)region.north &&
           fwl_max(a.y, b.y) + bulge >= (double)region.south;
}

const fwl_course *fwl_course_near(fwl_courses *courses, fwl_node node, fwl_region region) {
    fwl_network *network = &courses->network;
    const fwl_drain drain = *fwl_drain_at(network, node);
    const bool is_still = drain.outflow == FWL_IS_LAKE;
    const bool is_dry = drain.catchment.flow > 0 && drain.catchment.flow < network->shown_flow;
    const bool is_flooded = is_still || drain.role == FWL_IN_LAKE;
    if (!is_flooded && (drain.outflow == FWL_IS_SEA || is_dry)) {
        return NULL;
    }
    if ((!is_still && !may_come_near(network, node, drain.outflow, region)) ||
        (!is_flooded && fwl_catchment_of(network, node).flow < network->shown_flow)) {
        return NULL;
    }
    bool is_new = false;
    fwl_course *course =
        fwl_fetch_patch(&courses->cache, network->plan->coarseness, node.column, node.row, &is_new);
    if (!is_new) {
        return course;
    }
    const fwl_vector place = fwl_place_of(network, node);
    *course = (fwl_course){
        .node = node, .x = (int64_t)place.x, .y = (int64_t)place.y, .outflow = drain.outflow};
    if (network->plan->has_valleys) {
        fwl_draw_valley_course(courses, course);
    } else {
        fwl_draw_course(network, course);
    }
    return course;
}
