// A job for the pipeline: how it fills tiles, and how it writes bands of them.
#ifndef FARWOLD_CLI_PIPELINE_JOB_H
#define FARWOLD_CLI_PIPELINE_JOB_H

#include "cli/region.h"

#include <stddef.h>

/// The tile that suits the engine, which works in blocks of 64.
enum { TILE_COLUMNS = 256, TILE_ROWS = 64, TILE_SAMPLES = TILE_COLUMNS * TILE_ROWS };

/// A rectangle of the grid, and the memory for its output.
typedef struct tile {
    uint64_t column;
    uint64_t row;
    uint32_t columns;
    uint32_t rows;
    size_t row_stride;
    uint8_t *bytes;
    uint64_t *counts; ///< The worker's own histogram.
} tile;

typedef struct pipeline_job {
    const fwl_world *world;
    const region *area;
    const char *label;     ///< Of the progress bar; NULL for none.
    uint32_t threads;      ///< 0 for every core, up to 64, or 16 with rivers or landforms.
    uint32_t tile_columns; ///< Tiles start at multiples of this.
    uint32_t tile_rows;    ///< The most that a tile has.
    uint32_t sample_bytes; ///< Of output; 0 if there is none.
    size_t scratch_bytes;  ///< Each worker has this much of its own, zeroed at the start.
    /// What `fill` allocates, with what it leaves for `write`, if that is much. It bounds the
    /// default number of threads, and how far they run ahead.
    size_t held_bytes;
    uint64_t *counts; ///< A histogram, to which the workers' are added at the end. May be NULL.
    uint32_t bin_count;
    void *user;
    /// Runs on the workers, in any order.
    fwl_status (*fill)(const void *user, fwl_context *context, void *scratch, const tile *piece,
                       fwl_error *error);
    /// Takes the bands in order. A band is whole rows, or part of one if a row exceeds
    /// PIPELINE_BAND_BYTES. May be NULL. @return false to stop, having said why.
    bool (*write)(void *user, const tile *band);
    /// Takes each worker's scratch once all is done. May be NULL.
    void (*merge)(void *user, const void *scratch);
    /// Frees what `fill` left in the memory of a band, which starts zeroed. It runs at the end,
    /// even after a failure. May be NULL.
    void (*release)(uint8_t *band_bytes);
} pipeline_job;

enum { PIPELINE_BAND_BYTES = 12 << 20 };

#endif
