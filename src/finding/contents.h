// What a feature holds: loot, fragments of the history, bearings and shafts.
#ifndef FWL_FINDING_CONTENTS_H
#define FWL_FINDING_CONTENTS_H

#include "finding/nearest.h"

typedef void fwl_detail_visitor(void *user, const fwl_detail *detail);

/// Visits each container of a site that stands, and after it its loot.
void fwl_visit_loot(fwl_context *context, const fwl_site *site, fwl_detail_visitor *visit,
                    void *user);

/// Lists the site's fragments and bearings, whose texts go in the context's notes.
void fwl_list_notes(fwl_context *context, const fwl_site *site, fwl_list *details);

void fwl_list_yields(const fwl_world *world, const fwl_feature *resource, fwl_list *details);

/// On a plane.
/// @return false if the world has no such feature.
bool fwl_describe_id(fwl_context *context, fwl_id id, fwl_feature *feature, fwl_list *details);

static inline fwl_detail fwl_detail_at(fwl_detail_type type, uint32_t index, int64_t x, int64_t y) {
    return (fwl_detail){.size = sizeof(fwl_detail),
                        .type = type,
                        .index = index,
                        .x = (double)x,
                        .y = (double)y,
                        .text = ""};
}

#endif
