// Lists the features of an area of any size, each once, on every core and in bounded memory.
#ifndef FARWOLD_CLI_FEATURE_STREAM_H
#define FARWOLD_CLI_FEATURE_STREAM_H

#include "cli/load.h"

typedef struct feature_stream {
    const loaded_world *loaded;
    const char *label; ///< Of the progress bar; NULL for none.
    uint32_t threads;
    fwl_area area; ///< Its kind must be set.
    void *user;
    /// Runs on the workers, and writes what is wanted of one feature. NULL writes its struct.
    fwl_status (*encode)(const void *user, fwl_context *context, const fwl_feature *feature,
                         FILE *output, fwl_error *error);
    /// Takes whole records, in an order that no thread count changes. @return false to stop.
    bool (*take)(void *user, const char *bytes, size_t length);
} feature_stream;

/// @return false if `take` stopped it, or on a failure, having said why.
bool feature_stream_run(const feature_stream *stream);

/// Finds the segment that holds `x`, or says why not.
bool segment_at(fwl_context *context, double x, fwl_feature *segment);

/// Sets each biome's length on a ring, in steps of FWL_MIN_STEP, unless there are too many segments
/// to add up. `is_exact` tells whether it did.
bool measure_segments(const loaded_world *loaded, uint32_t threads, uint64_t *lengths,
                      bool *is_exact);

#endif
