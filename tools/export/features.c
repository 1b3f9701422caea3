// Lists features and their details, and turns those of a reach into numbers, text and JSON.
#include "export/features.h"

#include <stdlib.h>

/// Enough for most areas, which are then searched only once.
enum { FIRST_CAPACITY = 4096 };

/// Makes room for all that the last call counted, and as much again for the next.
static bool grow(fwl_list *list) {
    free(list->elements);
    list->elements = calloc(2 * list->count, list->element_size);
    list->capacity = list->elements ? 2 * list->count : 0;
    return list->elements != NULL;
}

fwl_status list_features(fwl_context *context, const fwl_area *area, fwl_list *list,
                         fwl_error *error) {
    list->size = sizeof *list;
    list->element_size = sizeof(fwl_feature);
    list->count = 0;
    if (area->width <= 0 || area->height <= 0) {
        return FWL_OK;
    }
    if (list->capacity == 0) {
        list->elements = malloc(FIRST_CAPACITY * sizeof(fwl_feature));
        list->capacity = list->elements ? FIRST_CAPACITY : 0;
    }
    fwl_status status = fwl_list_features(context, area, list, error);
    if (status != FWL_OK || list->count <= list->capacity) {
        return status;
    }
    return grow(list) ? fwl_list_features(context, area, list, error) : render_out_of_memory(error);
}

fwl_status list_details(fwl_context *context, fwl_id id, fwl_feature *feature, fwl_list *list,
                        fwl_error *error) {
    fwl_feature unused = {.size = sizeof unused};
    feature = feature ? feature : &unused;
    list->size = sizeof *list;
    list->element_size = sizeof(fwl_detail);
    fwl_status status = fwl_describe(context, &id, feature, list, error);
    if (status != FWL_OK || list->count <= list->capacity) {
        return status;
    }
    return grow(list) ? fwl_describe(context, &id, feature, list, error)
                      : render_out_of_memory(error);
}

double reach_width(reach course) {
    double sum = 0;
    for (const fwl_detail *point = course.points; point < course.outlet; point++) {
        sum += point->width;
    }
    return sum / (double)(course.outlet - course.points);
}

id_text reach_into(reach course) {
    if (course.outlet->index == FWL_OUTLET_RIVER) {
        return id_to_text(course.outlet->target);
    }
    return course.outlet->index == FWL_OUTLET_SEA ? (id_text){"sea"} : (id_text){"lake"};
}

static json_t *json_of_point(const fwl_detail *point) {
    return json_pack("[ooo]", json_of_number(point->x), json_of_number(point->y),
                     json_of_number(point->height));
}

json_t *json_of_reach(reach course) {
    json_t *points = json_array();
    json_t *widths = json_array();
    for (const fwl_detail *point = course.points; point < course.outlet; point++) {
        points = json_with_element(points, json_of_point(point));
        widths = json_with_element(widths, json_of_number(point->width));
    }
    return json_pack("{so so ss so so}", "width", json_of_number(reach_width(course)), "flow",
                     json_of_number(course.outlet->flow), "into", reach_into(course).digits,
                     "points", points, "widths", widths);
}

json_t *json_of_road(const fwl_detail *details, uint64_t count) {
    json_t *points = json_array();
    json_t *bridges = json_array();
    const fwl_detail *to = details;
    for (const fwl_detail *each = details; each < details + count; each++) {
        if (each->type == FWL_DETAIL_POINT) {
            points = json_with_element(points, json_of_point(each));
        } else if (each->type == FWL_DETAIL_BRIDGE) {
            bridges = json_with_element(bridges, json_pack("[II]", (json_int_t)each->index,
                                                           (json_int_t)each->index + each->count));
        } else {
            to = each;
        }
    }
    return json_pack("{so ss ss so so}", "width", json_of_number(details->width), "from",
                     id_to_text(to[-1].target).digits, "to", id_to_text(to->target).digits,
                     "points", points, "bridges", bridges);
}
