// Lists the features of an area of any size, each once, on every core and in bounded memory.
#ifndef FARWOLD_CLI_FEATURE_STREAM_H
#define FARWOLD_CLI_FEATURE_STREAM_H

#include <farwold/farwold.h>

#include <stdbool.h>
#include <stdio.h>

typedef struct feature_stream {
    const fwl_world *world;
    const char *label; ///< Of the progress bar; NULL for none.
    uint32_t threads;
    fwl_area area; ///< Its kind must be set.
    void *user;
    /// Runs on the workers, and writes what is wanted of one feature.
    fwl_status (*encode)(const void *user, fwl_context *context, const fwl_feature *feature,
                         FILE *output, fwl_error *error);
    /// Takes whole records, in an order that no thread count changes. @return false to stop.
    bool (*take)(void *user, const char *bytes, size_t length);
} feature_stream;

/// @return false if `take` stopped it, or on a failure, having said why.
bool feature_stream_run(const feature_stream *stream);

/// Adds up the segments' lengths by type, in steps of FWL_MIN_STEP, unless there are too many.
/// `lengths` starts as zeros. `is_exact` tells whether it was filled.
bool measure_segments(const fwl_world *world, uint32_t threads, uint64_t *lengths, bool *is_exact);

#endif
