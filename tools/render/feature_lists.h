// Features and their details, in lists that grow as they must.
#ifndef FARWOLD_RENDER_FEATURE_LISTS_H
#define FARWOLD_RENDER_FEATURE_LISTS_H

#include "render/world.h"

/// `list` starts zeroed, grows, and can be used again. Free its elements.
fwl_status list_features(fwl_context *context, const fwl_area *area, fwl_list *list,
                         fwl_error *error);

/// The same for the details of one feature. `feature` may be NULL.
fwl_status list_details(fwl_context *context, fwl_id id, fwl_feature *feature, fwl_list *list,
                        fwl_error *error);

/// A span runs straight from one point of a road to the next. @return false if memory ran out.
typedef bool span_visitor(void *user, const fwl_detail ends[2]);

/// Visits each span of a bridge whose middle is in `bounds`.
fwl_status visit_spans(fwl_context *context, const double bounds[4], span_visitor *visit,
                       void *user, fwl_error *error);

#endif
