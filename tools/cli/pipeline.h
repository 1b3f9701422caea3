// Runs a job over a grid on every core, in bounded memory, with its output in order.
//
// Workers fill the tiles of a small ring of bands while the calling thread writes finished ones.
#ifndef FARWOLD_CLI_PIPELINE_H
#define FARWOLD_CLI_PIPELINE_H

#include "cli/pipeline_job.h"

/// @return false on failure, having said why.
bool pipeline_run(const pipeline_job *job);

/// Adds to `counts` how many samples hold each entry of a kind, in a channel of tiles or biomes.
bool count_samples(const fwl_world *world, const region *area, const char *channel, fwl_kind kind,
                   uint32_t threads, uint64_t *counts);

/// The samples of one tile.
static inline fwl_grid tile_grid(const region *area, const tile *piece) {
    return (fwl_grid){.size = sizeof(fwl_grid),
                      .flags = area->grid_flags,
                      .x = area->x,
                      .y = area->y,
                      .step = area->step,
                      .columns = piece->columns,
                      .rows = piece->rows,
                      .first_column = (int64_t)piece->column,
                      .first_row = (int64_t)piece->row,
                      .level = area->level};
}

#endif
