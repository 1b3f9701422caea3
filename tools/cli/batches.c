// Runs batches through the pipeline, as a grid one sample wide whose samples are buffers.
#include "cli/batches.h"

#include "cli/pipeline.h"
#include "platform/files.h"
#include "render/world.h"

#include <stdlib.h>

static fwl_status fill_buffer(const void *user, fwl_context *context, void *scratch,
                              const tile *piece, fwl_error *error) {
    (void)scratch;
    const batch_job *job = user;
    memory_stream *result = (memory_stream *)piece->bytes;
    if (!memory_open(result)) {
        return render_out_of_memory(error);
    }
    fwl_status status = job->fill(job->user, context, piece->row, result->file, error);
    const bool is_whole = memory_close(result);
    return status != FWL_OK || is_whole ? status : render_out_of_memory(error);
}

static void release_buffer(uint8_t *band_bytes) {
    memory_stream *result = (memory_stream *)band_bytes;
    free(result->bytes);
    *result = (memory_stream){.bytes = NULL};
}

static bool take_buffer(void *user, const tile *band) {
    const batch_job *job = user;
    const memory_stream *result = (const memory_stream *)band->bytes;
    bool ok = result->length == 0 || job->take(job->user, result->bytes, result->length);
    release_buffer(band->bytes);
    return ok;
}

bool batches_run(const batch_job *job) {
    batch_job shared = *job;
    return job->count == 0 || pipeline_run(&(pipeline_job){
                                  .world = job->world,
                                  .area = &(region){.columns = 1, .rows = job->count},
                                  .label = job->label,
                                  .threads = job->threads,
                                  .tile_columns = 1,
                                  .tile_rows = 1,
                                  .sample_bytes = sizeof(memory_stream),
                                  .held_bytes = job->held_bytes,
                                  .user = &shared,
                                  .fill = fill_buffer,
                                  .write = take_buffer,
                                  .release = release_buffer,
                              });
}
