// A job's report, for people and as JSON.
#include "prompt/job.h"

#include "export/values.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const char UNDONE[] = "undone with the part that was missed";

/// It owns `added`.
static void append_if_new(json_t *list, json_t *added) {
    bool is_new = true;
    for (size_t n = 0; n < json_array_size(list); n++) {
        is_new &= !json_equal(json_array_get(list, n), added);
    }
    if (is_new) {
        json_array_append(list, added);
    }
    json_decref(added);
}

void note(json_t *list, const char *format, ...) {
    char sentence[600];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    append_if_new(list, check_alloc(json_of_text(sentence)));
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

static json_t *json_of_part(const char *words, const char *claim, part_status status,
                            const char *measured) {
    static const char *const statuses[] = {"met", "missed", "not understood"};
    return check_alloc(json_pack("{s:o, s:o, s:s, s:o}", "words", json_of_text(words), "claim",
                                 json_of_text(claim), "status", statuses[status], "measured",
                                 json_of_text(measured)));
}

void report_part(prompt_job *job, const char *words, const char *claim, part_status status,
                 const char *measured) {
    append_if_new(job->parts, json_of_part(words, claim, status, measured));
    if (status == PART_MISSED) {
        note(job->problems, "\"%s\": %s", words, measured);
    }
}

void withdraw_parts(prompt_job *job, size_t first) {
    for (size_t n = first; n < json_array_size(job->parts); n++) {
        json_t *part = json_array_get(job->parts, n);
        if (strcmp(json_string_value(json_object_get(part, "status")), "met") == 0) {
            json_object_set_new(part, "status", json_string("missed"));
            json_object_set_new(part, "measured", json_string(UNDONE));
            note(job->problems, "\"%s\": %s", json_string_value(json_object_get(part, "words")),
                 UNDONE);
        }
    }
}

/// @return The job's parts and then what was not understood, to be released.
static json_t *list_parts(const prompt_job *job) {
    json_t *parts = check_alloc(json_copy(job->parts));
    for (size_t n = 0; n < json_array_size(job->unknown); n++) {
        json_array_append_new(parts,
                              json_of_part(json_string_value(json_array_get(job->unknown, n)), "",
                                           PART_NOT_UNDERSTOOD, ""));
    }
    return parts;
}

void job_start(prompt_job *job) {
    job->sizes = check_alloc(json_object());
    json_t **lists[] = {&job->checks,  &job->retrieved, &job->used, &job->corrections,
                        &job->unknown, &job->problems,  &job->parts};
    for (size_t n = 0; n < sizeof lists / sizeof *lists; n++) {
        *lists[n] = check_alloc(json_array());
    }
}

void job_release(prompt_job *job) {
    json_t *values[] = {job->checks,   job->retrieved, job->used,  job->corrections, job->unknown,
                        job->problems, job->brief,     job->parts, job->sizes};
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

static void print_parts(FILE *stream, const prompt_job *job) {
    enum { STATUS_COLUMNS = 16 };
    json_t *parts = list_parts(job);
    for (size_t n = 0; n < json_array_size(parts); n++) {
        const char *status = NULL;
        const char *words = NULL;
        const char *claim = NULL;
        const char *measured = NULL;
        json_unpack(json_array_get(parts, n), "{s:s, s:s, s:s, s:s}", "status", &status, "words",
                    &words, "claim", &claim, "measured", &measured);
        print_padded(stream, status, STATUS_COLUMNS);
        print_line(stream, "\"%s\"%s%s%s%s", words, claim[0] ? " as " : "", claim,
                   measured[0] ? ": " : "", measured);
    }
    json_decref(parts);
}

void print_report(FILE *stream, const prompt_job *job) {
    if (job->chat) {
        print_line(stream, "The model %s at %s answered in %d round%s.",
                   job->chat->model ? job->chat->model : "served", job->chat->http.shown,
                   job->rounds, job->rounds == 1 ? "" : "s");
    } else {
        print_line(stream, "No model was used: this is from retrieval and simple reading.");
    }
    fputc('\n', stream);
    print_parts(stream, job);
    fputc('\n', stream);
    if (job->area[2] > 0) {
        fprintf(stream, "Area: %.0f,%.0f,%.0f,%.0f\n", job->area[0], job->area[1], job->area[2],
                job->area[3]);
    }
    print_list(stream, "Pieces shown to the model: ", job->retrieved, ", ");
    print_list(stream, "Pieces used: ", job->used, ", ");
    print_list(stream, "Corrected by calculation:\n  ", job->corrections, "\n  ");
}

json_t *json_of_report(const prompt_job *job) {
    return json_pack("{s:b, s:i, s:O, s:O, s:O, s:O, s:O, s:O, s:O?, s:o, s:[ffff]}", "model_used",
                     job->chat != NULL, "rounds", job->rounds, "checks", job->checks, "retrieved",
                     job->retrieved, "pieces", job->used, "corrections", job->corrections,
                     "not_understood", job->unknown, "not_done", job->problems, "brief", job->brief,
                     "parts", list_parts(job), "area", job->area[0], job->area[1], job->area[2],
                     job->area[3]);
}
