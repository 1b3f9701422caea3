// Writing pieces of rows to their places in a temporary file, and reading them back in order.
#include "cli/spool.h"

#include "common/message.h"
#include "platform/files.h"

#include <errno.h>
#include <string.h>

enum { MOST_SPOOL_BYTES = 512 << 20 };

spool spool_open(const pipeline_job *job) {
    const uint64_t row_bytes = job->area->columns * job->sample_bytes;
    if (!job->write || row_bytes == 0) {
        return (spool){0};
    }
    uint64_t rows = job->area->rows < job->tile_rows ? job->area->rows : job->tile_rows;
    rows = rows < MOST_SPOOL_BYTES / row_bytes ? rows : MOST_SPOOL_BYTES / row_bytes;
    FILE *file = rows > 1 && rows * row_bytes > 2 * (uint64_t)PIPELINE_BAND_BYTES
                     ? open_scratch_file()
                     : NULL;
    // Filling the file now finds a full disk while the job can still do without.
    static const char zeros[1 << 16];
    for (uint64_t at = 0; file && at < rows * row_bytes; at += sizeof zeros) {
        if (fwrite(zeros, sizeof zeros, 1, file) != 1) {
            fclose(file);
            file = NULL;
        }
    }
    return (spool){file, rows};
}

static bool fail_spool(void) {
    return fail("cannot use a temporary file for this wide area: %s", strerror(errno));
}

bool spool_band(const spool *own, const pipeline_job *job, const tile *band, uint64_t capacity) {
    const uint64_t columns = job->area->columns;
    for (uint64_t row = 0; row < band->rows; row++) {
        if (fseek(own->file, (long)((row * columns + band->column) * job->sample_bytes),
                  SEEK_SET) != 0 ||
            fwrite(band->bytes + row * band->row_stride, job->sample_bytes, band->columns,
                   own->file) != band->columns) {
            return fail_spool();
        }
    }
    if (band->column + band->columns < columns) {
        return true;
    }
    if (fseek(own->file, 0, SEEK_SET) != 0) {
        return fail_spool();
    }
    tile piece = {.rows = 1, .row_stride = capacity * job->sample_bytes, .bytes = band->bytes};
    for (piece.row = band->row; piece.row < band->row + band->rows; piece.row++) {
        for (piece.column = 0; piece.column < columns; piece.column += piece.columns) {
            piece.columns =
                (uint32_t)(columns - piece.column < capacity ? columns - piece.column : capacity);
            if (fread(piece.bytes, job->sample_bytes, piece.columns, own->file) != piece.columns) {
                return fail_spool();
            }
            if (!job->write(job->user, &piece)) {
                return false;
            }
        }
    }
    return true;
}
