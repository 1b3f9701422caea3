// Runs batches through the pipeline, as a grid one sample wide whose samples are buffers.
#include "cli/batches.h"

#include "cli/pipeline.h"
#include "common/message.h"
#include "export/target.h"
#include "platform/files.h"

#include <stdlib.h>

/// A stream in memory takes up to three times its length as it grows. So a batch that holds more
/// than this waits in a scratch file, where there is one.
enum { MOST_HELD_IN_MEMORY = 48 << 20 };

typedef struct batch_output {
    memory_stream memory;
    FILE *scratch; ///< In its place.
} batch_output;

static fwl_status fill_buffer(const void *user, fwl_context *context, void *scratch,
                              const tile *piece, fwl_error *error) {
    (void)scratch;
    const batch_job *job = user;
    batch_output *output = (batch_output *)piece->bytes;
    output->scratch = job->held_bytes > MOST_HELD_IN_MEMORY ? open_scratch_file() : NULL;
    if (output->scratch) {
        return job->fill(job->user, context, piece->row, output->scratch, error);
    }
    memory_stream *result = &output->memory;
    if (!memory_open(result)) {
        return refuse(error, "%s", MEMORY_STREAM_FAULT);
    }
    fwl_status status = job->fill(job->user, context, piece->row, result->file, error);
    const bool is_whole = memory_close(result);
    return status != FWL_OK || is_whole ? status : refuse(error, "%s", MEMORY_STREAM_FAULT);
}

static void release_buffer(uint8_t *band_bytes) {
    batch_output *output = (batch_output *)band_bytes;
    free(output->memory.bytes);
    if (output->scratch) {
        fclose(output->scratch);
    }
    *output = (batch_output){.scratch = NULL};
}

static bool read_back(FILE *scratch, memory_stream *result) {
    const long length = fflush(scratch) == 0 && !ferror(scratch) ? ftell(scratch) : -1;
    if (length < 0 || fseek(scratch, 0, SEEK_SET) != 0) {
        return fail("cannot write a temporary file; free some space, or give a smaller --tile");
    }
    result->bytes = calloc((size_t)length + 1, 1);
    if (!result->bytes) {
        return fail_out_of_memory();
    }
    result->length = fread(result->bytes, 1, (size_t)length, scratch);
    return result->length == (size_t)length || fail("cannot read a temporary file back");
}

static bool take_buffer(void *user, const tile *band) {
    const batch_job *job = user;
    batch_output *output = (batch_output *)band->bytes;
    memory_stream *result = &output->memory;
    bool ok = (!output->scratch || read_back(output->scratch, result)) &&
              (result->length == 0 || job->take(job->user, result->bytes, result->length));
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
                                  .sample_bytes = sizeof(batch_output),
                                  .held_bytes = job->held_bytes,
                                  .user = &shared,
                                  .fill = fill_buffer,
                                  .write = take_buffer,
                                  .release = release_buffer,
                              });
}
