// Gathers a feature's description, contents and layout.
#include "cli/inspect/inspection.h"

#include "common/message.h"

#include <stdlib.h>
#include <string.h>

static bool describe(fwl_context *context, fwl_id id, inspection *info) {
    fwl_list list = {.elements = NULL};
    fwl_error error;
    fwl_status status = list_details(context, id, &info->feature, &list, &error);
    info->details = list.elements;
    if (status != FWL_OK) {
        return fail("%s", error.message);
    }
    if (info->feature.kind == FWL_KIND_RIVER) {
        info->course = reach_of(&list);
    }
    // The library's texts last only until the context's next call.
    for (; info->detail_count < list.count; info->detail_count++) {
        fwl_detail *detail = &info->details[info->detail_count];
        detail->text = strdup(detail->text);
        if (!detail->text) {
            return fail_out_of_memory();
        }
    }
    return true;
}

static bool fit_level(fwl_context *context, uint32_t level, inspection *info) {
    for (uint64_t i = 0; i < info->detail_count; i++) {
        const fwl_detail *shaft = &info->details[i];
        if (shaft->type == FWL_DETAIL_SHAFT && shaft->index + 1 == level) {
            info->plan.level = level;
            return layout_fit_mine(info->world, context, &info->feature, shaft, &info->plan);
        }
    }
    return fail("this %s has no shaft down to level %u",
                entry_name(info->world, info->feature.kind, info->feature.index), level);
}

bool inspection_create(const fwl_world *world, fwl_context *context, fwl_id id, uint32_t level,
                       inspection *info) {
    *info = (inspection){.world = world, .feature.size = sizeof info->feature};
    if (!describe(context, id, info)) {
        return false;
    }
    info->plan.level = info->feature.level;
    memcpy(info->plan.bounds, info->feature.bounds, sizeof info->plan.bounds);
    if (level > 0 && level != info->feature.level && !fit_level(context, level, info)) {
        return false;
    }
    return info->feature.kind == FWL_KIND_SEGMENT || info->feature.kind == FWL_KIND_RIVER ||
           info->feature.kind == FWL_KIND_ROAD || info->feature.kind == FWL_KIND_CAVE ||
           layout_read(world, context, &info->plan);
}

void inspection_destroy(inspection *info) {
    for (uint64_t i = 0; i < info->detail_count; i++) {
        free((void *)info->details[i].text);
    }
    free(info->details);
    free(info->plan.tiles);
    free(info->plan.symbols);
    free(info->plan.row_text);
}
