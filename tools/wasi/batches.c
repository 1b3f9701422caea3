// Runs batches one after another, since WASI has no threads, and tells the host how far it is.
#include "cli/batches.h"

#include "common/message.h"
#include "platform/files.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_BYTES = 32 << 20 };

#ifdef __wasi__
__attribute__((import_module("host"), import_name("progress")))
#endif
void host_progress(bool is_measuring, double fraction);

static bool run_batch(const batch_job *job, fwl_context *context, uint64_t index) {
    memory_stream output;
    if (!memory_open(&output)) {
        return fail("%s", MEMORY_STREAM_FAULT);
    }
    fwl_error error;
    const fwl_status status = job->fill(job->user, context, index, output.file, &error);
    const bool is_whole = memory_close(&output);
    const bool ok = (status == FWL_OK || fail("%s", error.message)) &&
                    (is_whole || fail("%s", MEMORY_STREAM_FAULT)) &&
                    (output.length == 0 || job->take(job->user, output.bytes, output.length));
    free(output.bytes);
    return ok;
}

bool batches_run(const batch_job *job) {
    const fwl_context_options settings = {.size = sizeof settings, .cache_bytes = CACHE_BYTES};
    fwl_context *context = NULL;
    fwl_error error;
    bool ok = fwl_context_create(job->world, &settings, &context, &error) == FWL_OK ||
              fail("%s", error.message);
    for (uint64_t index = 0; ok && index < job->count; index++) {
        ok = run_batch(job, context, index);
        host_progress(strcmp(job->label, "measuring") == 0,
                      (double)(index + 1) / (double)job->count);
    }
    fwl_context_destroy(context);
    return ok;
}
