// Gathers a feature's description, contents and layout.
#include "cli/inspect/dossier.h"

#include "common/message.h"

#include <stdlib.h>
#include <string.h>

static bool describe(fwl_context *context, fwl_id id, dossier *file) {
    fwl_list list = {.elements = NULL};
    fwl_error error;
    fwl_status status = list_details(context, id, &file->feature, &list, &error);
    file->details = list.elements;
    if (status != FWL_OK) {
        return fail("%s", error.message);
    }
    if (file->feature.kind == FWL_KIND_RIVER) {
        file->course = reach_of(&list);
    }
    // The library's texts last only until the context's next call.
    for (; file->detail_count < list.count; file->detail_count++) {
        fwl_detail *detail = &file->details[file->detail_count];
        detail->text = strdup(detail->text);
        if (!detail->text) {
            return fail_out_of_memory();
        }
    }
    return true;
}

static bool fit_level(fwl_context *context, uint32_t level, dossier *file) {
    for (uint64_t i = 0; i < file->detail_count; i++) {
        const fwl_detail *shaft = &file->details[i];
        if (shaft->type == FWL_DETAIL_SHAFT && shaft->index + 1 == level) {
            file->plan.level = level;
            return layout_fit_mine(file->world, context, &file->feature, shaft, &file->plan);
        }
    }
    return fail("this %s has no shaft down to level %u",
                entry_name(file->world, file->feature.kind, file->feature.index), level);
}

bool dossier_gather(const fwl_world *world, fwl_context *context, fwl_id id, uint32_t level,
                    dossier *file) {
    *file = (dossier){.world = world, .feature.size = sizeof file->feature};
    if (!describe(context, id, file)) {
        return false;
    }
    file->plan.level = file->feature.level;
    memcpy(file->plan.bounds, file->feature.bounds, sizeof file->plan.bounds);
    if (level > 0 && level != file->feature.level && !fit_level(context, level, file)) {
        return false;
    }
    return file->feature.kind == FWL_KIND_SEGMENT || file->feature.kind == FWL_KIND_RIVER ||
           layout_read(world, context, &file->plan);
}

void dossier_release(dossier *file) {
    for (uint64_t i = 0; i < file->detail_count; i++) {
        free((void *)file->details[i].text);
    }
    free(file->details);
    free(file->plan.tiles);
    free(file->plan.symbols);
    free(file->plan.row_text);
}
