// Reporting errors and warnings at a place in a recipe.
#include "recipe/diagnostics.h"

#include "base/error.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

static void write_path(fwl_writer *writer, const fwl_json *value) {
    if (!value || !value->parent) {
        return;
    }
    write_path(writer, value->parent);
    if (value->parent->type == FWL_JSON_ARRAY) {
        fwl_write(writer, "[%u]", (unsigned)value->index);
    } else {
        fwl_write(writer, "%s%s", writer->length ? "." : "", value->key);
    }
}

static void deliver(fwl_reader *reader, const fwl_json *value, fwl_error *finding) {
    fwl_writer path = {finding->path, sizeof finding->path, 0};
    write_path(&path, value);
    const fwl_recipe_options *options = reader->options;
    fwl_compose_message(finding, options->file_name ? options->file_name : "recipe");
    if (options->report) {
        options->report(options->report_user, finding);
    }
}

bool fwl_reject_at(fwl_reader *reader, const fwl_json *value, fwl_place place, const char *format,
                   ...) {
    if (fwl_reader_starved(reader) || ++reader->error_count > FWL_MOST_ERRORS_REPORTED) {
        return false;
    }
    fwl_error finding = {.status = FWL_ERROR_RECIPE, .line = place.line, .column = place.column};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding.cause, sizeof finding.cause, format, arguments);
    va_end(arguments);
    deliver(reader, value, &finding);
    if (reader->error && reader->error_count == 1) {
        *reader->error = finding;
    }
    return false;
}

void fwl_warn(fwl_reader *reader, const fwl_json *value, const char *format, ...) {
    const fwl_place place = value->key ? value->key_place : value->place;
    fwl_error finding = {.status = FWL_OK, .line = place.line, .column = place.column};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding.cause, sizeof finding.cause, format, arguments);
    va_end(arguments);
    deliver(reader, value, &finding);
}
