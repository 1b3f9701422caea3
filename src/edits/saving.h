// Regions of edits as bytes. docs/edits.md gives the format.
#ifndef FWL_EDITS_SAVING_H
#define FWL_EDITS_SAVING_H

#include "edits/tree.h"

/// Whether any edit can reach it.
bool fwl_is_valid_region(int64_t column, int64_t row);

/// All regions if `region` is NULL. With no `buffer`, it only measures.
/// @return How many bytes they take.
uint64_t fwl_save_regions(const fwl_edits *edits, const fwl_edit_region *region, void *buffer);

/// Sets `changed` to the bounds of the regions, in fixed point. On failure nothing changes.
fwl_status fwl_load_regions(fwl_edits *edits, const void *data, size_t bytes, fwl_region *changed,
                            fwl_error *error);

#endif
