// A river's reaches, and roads, for the exporters and the commands alike.
#ifndef FARWOLD_EXPORT_FEATURES_H
#define FARWOLD_EXPORT_FEATURES_H

#include "export/values.h"
#include "render/feature_lists.h"

/// A reach's middle line, from upstream, and what it runs into.
typedef struct reach {
    const fwl_detail *points;
    const fwl_detail *outlet; ///< Just after the last point.
} reach;

/// `details` are those of a reach.
static inline reach reach_of(const fwl_list *details) {
    const fwl_detail *points = details->elements;
    return (reach){points, points + details->count - 1};
}

/// The mean over its points.
double reach_width(reach course);

/// The id of the reach that it joins, or "sea" or "lake".
id_text reach_into(reach course);

/// `{"width", "flow", "into", "points", "widths"}`.
json_t *json_of_reach(reach course);

/// `{"width", "from", "to", "points", "bridges"}`, from the details of a road.
json_t *json_of_road(const fwl_detail *details, uint64_t count);

#endif
