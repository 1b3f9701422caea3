// Which resources and crafts are within reach of what a circle holds.
#ifndef FWL_QUERY_SURVEY_H
#define FWL_QUERY_SURVEY_H

#include "pipeline/features.h"

#define FWL_LARGEST_RADIUS 65536.0

/// Lists a fwl_tally for every resource, structure and item.
/// @return false if memory ran out.
bool fwl_survey_circle(const fwl_circle *circle, fwl_list *tallies);

#endif
