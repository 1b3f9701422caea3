// Finds and measures the segments of a ring.
#include "cli/ring.h"

#include "common/message.h"

#include <math.h>

enum { TYPICAL_PROBES = 16 };

double circumference_of(const fwl_world *world) {
    fwl_world_info info = {.size = sizeof info};
    fwl_world_get_info(world, &info, NULL);
    return info.circumference;
}

fwl_area whole_ring(const fwl_world *world, fwl_kind kind) {
    return (fwl_area){.size = sizeof(fwl_area),
                      .flags = FWL_AREA_ANCHORED,
                      .kind = kind,
                      .y = -FWL_MAX_COORDINATE,
                      .width = circumference_of(world),
                      .height = 2 * FWL_MAX_COORDINATE};
}

bool segment_at(fwl_context *context, double x, fwl_feature *segment) {
    fwl_area area = {
        .size = sizeof area, .kind = FWL_KIND_SEGMENT, .x = x, .width = FWL_MIN_STEP, .height = 1};
    fwl_list list = {
        .size = sizeof list, .element_size = sizeof *segment, .elements = segment, .capacity = 1};
    fwl_error error;
    return fwl_list_features(context, &area, &list, &error) == FWL_OK || fail("%s", error.message);
}

bool typical_segment_length(const fwl_world *world, double *length) {
    fwl_context *context = NULL;
    fwl_error error;
    bool ok =
        fwl_context_create(world, NULL, &context, &error) == FWL_OK || fail("%s", error.message);
    *length = 0;
    for (int i = 0; ok && i < TYPICAL_PROBES; i++) {
        fwl_feature segment = {.size = sizeof segment};
        ok = segment_at(context, floor(circumference_of(world) * i / TYPICAL_PROBES), &segment);
        *length += segment.bounds[2] / TYPICAL_PROBES;
    }
    fwl_context_destroy(context);
    return ok;
}
