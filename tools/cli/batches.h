// Runs numbered batches of work on every core, and hands their output over in order.
#ifndef FARWOLD_CLI_BATCHES_H
#define FARWOLD_CLI_BATCHES_H

#include <farwold/farwold.h>

#include <stdbool.h>
#include <stdio.h>

/// Runs on the workers, in any order, and writes any amount to `output`.
typedef fwl_status batch_fill(const void *user, fwl_context *context, uint64_t index, FILE *output,
                              fwl_error *error);

/// Takes what each batch wrote, unless that is nothing. @return false to stop.
typedef bool batch_take(void *user, const char *bytes, size_t length);

typedef struct batch_job {
    const fwl_world *world;
    const char *label; ///< Of the progress bar; NULL for none.
    uint32_t threads;  ///< As in pipeline_job.
    size_t held_bytes; ///< As in pipeline_job.
    uint64_t count;
    void *user;
    batch_fill *fill;
    batch_take *take;
} batch_job;

/// Only a few batches per thread are held at once.
/// @return false if `take` stopped it, or on a failure, having said why.
bool batches_run(const batch_job *job);

#endif
