// One run of `farwold prompt`: what it is given, and what it reports.
#ifndef FARWOLD_PROMPT_JOB_H
#define FARWOLD_PROMPT_JOB_H

#include "prompt/endpoint.h"
#include "prompt/intent.h"

typedef struct prompt_job {
    const char *request;
    const library *pieces;
    const endpoint *chat;       ///< NULL if no model is used.
    const endpoint *embeddings; ///< May be NULL.
    uint64_t seed;              ///< Of the world on which parts are measured.
    bool shows_pieces;          ///< To the model.

    bool has_failed; ///< A step that goes on regardless has said why.
    int rounds;
    text recipe;
    // Lists for the report.
    json_t *checks, *retrieved, *used, *corrections, *unknown, *problems, *parts;
    json_t *sizes;  ///< By the name of each formation, its area in samples and its height or depth.
    json_t *brief;  ///< NULL until there is one.
    double area[4]; ///< What holds all that was asked for: x, y, width, height.
    bool is_ring, has_roads, has_site;
    double site[2];         ///< Of the settlement nearest to the middle.
    double eye[3], heading; ///< Of a view of it: x, y and the height over the ground; in degrees.
} prompt_job;

typedef enum part_status { PART_MET, PART_MISSED, PART_NOT_UNDERSTOOD } part_status;

/// Adds a part to the report. One that is missed is also among what was not done.
void report_part(prompt_job *job, const char *words, const char *claim, part_status status,
                 const char *measured);

/// Turns the parts from `first` on that were met into misses, since their change is undone.
void withdraw_parts(prompt_job *job, size_t first);

/// Adds a sentence to one of the job's lists, unless it is there.
PRINTF_LIKE(2) void note(json_t *list, const char *format, ...);

/// Adds a row of asked against measured. `unit` is "%" or "".
/// @return Whether they are within `tolerance`.
bool add_check(prompt_job *job, const char *what, double asked, double measured, double tolerance,
               const char *unit);

/// Makes the lists.
void job_start(prompt_job *job);

void job_release(prompt_job *job);

void print_report(FILE *stream, const prompt_job *job);

json_t *json_of_report(const prompt_job *job);

/// How a new recipe's first comment starts.
#define WRITTEN_BY "// Written by `farwold prompt`"

/// Each leaves the recipe in the job.
/// @return false, having said why, if there is none.
bool make_world(prompt_job *job, intent *asked);
bool create_recipe(prompt_job *job);
bool edit_recipe(prompt_job *job, const char *name, const char *bytes, size_t length);

#endif
