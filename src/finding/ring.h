// Features on a ring: listing, describing and locating its segments and resources.
#ifndef FWL_FINDING_RING_H
#define FWL_FINDING_RING_H

#include "finding/contents.h"

/// `x` is the column's start in fixed point, in the lap that was asked for.
typedef void fwl_column_visitor(void *user, const fwl_column *column, int64_t x);

/// Visits the columns that start from `first` up to `end`, which are in fixed point.
void fwl_visit_columns(fwl_context *context, int64_t first, int64_t end, uint32_t wanted,
                       fwl_watch *watch, fwl_column_visitor *visit, void *user);

void fwl_list_ring_area(fwl_context *context, const fwl_area *area, fwl_watch *watch,
                        fwl_list *list);

bool fwl_describe_on_ring(fwl_context *context, fwl_id id, fwl_feature *feature, fwl_list *details);

/// Its target may also be the spawn.
bool fwl_hunt_on_ring(fwl_hunt *hunt);

#endif
