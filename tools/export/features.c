// Turns the details of a reach or a road into numbers, text and JSON.
#include "export/features.h"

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
