// Listing, describing and locating features of any kind.
#ifndef FWL_QUERY_FEATURES_H
#define FWL_QUERY_FEATURES_H

#include "pipeline/nearest.h"

/// `area` is valid.
void fwl_list_area(fwl_context *context, const fwl_area *area, fwl_monitor *monitor,
                   fwl_list *list);

/// `details` may be NULL.
/// @return false if the world has no such feature.
bool fwl_describe_id(fwl_context *context, fwl_id id, fwl_feature *feature, fwl_list *details);

/// @return false if nothing of that name can be located, having offered the names that can.
bool fwl_find_target(const fwl_recipe *recipe, const char *name, fwl_speller *speller,
                     fwl_target *target);

/// @return FWL_OK, FWL_ERROR_CANCELLED, or FWL_ERROR_NOT_FOUND with the cause.
fwl_status fwl_locate_spawn(fwl_context *context, fwl_monitor *monitor, fwl_feature *found,
                            fwl_error *error);

#endif
