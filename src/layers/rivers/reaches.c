// Listing and describing reaches.
#include "layers/rivers/reaches.h"

#include "layers/rivers/carve.h"
#include "pipeline/nearest.h"

static bool is_reach(const fwl_course *course) {
    return course && course->count == FWL_COURSE_POINTS;
}

/// As the kernel adds them.
static float water_height(const fwl_world *world, const fwl_course_point *point) {
    return point->surface + (float)world->recipe->info.sea_level;
}

static fwl_region bounds_of(const fwl_course *course) {
    fwl_region box = {0, 0, 0, 0};
    for (const fwl_course_point *point = course->points; point < course->points + course->count;
         point++) {
        const double half = point->half_width;
        box = (fwl_region){fwl_min_i64(box.west, (int64_t)floor(point->x - half)),
                           fwl_min_i64(box.south, (int64_t)floor(point->y - half)),
                           fwl_max_i64(box.east, (int64_t)floor(point->x + half) + 1),
                           fwl_max_i64(box.north, (int64_t)floor(point->y + half) + 1)};
    }
    return (fwl_region){course->x + box.west, course->y + box.south, course->x + box.east,
                        course->y + box.north};
}

static fwl_courses *courses_of(const fwl_context *context) {
    return &((fwl_rivers *)fwl_context_state(context, &fwl_rivers_layer))->courses;
}

/// An id holds the node's place, from which meanders may have moved the reach's start.
static fwl_id reach_id(const fwl_context *context, fwl_node node) {
    fwl_network *network = &courses_of(context)->network;
    const fwl_vector place = fwl_place_of(network, node);
    return fwl_make_id(network->plan->stream, (int64_t)place.x, (int64_t)place.y, 0);
}

static fwl_feature reach_feature(const fwl_context *context, const fwl_course *course) {
    fwl_feature feature =
        fwl_feature_at(FWL_KIND_RIVER, 0, course->x, course->y, bounds_of(course));
    feature.id = reach_id(context, course->node);
    feature.height = water_height(context->world, course->points);
    feature.depth = course->depth;
    return feature;
}

typedef void reach_visitor(void *user, const fwl_feature *reach);

/// Visits the reaches whose bounds touch a region, or with `anchored` those that start in it.
static void visit_reaches(fwl_context *context, fwl_region region, bool anchored,
                          fwl_monitor *monitor, reach_visitor *visit, void *user) {
    fwl_courses *courses = courses_of(context);
    // Patch by patch, since a row of a wide area would outrun the caches.
    const fwl_region nodes = fwl_nodes_near(courses->network.plan, region);
    const int64_t columns = nodes.east - nodes.west;
    for (int64_t south = nodes.south; south < nodes.north; south += FWL_NEIGHBOURHOOD_SIDE) {
        const int64_t north = fwl_min_i64(south + FWL_NEIGHBOURHOOD_SIDE, nodes.north);
        for (int64_t column = nodes.west; column < nodes.east; column++) {
            const double rows_done =
                (double)(south - nodes.south) +
                (double)(north - south) * (double)(column - nodes.west) / (double)columns;
            for (int64_t row = south; row < north; row++) {
                if (!fwl_poll(monitor, rows_done / (double)(nodes.north - nodes.south))) {
                    return;
                }
                const fwl_course *course =
                    fwl_course_near(courses, (fwl_node){column, row}, region);
                if (is_reach(course) &&
                    (anchored ? fwl_region_holds(region, course->x, course->y)
                              : fwl_regions_overlap(region, bounds_of(course)))) {
                    const fwl_feature reach = reach_feature(context, course);
                    visit(user, &reach);
                }
            }
        }
    }
}

static void list_course(fwl_context *context, const fwl_course *course, fwl_list *details) {
    const fwl_world *world = context->world;
    fwl_detail detail = fwl_detail_at(FWL_DETAIL_POINT, 0, 0, 0);
    for (const fwl_course_point *point = course->points; point < course->points + course->count;
         point++) {
        detail.index = (uint32_t)(point - course->points);
        detail.x = (double)course->x + point->x;
        detail.y = (double)course->y + point->y;
        detail.height = water_height(world, point);
        detail.width = 2 * point->half_width;
        detail.flow = course->flow;
        fwl_append(details, &detail, sizeof detail);
    }
    const fwl_node next = fwl_neighbour(course->node, course->outflow);
    const uint32_t onward = fwl_drain_at(&courses_of(context)->network, next)->outflow;
    detail.type = FWL_DETAIL_OUTLET;
    detail.index = onward == FWL_IS_SEA    ? FWL_OUTLET_SEA
                   : onward == FWL_IS_LAKE ? FWL_OUTLET_LAKE
                                           : FWL_OUTLET_RIVER;
    if (detail.index == FWL_OUTLET_RIVER) {
        detail.target = reach_id(context, next);
    }
    fwl_append(details, &detail, sizeof detail);
}

static bool describe(fwl_context *context, fwl_id id, fwl_feature *feature, fwl_list *details) {
    const fwl_river_plan *plan = courses_of(context)->network.plan;
    const fwl_id_parts parts = fwl_split_id(id);
    // A reach that touches the world may start just outside it.
    const fwl_region world =
        fwl_grow_region(FWL_WHOLE_WORLD, FWL_PATCH_SIDE * (int64_t)plan->spacing);
    if (parts.tag != fwl_tag_of(plan->stream) || parts.level != 0 ||
        !fwl_region_holds(world, parts.x, parts.y)) {
        return false;
    }
    const fwl_node node = fwl_node_at(plan, parts.x, parts.y);
    const fwl_vector place = fwl_place_of(&courses_of(context)->network, node);
    const fwl_course *course =
        fwl_course_near(courses_of(context), node, fwl_tile_region(parts.x, parts.y));
    if (!is_reach(course) || (int64_t)place.x != parts.x || (int64_t)place.y != parts.y) {
        return false;
    }
    *feature = reach_feature(context, course);
    list_course(context, course, details);
    return true;
}

static void list_reach(void *list, const fwl_feature *reach) {
    fwl_append(list, reach, sizeof *reach);
}

static void list_area(fwl_context *context, const fwl_area *area, fwl_monitor *monitor,
                      fwl_list *list) {
    fwl_region region;
    if (area->level == 0 && fwl_region_of_area(area, &region)) {
        visit_reaches(context, region, area->flags & FWL_AREA_ANCHORED, monitor, list_reach, list);
    }
}

static void consider_reach(void *search, const fwl_feature *reach) {
    if (fwl_is_nearer(search, (int64_t)reach->x, (int64_t)reach->y)) {
        fwl_take_nearest(search, *reach);
    }
}

static void search_cell(fwl_nearest *search, fwl_region cell) {
    visit_reaches(search->context, cell, true, &(fwl_monitor){0}, consider_reach, search);
}

static void locate(fwl_nearest *search) {
    fwl_search_cells(search,
                     FWL_PATCH_SIDE * (int64_t)courses_of(search->context)->network.plan->spacing,
                     search_cell);
}

const fwl_feature_type fwl_reach_features[] = {{FWL_KIND_RIVER, .is_listed_on_request = true,
                                                .list = list_area, .describe = describe,
                                                .locate = locate},
                                               {0}};
