// Filling in the caller's fwl_error.
#ifndef FWL_BASE_ERROR_H
#define FWL_BASE_ERROR_H

#include <farwold/farwold.h>

/// Records a failure that has no place in a recipe. `error` may be NULL.
/// @return `status`.
fwl_status fwl_fail(fwl_error *error, fwl_status status, const char *format, ...);

/// @return FWL_ERROR_MEMORY.
fwl_status fwl_fail_memory(fwl_error *error, const char *wanted_for);

/// @return FWL_ERROR_CANCELLED.
fwl_status fwl_fail_cancelled(fwl_error *error);

/// Makes `error->message` from the other fields, and makes them all safe to print.
void fwl_compose_message(fwl_error *error, const char *file_name);

#endif
