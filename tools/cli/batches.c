// Runs batches through the pipeline, as a grid one sample wide whose samples are buffers.
#include "cli/batches.h"

#include "cli/pipeline.h"
#include "render/world.h"

#include <stdlib.h>

typedef struct buffer {
    char *bytes;
    size_t length;
} buffer;

static fwl_status fill_buffer(const void *user, fwl_context *context, void *scratch,
                              const tile *piece, fwl_error *error) {
    (void)scratch;
    const batch_job *job = user;
    buffer *result = (buffer *)piece->bytes;
    FILE *output = open_memstream(&result->bytes, &result->length);
    if (!output) {
        return render_out_of_memory(error);
    }
    fwl_status status = job->fill(job->user, context, piece->row, output, error);
    bool is_whole = !ferror(output);
    is_whole &= fclose(output) == 0 && result->bytes;
    return status != FWL_OK || is_whole ? status : render_out_of_memory(error);
}

static void release_buffer(uint8_t *band_bytes) {
    buffer *result = (buffer *)band_bytes;
    free(result->bytes);
    *result = (buffer){.bytes = NULL};
}

static bool take_buffer(void *user, const tile *band) {
    const batch_job *job = user;
    const buffer *result = (const buffer *)band->bytes;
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
                                  .sample_bytes = sizeof(buffer),
                                  .held_bytes = job->held_bytes,
                                  .user = &shared,
                                  .fill = fill_buffer,
                                  .write = take_buffer,
                                  .release = release_buffer,
                              });
}
