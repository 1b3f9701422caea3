// Lists features, their details, and the spans of bridges.
#include "render/feature_lists.h"

#include <stdlib.h>

/// Enough for most areas, which are then searched only once.
enum { FIRST_CAPACITY = 4096 };

/// Makes room for all that the last call counted, and as much again for the next.
static bool grow(fwl_list *list) {
    free(list->elements);
    list->elements =
        list->count <= SIZE_MAX / 2 ? calloc(2 * (size_t)list->count, list->element_size) : NULL;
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

static bool visit_spans_of(const fwl_list *list, const double bounds[4], span_visitor *visit,
                           void *user) {
    const fwl_detail *details = list->elements;
    bool ok = true;
    for (const fwl_detail *each = details; each < details + list->count; each++) {
        for (uint32_t i = 0; ok && each->type == FWL_DETAIL_BRIDGE && i < each->count; i++) {
            const fwl_detail *ends = &details[each->index + i];
            const double x = (ends[0].x + ends[1].x) / 2 - bounds[0];
            const double y = (ends[0].y + ends[1].y) / 2 - bounds[1];
            if (x >= 0 && y >= 0 && x < bounds[2] && y < bounds[3]) {
                ok = visit(user, ends);
            }
        }
    }
    return ok;
}

fwl_status visit_spans(fwl_context *context, const double bounds[4], span_visitor *visit,
                       void *user, fwl_error *error) {
    const fwl_area area = {.size = sizeof area,
                           .kind = FWL_KIND_ROAD,
                           .x = bounds[0],
                           .y = bounds[1],
                           .width = bounds[2],
                           .height = bounds[3]};
    fwl_list list = {.elements = NULL};
    fwl_list details = {.elements = NULL};
    fwl_status status = list_features(context, &area, &list, error);
    const fwl_feature *roads = list.elements;
    for (uint64_t i = 0; status == FWL_OK && i < list.count; i++) {
        status = list_details(context, roads[i].id, NULL, &details, error);
        if (status == FWL_OK && !visit_spans_of(&details, bounds, visit, user)) {
            status = render_out_of_memory(error);
        }
    }
    free(details.elements);
    free(list.elements);
    return status;
}
