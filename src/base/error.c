// Filling in the caller's fwl_error.
#include "base/error.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_FILE_NAME = 480 };

fwl_status fwl_fail(fwl_error *error, fwl_status status, const char *format, ...) {
    if (error) {
        memset(error, 0, sizeof *error);
        error->status = status;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->cause, sizeof error->cause, format, arguments);
        va_end(arguments);
        fwl_compose_message(error, NULL);
    }
    return status;
}

fwl_status fwl_fail_memory(fwl_error *error, const char *wanted_for) {
    return fwl_fail(error, FWL_ERROR_MEMORY, "out of memory for %s", wanted_for);
}

void fwl_compose_message(fwl_error *error, const char *file_name) {
    fwl_make_printable(error->path);
    fwl_make_printable(error->cause);
    if (!file_name) {
        snprintf(error->message, sizeof error->message, "%s", error->cause);
        return;
    }
    snprintf(error->message, sizeof error->message, "%.*s:%u:%u: %s%s%s", LONGEST_FILE_NAME,
             file_name, (unsigned)error->line, (unsigned)error->column, error->path,
             error->path[0] ? ": " : "", error->cause);
    fwl_make_printable(error->message);
}

fwl_status fwl_fail_cancelled(fwl_error *error) {
    return fwl_fail(error, FWL_ERROR_CANCELLED, "the caller cancelled the call");
}
