// A job's report, for people and as JSON.
#include "prompt/job.h"

#include "export/values.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

void note(json_t *list, const char *format, ...) {
    char sentence[600];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    json_t *added = check_alloc(json_of_text(sentence));
    bool is_new = true;
    for (size_t n = 0; n < json_array_size(list); n++) {
        is_new &= !json_equal(json_array_get(list, n), added);
    }
    if (is_new) {
        json_array_append(list, added);
    }
    json_decref(added);
}

bool add_check(prompt_job *job, const char *what, double asked, double measured, double tolerance,
               const char *unit) {
    const bool is_met = fabs(asked - measured) <= tolerance;
    json_array_append_new(
        job->checks,
        check_alloc(json_pack("{s:o, s:f, s:f, s:s, s:b}", "what", json_of_text(what), "asked",
                              round(asked * 100) / 100, "measured", round(measured * 100) / 100,
                              "unit", unit, "met", is_met)));
    return is_met;
}

void job_start(prompt_job *job) {
    json_t **lists[] = {&job->checks,      &job->retrieved, &job->used,
                        &job->corrections, &job->unknown,   &job->problems};
    for (size_t n = 0; n < sizeof lists / sizeof *lists; n++) {
        *lists[n] = check_alloc(json_array());
    }
}

void job_release(prompt_job *job) {
    json_t *values[] = {job->checks,  job->retrieved, job->used, job->corrections,
                        job->unknown, job->problems,  job->brief};
    for (size_t n = 0; n < sizeof values / sizeof(json_t *); n++) {
        json_decref(values[n]);
    }
    free(job->recipe.bytes);
}

static void print_list(FILE *stream, const char *title, const json_t *list, const char *separator) {
    for (size_t n = 0; n < json_array_size(list); n++) {
        fputs(n ? separator : title, stream);
        print_text(stream, json_string_value(json_array_get(list, n)));
    }
    fputs(json_array_size(list) ? "\n" : "", stream);
}

void print_report(FILE *stream, const prompt_job *job) {
    enum { NAME_COLUMNS = 34 };
    if (job->chat) {
        print_line(stream, "The model %s at %s answered in %d round%s.",
                   job->chat->model ? job->chat->model : "served", job->chat->http.shown,
                   job->rounds, job->rounds == 1 ? "" : "s");
    } else {
        print_line(stream, "No model was used: this is from retrieval and simple reading.");
    }
    print_list(stream, "Not understood, so left out:\n  ", job->unknown, "\n  ");
    if (json_array_size(job->checks) > 0) {
        fprintf(stream, "\n%*s %10s %10s\n", NAME_COLUMNS, "", "asked", "measured");
    }
    for (size_t n = 0; n < json_array_size(job->checks); n++) {
        const json_t *row = json_array_get(job->checks, n);
        const char *unit = json_string_value(json_object_get(row, "unit"));
        print_padded(stream, json_string_value(json_object_get(row, "what")), NAME_COLUMNS);
        fprintf(stream, " %9.1f%1s %9.1f%s%s\n", json_number_value(json_object_get(row, "asked")),
                unit, json_number_value(json_object_get(row, "measured")), unit,
                json_is_true(json_object_get(row, "met")) ? "" : "  not met");
    }
    fputc('\n', stream);
    print_list(stream, "Pieces shown to the model: ", job->retrieved, ", ");
    print_list(stream, "Pieces used: ", job->used, ", ");
    print_list(stream, "Corrected by calculation:\n  ", job->corrections, "\n  ");
    print_list(stream, "Not done:\n  ", job->problems, "\n  ");
}

json_t *json_of_report(const prompt_job *job) {
    return json_pack("{s:b, s:i, s:O, s:O, s:O, s:O, s:O, s:O, s:O?}", "model_used",
                     job->chat != NULL, "rounds", job->rounds, "checks", job->checks, "retrieved",
                     job->retrieved, "pieces", job->used, "corrections", job->corrections,
                     "not_understood", job->unknown, "not_done", job->problems, "brief",
                     job->brief);
}
