// Checking the numbers that planners and meshers are given.
#ifndef FWL_MESH_OPTIONS_H
#define FWL_MESH_OPTIONS_H

#include "api/arguments.h"
#include "base/number.h"

enum { FWL_USUAL_QUADS = 64, FWL_MOST_QUADS = 1024 };

static inline fwl_status fwl_check_within(const char *name, double value, double least, double most,
                                          fwl_error *error) {
    if (value >= least && value <= most) {
        return FWL_OK;
    }
    return fwl_fail(error, FWL_ERROR_ARGUMENT, "%s is %s; it must be from %s to %s", name,
                    fwl_format_number(value).text, fwl_format_number(least).text,
                    fwl_format_number(most).text);
}

/// Gives an option of 0 its default, and checks it.
static inline fwl_status fwl_settle_option(const char *name, double *value, double usual,
                                           double least, double most, fwl_error *error) {
    *value = *value == 0 ? usual : *value;
    return fwl_check_within(name, *value, least, most, error);
}

#endif
